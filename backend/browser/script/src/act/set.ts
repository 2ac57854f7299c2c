// Controls that take a value, not keystrokes: pickers and selects.
import { elementOf } from "../refs";
import { isReadOnly } from "../see/state";
import { noteField } from "./focus";
import { kindOf } from "./kind";
import { type Reach, reachField } from "./reach";
import { type Reading, readingOf } from "./read";
import { watchTimers } from "./timers";

export function announce(element: Element, ...types: string[]): void {
  for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
}

/** Sets a date, time, colour or range input. `value` comes back in the browser's own form; null means that it is not one. */
export function setPicker({ ref, value }: { ref: number; value: string }): { value: string; reading: Reading } | null {
  const element = elementOf(ref) as HTMLInputElement;
  // Tried on a copy, because a bad value would wipe the field.
  const trial = element.cloneNode() as HTMLInputElement;
  trial.value = value;
  const fits =
    element.type === "range" ? value !== "" && Number(trial.value) === Number(value)
    : element.type === "color" ? trial.value === value.toLowerCase()
    : (trial.value === "") === (value === "");
  if (!fits) return null;
  element.value = trial.value;
  announce(element, "input", "change");
  element.blur();
  return { value: trial.value, reading: readingOf(element) };
}

/** Checks that the control can be reached, for input that needs no press and no typing. */
export function prepareField({ ref }: { ref: number }): Reach & { reading?: Reading } {
  const element = elementOf(ref);
  const reached = reachField(element);
  if (reached.obstacle) return reached;
  // A read-only text box with a list is how many widgets draw a plain select.
  if (isReadOnly(element) && kindOf(element) !== "text") return { obstacle: { kind: "readOnly" } };
  noteField(element);
  watchTimers(element);
  return { ...reached, reading: readingOf(element) };
}

/** Leaves exactly these options of a native select selected, and reads it before the page can navigate. */
export function selectNative({ ref, options }: { ref: number; options: number[] }): Reading {
  const select = elementOf(ref) as HTMLSelectElement;
  const wanted = options.map(elementOf);
  select.focus({ preventScroll: true });
  if (select.multiple) for (const option of select.options) option.selected = wanted.includes(option);
  else select.selectedIndex = [...select.options].findIndex((option) => wanted.includes(option));
  announce(select, "input", "change");
  select.blur();
  return readingOf(select);
}
