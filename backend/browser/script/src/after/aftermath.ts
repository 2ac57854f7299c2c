// How the page stands just before a click, and after it.
import { undoneField } from "../act/filled";
import { noteSubmit } from "../act/submitted";
import { rejectedControls } from "../act/validity";
import { aftermath, beginWatch } from "../act/watch";
import { liveElement } from "../refs";
import { isShown } from "../see/shown";
import { clip, squeeze } from "../see/strings";
import { credentials } from "./credentials";
import { formAround, formLike, type FormPrint, printOf, wasEmptied } from "./form";
import { messagesOf } from "./messages";

const MOST_TEXT = 50_000;

let sentForm: WeakRef<Element> | undefined;

/** Starts watching for a click's aftermath. Before a submit it notes what the page says, and names a field that has lost its fill. */
export function beforeClick({ ref = 0, submit }: { ref?: number; submit: unknown }) {
  beginWatch(ref);
  if (!submit) return {};
  const control = liveElement(ref);
  const form = control ? formAround(control) : null;
  sentForm = form ? new WeakRef(form) : undefined;
  if (control) noteSubmit(control, submit);
  return {
    undone: undoneField(),
    form: control && printOf(form, control),
    notices: messagesOf(null, true).map(({ text }) => text),
    text: squeeze(clip((document.body as HTMLElement | null)?.innerText ?? "", MOST_TEXT)),
    credentials: credentials(),
  };
}

/** What the watched click led to. For a submit, `form` is the print of the form that it sent. */
export function readAftermath({ form: print }: { form: FormPrint | null }) {
  const changes = {
    replaced: !aftermath,
    redrawn: aftermath?.redrawn,
    written: aftermath?.lastWritten,
    changed: aftermath?.changes.size ? Math.min(...aftermath.changes.values()) : undefined,
  };
  if (!print) return changes;
  const original = sentForm?.deref();
  const stays = original?.isConnected && (isShown(original) || (aftermath?.control && isShown(aftermath.control)));
  const form = stays ? original : formLike(print);
  return {
    ...changes,
    ...rejectedControls(),
    form: form ? (aftermath?.reset || wasEmptied(print, form) ? "emptied" : "kept") : "",
    messages: messagesOf(form),
    credentials: credentials(),
  };
}
