// A number that only steps up and down: a spinbutton with no text box to type into.
import { kindOf } from "../act/kind";
import { elementOf } from "../refs";
import { roleOf } from "../see/role";
import { descendants } from "../tree";

const isTextBox = (element: Element) => kindOf(element) === "text";

export function isStepper(element: Element): boolean {
  return roleOf(element) === "spinbutton" && element.hasAttribute("aria-valuenow") && !isTextBox(element) && !descendants(element, isTextBox).length;
}

/** Its bounds, each empty if it has none. */
export function viewStepper({ ref }: { ref: number }) {
  const { ariaValueMin, ariaValueMax } = elementOf(ref);
  return { min: ariaValueMin ?? "", max: ariaValueMax ?? "" };
}
