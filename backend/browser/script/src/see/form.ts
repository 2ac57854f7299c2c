// The form that a control belongs to, and which one was filled last.
import { closest, contains, parentOf } from "../tree";
import { fieldsUnder } from "./caption";
import { allControls, usable } from "./controls";
import { memo, once } from "./memo";
import { nameOf } from "./name";
import { isField, roleOf } from "./role";
import { attributesOf, clip } from "./strings";
import { byAncestor, queryAll } from "./walk";

const formSelector = "form, [role=form], [role=search]";

/** The form element that owns a control, if any does. */
export function formOf(element: Element): Element | null {
  const owner = "form" in element && element.form instanceof HTMLFormElement ? element.form : null;
  return owner ?? closest(element, (each) => each.matches(formSelector));
}

const forms = once(() => queryAll(formSelector));

/** A key that is the same on the next visit: an id or name without generated parts, else the form's place. */
export const formKeyOf = memo((form: Element): string => {
  const stable = ["id", "name"].map((name) => form.getAttribute(name) ?? "").find((value) => /^[a-z][a-z_-]{1,39}\d?$/i.test(value));
  return stable ?? `form-${String(forms().indexOf(form))}`;
});

// Usable or not, since judging every button of a huge page is slow.
const buttonsBelow = once(() => byAncestor(allControls().filter((each) => roleOf(each) === "button" && !isField(each))));
const holdsButton = memo((element: Element) => buttonsBelow().get(element)?.some(usable) ?? false);

/** A control's form or, on pages that use none, the smallest part with both a field and a button. */
export function scopeOf(element: Element): Element | null {
  return formOf(element) ?? closest(parentOf(element), (each) => fieldsUnder(each) > 0 && holdsButton(each));
}

export function submits(element: Element): boolean {
  const native = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return native && element.form !== null && (element.type === "submit" || element.type === "image");
}

/** What says what a form is for: its ids, its address and the button that sends it. */
export const formTextOf = memo((scope: Element): string => {
  const inside = [...scope.querySelectorAll("button, input[type=submit], input[type=image], [role=button]")].slice(0, 30).filter(usable);
  const declared = inside.filter((each) => each.getAttribute("type") === "submit");
  const senders = [declared, inside.filter(submits), inside].find((list) => list.length) ?? [];
  const action = scope.getAttribute("action")?.split(/[?#]/)[0] ?? "";
  return clip([...senders.slice(0, 3).map(nameOf), attributesOf(scope, ["id", "name", "aria-label", "class"]), action].join(" | "), 240);
});

let lastFilled: WeakRef<Element>[] = [];

/** Records a fill, so that a submit prefers that field's form. */
export function noteFilled(element: Element): void {
  // The page may replace the field, so its surroundings are kept too.
  lastFilled = [element, formOf(element) ?? parentOf(element) ?? element].map((each) => new WeakRef(each));
}

const filledScope = once(() => {
  const anchor = lastFilled.map((each) => each.deref()).find((each) => each?.isConnected);
  return anchor ? scopeOf(anchor) : null;
});

export function isInFilledForm(element: Element): boolean {
  const scope = filledScope();
  if (!scope) return false;
  const form = formOf(element);
  return form ? form === scope : contains(scope, element);
}
