// Knowing the form that was sent, when it is drawn anew or comes back in another document.
import { isTextField, kindOf } from "../act/kind";
import { formOf, scopeOf } from "../see/form";
import { isShown } from "../see/shown";
import { clip, squeeze } from "../see/strings";
import { queryAll } from "../see/walk";
import { contains } from "../tree";

/** What a form looked like, without its values. */
export interface FormPrint {
  names: string[];
  button: string;
  /** How many of its text fields held something, and how many of those were passwords. */
  filled: number;
  passwords: number;
}

const MOST_FIELDS = 200;
const BUTTONS = "button, input[type=submit], [role=button]";

const fieldsOf = (form: Element) => queryAll("input:not([type=hidden], [type=submit]), textarea, select").filter((each) => contains(form, each)).slice(0, MOST_FIELDS);
const nameOf = (field: Element) => field.getAttribute("name") ?? field.id;
const wordsOn = (button: Element) => clip(squeeze(button instanceof HTMLInputElement ? button.value : button.textContent), 100);

export const formAround = (control: Element) => formOf(control) ?? scopeOf(control);

export function printOf(form: Element | null, control?: Element): FormPrint {
  const fields = form ? fieldsOf(form) : [];
  const filled = fields.filter((each) => isTextField(each) && kindOf(each) === "text" && each.value !== "");
  return {
    names: [...new Set(fields.map(nameOf))].filter(Boolean),
    button: control ? wordsOn(control) : "",
    filled: filled.length,
    passwords: filled.filter((each) => each.matches("[type=password]")).length,
  };
}

/** The shown form that has most of a print's fields or, if it had no named ones, its button. */
export function formLike({ names, button }: FormPrint): Element | null {
  const anchors = names.length
    ? queryAll("input, textarea, select").filter((each) => names.includes(nameOf(each)))
    : queryAll(BUTTONS).filter((each) => button !== "" && wordsOn(each) === button);
  const forms = new Set(anchors.slice(0, MOST_FIELDS).filter((each) => isShown(each)).slice(0, 10).map(formAround));
  return [...forms].find((form) => form && 3 * printOf(form).names.filter((name) => names.includes(name)).length >= 2 * names.length) ?? null;
}

/** A password is emptied after a rejection too, so that alone does not count while other text stays. */
export function wasEmptied(before: FormPrint, form: Element): boolean {
  const now = printOf(form);
  return now.filled - now.passwords < before.filled - before.passwords || (now.filled === 0 && before.filled > 0);
}
