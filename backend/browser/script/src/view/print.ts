// Keeping sensitive fields out of a printed page.
import { isSensitive } from "../see/state";
import { queryAll } from "../see/walk";

let hidden: { field: HTMLElement; value: string; priority: string }[] = [];

export function hideSensitive(): void {
  const fields = queryAll("input,textarea,select,[contenteditable]").filter((each) => each instanceof HTMLElement).filter(isSensitive);
  for (const field of fields) {
    hidden.push({ field, value: field.style.getPropertyValue("display"), priority: field.style.getPropertyPriority("display") });
    field.style.setProperty("display", "none", "important");
  }
}

export function showSensitive(): void {
  for (const { field, value, priority } of hidden.reverse()) field.style.setProperty("display", value, priority);
  hidden = [];
}
