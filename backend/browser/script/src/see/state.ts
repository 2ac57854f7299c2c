// Whether a control is locked, and whether its value must never leave the page.
import { closest } from "../tree";

export { isSensitive, markSensitive } from "../sensitive";

export function isDisabled(element: Element): boolean {
  return element.matches(":disabled") || closest(element, (each) => each.getAttribute("aria-disabled") === "true") !== null;
}

export function isReadOnly(element: Element): boolean {
  const native = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  if (native && element.readOnly && !/^(checkbox|radio|file|range|color)$/.test(element.type)) return true;
  return element.getAttribute("aria-readonly") === "true";
}
