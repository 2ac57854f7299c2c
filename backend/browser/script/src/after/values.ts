// What a control's form holds. The values go to the runtime's memory, and to no reply.
import { isChecked, isTextField } from "../act/kind";
import { formOf, scopeOf } from "../see/form";
import { queryAll } from "../see/walk";
import { contains } from "../tree";

const MOST_VALUES = 500;
const LONGEST_VALUE = 2000;
// Hidden inputs are left out, since their tokens differ from one session to the next.
const FIELDS = "input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), textarea, select, " +
  "[contenteditable=''], [contenteditable=true], [role=combobox], [aria-checked]";

function valueOf(field: Element): string {
  if (field.matches("[type=checkbox], [type=radio], [aria-checked]")) return isChecked(field) ? "✓" : "";
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.value).join();
  if (field instanceof HTMLInputElement && field.files) return [...field.files].map((file) => file.name).join();
  return isTextField(field) ? field.value : field.textContent;
}

export function valuesSentBy(control: Element): string[] {
  const form = formOf(control);
  if (!form && control.matches("a[href]:not([href^='#'], [href^='javascript:'])")) return [];
  const scope = form ?? scopeOf(control);
  if (!scope) return [];
  const fields = queryAll(FIELDS).filter((field) => contains(scope, field) || (form !== null && formOf(field) === form));
  return fields.slice(0, MOST_VALUES).map((field) => valueOf(field).slice(0, LONGEST_VALUE));
}
