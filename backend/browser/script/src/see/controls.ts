// The elements that a person can operate.
import { closest, contains, parentOf } from "../tree";
import { memo, once } from "./memo";
import { isField, isPressable, isWritten, roleOf } from "./role";
import { isUsable } from "./shown";
import { elementsIn, queryAll, referencedBy, styleOf } from "./walk";

const controlSelector = "a, area, button, input, select, textarea, summary, [role], [contenteditable], [onclick], [tabindex]";

export const usable = memo(isUsable);

/** Every control in document order, whether or not it can be seen. */
export const allControls = once(() => queryAll(controlSelector).filter(isControl));

function isControl(element: Element): boolean {
  if (isField(element)) return !isPartOfChoice(element);
  if (isPressable(element)) return !element.closest("[contenteditable]") || !isWritten(element);
  // Scripts make buttons of plain elements.
  if (roleOf(element) || element.localName === "input" || element.querySelector(controlSelector)) return false;
  return element.hasAttribute("onclick") || (element !== document.body && styleOf(element).cursor === "pointer");
}

const popups = once(() => new Set(queryAll("[role=combobox], [aria-haspopup=listbox]").flatMap((owner) => [
  ...referencedBy(owner, "aria-controls"),
  ...referencedBy(owner, "aria-owns"),
])));

// A combobox is one control, although its list and its wrapper have roles of their own.
function isPartOfChoice(element: Element): boolean {
  if (element.localName === "input" || element.localName === "select") return false;
  const role = roleOf(element);
  if (role === "listbox") return popups().has(element);
  return role === "combobox" && [...element.querySelectorAll("input:not([type=hidden])")].some(usable);
}

/** The usable controls of the page or of one part of it, in document order. */
export function controls(root?: Element): Element[] {
  return allControls().filter((each) => (!root || contains(root, each)) && usable(each));
}

/** The elements under a root that only a pointer cursor marks as pressable. */
export function plainButtons(elements: Element[]): Element[] {
  const known = new Set(allControls());
  const points = (element: Element | null) => element !== null && styleOf(element).cursor === "pointer";
  const holdsControl = (element: Element) => elementsIn(element).some((each) => known.has(each));
  return elements.filter(
    (each) =>
      points(each) &&
      !points(parentOf(each)) &&
      !closest(each, (above) => known.has(above) || above.localName === "label") &&
      !holdsControl(each),
  );
}

const radiosByName = once(() => {
  const groups = new Map<unknown, Map<string, Element[]>>();
  for (const radio of queryAll("input[type=radio][name]") as HTMLInputElement[]) {
    const scope = radio.form ?? radio.getRootNode();
    const named = groups.get(scope) ?? new Map<string, Element[]>();
    const group = named.get(radio.name) ?? [];
    group.push(radio);
    groups.set(scope, named.set(radio.name, group));
  }
  return groups;
});

/** The usable radios of a radio group, or of the group that a radio belongs to. */
export function radiosOf(element: Element): Element[] {
  const group = closest(element, (each) => roleOf(each) === "radiogroup");
  if (!group && element instanceof HTMLInputElement && element.name) {
    return (radiosByName().get(element.form ?? element.getRootNode())?.get(element.name) ?? []).filter(usable);
  }
  const holder = group ?? closest(element, (each) => roleOf(each) === "group") ?? parentOf(element) ?? element;
  return elementsIn(holder).filter((each) => roleOf(each) === "radio" && usable(each));
}
