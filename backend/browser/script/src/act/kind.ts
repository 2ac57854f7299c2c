// How a control is operated.
import { isEditor, roleOf } from "../see/role";

export type Kind = "text" | "picker" | "select" | "combobox" | "listbox" | "radiogroup" | "radio" | "checkbox" | "file" | "other";

/** Inputs that take a formatted value, not keystrokes. */
const PICKERS = new Set(["date", "time", "datetime-local", "month", "week", "color", "range"]);
const BUTTONS = new Set(["button", "submit", "reset", "image", "hidden"]);
const BY_ROLE: Record<string, Kind> = {
  combobox: "combobox",
  listbox: "listbox",
  radiogroup: "radiogroup",
  radio: "radio",
  menuitemradio: "radio",
  checkbox: "checkbox",
  menuitemcheckbox: "checkbox",
  switch: "checkbox",
};

export type TextField = HTMLInputElement | HTMLTextAreaElement;

export function isTextField(element: Element): element is TextField {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** A text input with the combobox role is "text": it can be typed into as well as chosen from. */
export function kindOf(element: Element): Kind {
  if (element instanceof HTMLInputElement) {
    const { type } = element;
    if (type === "checkbox" || type === "radio" || type === "file") return type;
    if (PICKERS.has(type)) return "picker";
    if (!BUTTONS.has(type)) return "text";
  }
  if (element instanceof HTMLTextAreaElement || isEditor(element)) return "text";
  if (element instanceof HTMLSelectElement) return "select";
  const byRole = BY_ROLE[roleOf(element)];
  if (byRole) return byRole;
  if (element.hasAttribute("aria-pressed")) return "checkbox";
  return /^(listbox|menu|true)$/.test(element.getAttribute("aria-haspopup") ?? "") ? "combobox" : "other";
}

export function isChecked(element: Element): boolean {
  // A script that draws a switch may leave the input's own state behind.
  const native = element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio");
  if (native && !element.matches("[role=switch][aria-checked]")) return element.checked;
  return (element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed")) === "true";
}
