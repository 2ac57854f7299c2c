// What some input would activate, as the owner is shown it. Go decides whether it needs approval.
import { isChecked, kindOf } from "../act/kind";
import { elementOf, refOf } from "../refs";
import { captionOf } from "../see/caption";
import { controls } from "../see/controls";
import { formOf, scopeOf, submits } from "../see/form";
import { nameOf } from "../see/name";
import { isField, isPressable, roleOf } from "../see/role";
import { isShown, standInOf } from "../see/shown";
import { clip, squeeze } from "../see/strings";
import { targetOf } from "../see/target";
import { visibleText } from "../see/text";
import { queryAll } from "../see/walk";
import { isSensitive } from "../sensitive";
import { closest, contains } from "../tree";

const ROW_LENGTH = 200;
const FIELDS = "input:not([type=submit], [type=button], [type=reset], [type=image]), textarea, select, [contenteditable=''], " +
  "[contenteditable=true], [role=combobox], [aria-haspopup=listbox], [aria-checked], [aria-valuenow]:not([role=progressbar])";
// Attributes by which frameworks make a link do something other than lead to its address.
const SCRIPTED = /^(on|hx-)|click|method|confirm|remote|action$/;

const isHiddenInput = (field: Element) => field.matches("input[type=hidden]");
const isBox = (field: Element) => field.matches("[type=checkbox], [type=radio], [aria-checked]");

function shownValue(field: Element): string {
  if (isBox(field)) return isChecked(field) ? "✓" : "";
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.label).join(", ");
  if (field instanceof HTMLInputElement && field.files) return [...field.files].map((file) => file.name).join(", ");
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  return field.getAttribute("aria-valuenow") ?? visibleText(field);
}

/** What every field of the document holds. Hidden inputs count only in the control's form, since other ones tick. */
export function fieldState(): string[] {
  const indexOf = (field: Element) => (field instanceof HTMLSelectElement ? String(field.selectedIndex) : "");
  return queryAll(FIELDS).filter((field) => !isHiddenInput(field)).map((field) => indexOf(field) + shownValue(field));
}

const hrefOf = (element: Element) => element.getAttribute("href")?.trim() ?? "";
const isInPageLink = (element: Element) => /^#(?!!?\/)/.test(hrefOf(element));

function isPlainLink(element: Element): boolean {
  if (!(element instanceof HTMLAnchorElement) || roleOf(element) !== "link" || !/^https?:$/.test(element.protocol)) return false;
  if (element.getAttributeNames().some((name) => SCRIPTED.test(name))) return false;
  return isInPageLink(element) ? document.getElementById(hrefOf(element).slice(1)) !== null : hrefOf(element) !== "";
}

/** A choice with no button beside it can only take effect by itself. */
function natureOf(element: Element): string {
  if (element === document.body) return "page";
  if (isPlainLink(element)) return "link";
  const kind = kindOf(element);
  if (kind === "text") return "text";
  if (!isField(element)) return isPressable(element) ? "button" : "other";
  const scope = scopeOf(element);
  const sent = scope && controls(scope).some((each) => roleOf(each) === "button" && !isField(each));
  return sent ? "choice" : "loneChoice";
}

function activated(element: Element, input: string): Element {
  if (input === "fill" || input === "key") return element;
  if (input === "enter" && element instanceof HTMLInputElement && isField(element) && element.form) {
    return [...element.form.elements].find(submits) ?? element;
  }
  const outer = closest(element, (each) => isField(each) || isPressable(each) || each instanceof HTMLLabelElement);
  return (outer instanceof HTMLLabelElement ? outer.control : outer) ?? element;
}

function formFields(control: Element): Element[] {
  const form = formOf(control);
  const scope = form ?? scopeOf(control);
  return scope ? queryAll(FIELDS).filter((field) => contains(scope, field) || (form !== null && formOf(field) === form)) : [];
}

function actionOf(control: Element): string {
  const action = control.getAttribute("formaction") ?? formOf(control)?.getAttribute("action") ?? "";
  return URL.parse(action, document.baseURI)?.href ?? "";
}

function holds(field: Element, checked: boolean | undefined, options: string[] | undefined): boolean {
  if (checked !== undefined) return isBox(field) && isChecked(field) === checked;
  if (!(field instanceof HTMLSelectElement) || options?.length !== 1 || field.selectedOptions.length !== 1) return false;
  return field.value === options[0] || (field.selectedOptions[0]?.label === options[0] && ![...field.options].some((each) => each.value === options[0]));
}

interface Input {
  ref: number;
  input: string;
  checked?: boolean;
  options?: string[];
}

export function approvalSubject({ ref, input, checked, options }: Input) {
  const control = activated(ref ? elementOf(ref) : document.body, input);
  const fields = formFields(control);
  const row = closest(control, (each) => each.matches("tr, li, [role=row], [role=listitem]"));
  return {
    ref: refOf(control),
    target: targetOf(control),
    text: isField(control) ? captionOf(control) : clip(squeeze(visibleText(control)), ROW_LENGTH),
    nature: natureOf(control),
    inPage: isInPageLink(control),
    sensitive: isSensitive(control),
    holds: holds(control, checked, options),
    formAction: actionOf(control),
    row: row && !isField(control) ? clip(squeeze(visibleText(row)), ROW_LENGTH) : "",
    hidden: fields.filter(isHiddenInput).map(shownValue),
    values: fields
      .filter((field) => !isHiddenInput(field) && shownValue(field) !== "" && (isShown(field) || standInOf(field)))
      .map((field) => {
        const masked = isSensitive(field);
        return { label: nameOf(field) || captionOf(field) || (field.getAttribute("name") ?? ""), value: masked ? "" : shownValue(field), masked };
      }),
  };
}
