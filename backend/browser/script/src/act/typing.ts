// The page's side of typing: focus and select before, commit after.
import { Detached, elementOf, refOf } from "../refs";
import { codeBoxes } from "../see/boxes";
import { isEditor } from "../see/role";
import { isReadOnly, isSensitive, markSensitive } from "../see/state";
import { contains, focusedElement } from "../tree";
import { noteTyped } from "./filled";
import { noteField } from "./focus";
import { isTextField, kindOf } from "./kind";
import { type Reach, reachField } from "./reach";
import { type Reading, readingOf, textOf } from "./read";
import { announce } from "./set";
import { watchTimers } from "./timers";

// A guard for text that was never sent must not eat a person's typing later.
const GUARD_MS = 30_000;

/** The fields being typed into. They are held, so that one the page removes can still be read. */
let typing: { fields: Element[]; before: string; until: number; changed: boolean } | undefined;

/** Swallows text on its way to another field, should the page have moved the focus. */
function guardTyping(event: Event): void {
  if (!typing || !event.isTrusted || performance.now() > typing.until) return;
  const focused = focusedElement();
  if (typing.fields.some((field) => contains(field, focused))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function listenForTyping(): void {
  for (const type of ["keydown", "beforeinput"]) addEventListener(type, guardTyping, true);
}

export function releaseTyping(): void {
  typing = undefined;
}

function select(element: Element, all: boolean): void {
  if (isTextField(element)) {
    element.select();
    // Email and number inputs have no selection range; an End key press follows for them.
    if (!all && element.selectionStart !== null) element.setSelectionRange(element.value.length, element.value.length);
    return;
  }
  getSelection()?.selectAllChildren(element);
  if (!all) getSelection()?.collapseToEnd();
}

interface Field {
  picker: boolean;
  editor: boolean;
  type: string;
  origin: string;
  sensitive: boolean;
  text: string;
  /** The refs of a row of one-character boxes. */
  boxes?: number[];
}

function viewField(element: Element): Field {
  return {
    picker: kindOf(element) === "picker",
    editor: isEditor(element),
    type: isTextField(element) ? element.type : "",
    origin,
    sensitive: isSensitive(element),
    text: textOf(element),
    boxes: codeBoxes(element)?.map(refOf),
  };
}

interface Begin {
  ref: number;
  selectAll: boolean;
  /** Marks the field as sensitive for good. */
  secret?: boolean;
}

/** Focuses the field and selects its text, or its end. */
export function focusField({ ref, selectAll, secret }: Begin): Partial<Reach> {
  const element = elementOf(ref);
  const fields = codeBoxes(element) ?? [element];
  if (secret) fields.forEach((field) => markSensitive(field));
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
  elementOf(ref); // a page may swap the field for another when it gets the focus
  // Judged after focusing, since some fields are read-only until then to keep autofill out.
  if (isReadOnly(element)) return { obstacle: { kind: "readOnly" } };
  if (!contains(element, focusedElement())) return { obstacle: { kind: "unfocusable" } };
  select(element, selectAll);
  const begun = { fields, before: textOf(element), until: performance.now() + GUARD_MS, changed: false };
  typing = begun;
  element.addEventListener("change", () => (begun.changed = true), { once: true });
  listenForTyping();
  watchTimers(element);
  return {};
}

/** Describes a field that takes text, and focuses it. */
export function beginTyping(args: Begin): Reach & Partial<Field> {
  const element = elementOf(args.ref);
  const kind = kindOf(element);
  if (kind !== "text" && kind !== "picker") return { obstacle: { kind: "wrongKind" } };
  const reached = reachField(element);
  if (reached.obstacle) return reached;
  const unfocused = viewField(element);
  const { obstacle } = focusField(args);
  if (obstacle) return { obstacle };
  // A text box may turn into a date picker with the focus, so that it can have a placeholder until then.
  return { ...reached, ...(kindOf(element) === kind ? unfocused : viewField(element)) };
}

/** Commits what was typed and reads it. `removed` means that the page took the field away meanwhile. */
export async function endTyping({ ref, keepFocus }: { ref: number; keepFocus?: boolean }): Promise<Reading & { removed: boolean }> {
  if (!typing) throw new Detached(); // this is another document
  const typed = typing;
  const { fields } = typed;
  releaseTyping();
  const focused = focusedElement();
  if (!keepFocus && focused instanceof HTMLElement && fields.some((field) => contains(field, focused))) {
    focused.blur();
    // A mask that writes the value itself, or a window without the focus, gets no change event from the browser.
    if (!typed.changed && isTextField(focused)) announce(focused, "change");
    await Promise.resolve(); // a framework draws what the blur changed in a microtask
  }
  const element = fields[0] ?? elementOf(ref);
  if (element.isConnected) noteField(element);
  if (!keepFocus) noteTyped(element, typed.before);
  const boxes = fields.length > 1 ? { items: fields.filter(isTextField).map((box) => box.value) } : {};
  return { ...readingOf(element), ...boxes, removed: !element.isConnected };
}

/**
 * Puts all but the last character of a long text into the focused text area, and says whether it did.
 * A browser lays the page out again for each line that is typed; the last character tells the page.
 */
export function preloadText({ ref, text }: { ref: number; text: string }): boolean {
  const area = elementOf(ref);
  if (!(area instanceof HTMLTextAreaElement) || area !== focusedElement()) return false;
  const kept = area.value.length - (area.selectionEnd - area.selectionStart);
  if (area.maxLength >= 0 && kept + text.length >= area.maxLength) return false;
  area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
  return true;
}
