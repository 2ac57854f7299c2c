// What the browser and the page hold against a control, never with its value.
import { refOf } from "../refs";
import { formOf } from "../see/form";
import { nameOf } from "../see/name";
import { roleOf } from "../see/role";
import { isShown, isUsable } from "../see/shown";
import { targetOf } from "../see/target";
import { visibleText } from "../see/text";
import { queryAll, referencedBy } from "../see/walk";
import { squeeze } from "../see/strings";
import { contains } from "../tree";
import { isTextField } from "./kind";
import { aftermath, isFresh } from "./watch";

export interface Validity {
  valid: boolean;
  flags?: string[];
  message?: string;
}

const FLAGS = [
  "valueMissing", "typeMismatch", "patternMismatch", "tooLong", "tooShort",
  "rangeUnderflow", "rangeOverflow", "stepMismatch", "badInput", "customError",
] as const;
const MAX_ISSUES = 32;

/** Browsers and pages quote the value, whole or in part, in their messages. */
function withoutValue(message: string, element: Element): string {
  const value = isTextField(element) ? element.value : "";
  if (!value) return message;
  const unquoted = message.replace(/['"“‘]([^'"”’]{2,})['"”’]/g, (quoted, part: string) => (value.includes(part) ? "'…'" : quoted));
  return value.length > 2 ? unquoted.replaceAll(value, "…") : unquoted;
}

/** The native constraint state; a control that does not validate is valid. */
export function validityOf(element: Element): Validity {
  const validates = isTextField(element) || element instanceof HTMLSelectElement;
  if (!validates || !element.willValidate || element.validity.valid) return { valid: true };
  const flags = FLAGS.filter((flag) => element.validity[flag]);
  return { valid: false, flags, message: withoutValue(element.validationMessage, element) };
}

export function isMarkedInvalid(element: Element): boolean {
  return !/^(false|undefined|)$/.test(element.getAttribute("aria-invalid") ?? "");
}

function complaintAbout(element: Element): Validity {
  const native = validityOf(element);
  if (!isMarkedInvalid(element)) return native;
  const notes = [...referencedBy(element, "aria-errormessage"), ...referencedBy(element, "aria-describedby")].filter((note) => isShown(note));
  const said = squeeze([...new Set(notes)].map((note) => visibleText(note)).join(" "));
  return { valid: false, flags: [...(native.flags ?? []), "ariaInvalid"], message: withoutValue(said, element) || native.message };
}

/** The controls that stand rejected after a watched click. */
export function rejectedControls() {
  const flagged = aftermath?.flagged ?? new Set<Element>();
  const clicked = aftermath?.control;
  const form = clicked && formOf(clicked);
  const fresh = (element: Element) => flagged.has(element) || isFresh(element);
  // A mark that some other form carried before the click says nothing about this one.
  const concerns = (element: Element) => fresh(element) || !form || contains(form, element);
  const marked = queryAll("[aria-invalid]").filter((element) => isMarkedInvalid(element) && isUsable(element) && concerns(element));
  const blocked = [...flagged].filter((element) => element.isConnected && !validityOf(element).valid);
  const rejected = [...new Set([...blocked, ...marked])].slice(0, MAX_ISSUES);
  return {
    marks: blocked.some((element) => aftermath?.stopped.has(element)) ? "browser" : rejected.some(fresh) ? "new" : rejected.length ? "old" : "",
    issues: rejected.map((element) => ({
      controlId: element.id || element.getAttribute("name") || `control-${refOf(element)}`,
      kind: isTextField(element) ? element.type : roleOf(element),
      accessibleName: nameOf(element),
      target: targetOf(element),
      validity: complaintAbout(element),
    })),
  };
}

