// Input that needs no approval must submit nothing. If it tries to, the fields are put back.
import { isChecked } from "../act/kind";
import { queryAll } from "../see/walk";
import { fieldState } from "./subject";

// A hold that is never released must not swallow a person's submit later.
const HOLD_MS = 60_000;

let hold: { ended: AbortController; state: string; undo: (() => void)[]; submitted: boolean } | undefined;

function announce(field: Element): void {
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

/** The way to bring a field back to what it holds now, so that the page hears of it. */
function undoOf(field: Element): () => void {
  if (field instanceof HTMLSelectElement) {
    const chosen = new Set(field.selectedOptions);
    return () => {
      if ([...field.options].every((option) => option.selected === chosen.has(option))) return;
      for (const option of field.options) option.selected = chosen.has(option);
      announce(field);
    };
  }
  if (field instanceof HTMLElement && field.matches("[type=checkbox], [type=radio], [aria-checked]")) {
    const checked = isChecked(field);
    return () => {
      if (isChecked(field) === checked) return;
      if (field instanceof HTMLInputElement && field.type === "radio" && !checked) field.checked = false;
      else field.click();
    };
  }
  const text = field as HTMLInputElement | HTMLTextAreaElement;
  const { value } = text;
  return () => {
    if (text.value === value) return;
    text.value = text.type === "file" ? "" : value;
    announce(field);
  };
}

/** Firefox commits the focused field when another window takes the focus, which may be at any time, with no hold on. */
function ignoreWindowBlur(event: Event): void {
  if (event.isTrusted && event.target === document.activeElement && !document.hasFocus()) event.stopImmediatePropagation();
}

export function holdForm(): void {
  releaseForm();
  for (const type of ["change", "blur", "focusout"]) addEventListener(type, ignoreWindowBlur, true);
  const undo = queryAll("input:not([type=hidden]), textarea, select, [aria-checked]").map(undoOf);
  const held = { ended: new AbortController(), state: JSON.stringify(fieldState()), undo, submitted: false };
  const swallow = (event: Event) => {
    held.submitted = true;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("submit", swallow, { capture: true, signal: AbortSignal.any([held.ended.signal, AbortSignal.timeout(HOLD_MS)]) });
  hold = held;
}

/** Puts the fields back if the page tried to submit, or to send what was stopped. */
export async function restoreForm({ stopped }: { stopped: boolean }): Promise<{ tried: boolean; restored: boolean }> {
  if (!hold || !(stopped || hold.submitted)) return { tried: stopped, restored: false };
  const { undo, state } = hold;
  for (const each of undo) each();
  await new Promise((resolve) => setTimeout(resolve));
  return { tried: true, restored: JSON.stringify(fieldState()) === state };
}

export function releaseForm(): void {
  hold?.ended.abort();
  hold = undefined;
}
