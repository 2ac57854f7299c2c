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

export const knownControls = once(() => new Set(allControls()));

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
  const known = knownControls();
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

/** The usable inputs of one type, by their form and then their name. */
const inputsByName = memo((type: string) => {
  const groups = new Map<Node, Map<string, Element[]>>();
  for (const input of queryAll(`input[type=${type}][name]`).filter(usable) as HTMLInputElement[]) {
    const scope = input.form ?? input.getRootNode();
    const named = groups.get(scope) ?? new Map<string, Element[]>();
    const group = named.get(input.name) ?? [];
    group.push(input);
    groups.set(scope, named.set(input.name, group));
  }
  return groups;
});

function namesakesOf(input: HTMLInputElement): Element[] {
  return inputsByName(input.type).get(input.form ?? input.getRootNode())?.get(input.name) ?? [];
}

const fieldsIn = memo((holder: Element) => elementsIn(holder).filter((each) => isField(each) && usable(each)));

/** The checkboxes that make one question with this one: those of its name, or a fieldset that holds nothing else. */
export function checkboxesOf(element: Element): Element[] {
  const namesakes = element instanceof HTMLInputElement && element.name ? namesakesOf(element) : [];
  if (namesakes.length > 1) return namesakes;
  const group = closest(element, (each) => roleOf(each) === "group");
  const members = group ? fieldsIn(group) : [];
  return members.length > 1 && members.every((each) => roleOf(each) === "checkbox") ? members : [];
}

/** The buttons of a group that has only buttons which stay pressed, or none. */
export const togglesIn = memo((group: Element): Element[] => {
  const members = roleOf(group) === "group" ? elementsIn(group).filter((each) => knownControls().has(each) && usable(each)) : [];
  return members.length > 1 && members.every((each) => each.hasAttribute("aria-pressed")) ? members : [];
});

/** The radios or checkboxes that an element is one option among, or null. */
export function optionsWith(element: Element): Element[] | null {
  const role = roleOf(element);
  const members = role === "radio" ? radiosOf(element) : role === "checkbox" ? checkboxesOf(element) : [];
  return members.length ? members : null;
}

/** The usable radios of a radio group, or of the group that a radio belongs to. */
export function radiosOf(element: Element): Element[] {
  const group = closest(element, (each) => roleOf(each) === "radiogroup");
  if (!group && element instanceof HTMLInputElement && element.name) return namesakesOf(element);
  const holder = group ?? closest(element, (each) => roleOf(each) === "group") ?? parentOf(element) ?? element;
  return fieldsIn(holder).filter((each) => roleOf(each) === "radio");
}
