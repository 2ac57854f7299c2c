// Where key presses go, and what they would activate.
import { valuesSentBy } from "../after/values";
import { elementOf, refOf } from "../refs";
import { controls } from "../see/controls";
import type { Target } from "../see/find";
import { formOf, noteFilled, scopeOf, submits } from "../see/form";
import { isField, isPressable, roleOf } from "../see/role";
import { targetOf } from "../see/target";
import { closest, contains, focusedElement } from "../tree";
import { forgetTyped } from "./filled";
import { type Reach, reachField } from "./reach";
import { earlierSubmits } from "./submitted";

const MOST_BUTTONS = 50;

let lastField: WeakRef<Element> | undefined;

/** Records the field that a submit prefers and that a bare key press goes to. */
export function noteField(element: Element): void {
  lastField = new WeakRef(element);
  noteFilled(element);
}

/** The element that key presses reach. A committed fill gave the focus up, so its field takes it back. */
export function focused(): number {
  forgetTyped();
  const element = focusedElement();
  if (element && element !== document.body) return refOf(element);
  const field = lastField?.deref();
  if (!(field instanceof HTMLElement) || !field.isConnected) return 0;
  field.focus({ preventScroll: true });
  return refOf(field);
}

export function focus({ ref }: { ref: number }): Reach {
  forgetTyped();
  const element = elementOf(ref);
  const reached = reachField(element);
  if (reached.obstacle) return reached;
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus({ preventScroll: true });
  return contains(element, focusedElement()) ? reached : { obstacle: { kind: "unfocusable" } };
}

/** What Enter in a field may press: the form's first submit button or, where a script decides, any button around it. */
function defaultButtons(field: Element): Element[] {
  const form = formOf(field);
  const scope = scopeOf(field);
  const own = controls().find((each) => submits(each) && formOf(each) === form);
  return own ? [own] : scope ? controls(scope).filter((each) => roleOf(each) === "button").slice(0, MOST_BUTTONS) : [];
}

function controlsActivatedBy(element: Element, enter?: boolean): Element[] {
  const pressed = closest(element, isPressable) ?? (element instanceof HTMLLabelElement ? element.control : null);
  if (pressed) return [pressed];
  const implied = enter && isField(element) && element.localName !== "textarea" ? defaultButtons(element) : [];
  return implied.length ? implied : [element];
}

/** The controls that a click on the element, or Enter pressed in it, may activate. */
export function activatedBy({ ref, enter }: { ref: number; enter?: boolean }): { targets: Target[]; earlier: unknown[]; values: string[] } {
  const activated = controlsActivatedBy(elementOf(ref), enter);
  return { targets: activated.map(targetOf), earlier: activated.flatMap(earlierSubmits), values: valuesSentBy(activated[0] ?? elementOf(ref)) };
}
