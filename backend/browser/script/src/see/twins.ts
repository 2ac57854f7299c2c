// Elements that share a role and a name.
import { allControls, usable } from "./controls";
import { memo } from "./memo";
import { labelsOf, nameOf } from "./name";
import { fieldRoles, isField, roleOf } from "./role";
import { isLaidOut } from "./shown";
import { elementsIn, queryAll } from "./walk";

// Narrows the search for the commonest roles; any other is looked for among all elements.
const roleSelectors = new Map([
  ["link", "a, area, [role]"],
  ["button", "button, input, summary, [role]"],
  ["heading", "h1, h2, h3, h4, h5, h6, [role]"],
  ...["tab", "menuitem", "treeitem"].map((role) => [role, "[role]"] as const),
  ...[...fieldRoles].map((role) => [role, "input, select, textarea, [role], [contenteditable]"] as const),
]);

/** The elements that match a selector, or all for "", by their role. */
const rolesAmong = memo((selector: string) => Map.groupBy(selector ? queryAll(selector) : elementsIn(document), roleOf));

/** Every element with a role, shown or not; for "", the controls that have none. */
export const withRole = memo((role: string): Element[] => {
  if (!role) return allControls().filter((each) => !roleOf(each));
  return rolesAmong(roleSelectors.get(role) ?? "").get(role) ?? [];
});

const crowd = 200;

const rawNameOf = (element: Element) => element.getAttribute("aria-label") ?? (element.localName === "input" ? (labelsOf(element)[0]?.textContent ?? "") : element.textContent);

// Grouped by text, which is far cheaper than by name and visibility.
const crowdsOf = memo((tag: string) => {
  const all = queryAll(tag);
  const crowds = all.length > crowd ? [...Map.groupBy(all, rawNameOf)].filter(([text, members]) => text && members.length > crowd) : [];
  return new Map(crowds);
});

/** The hundreds of links, buttons or inputs that read the same as this one, if there are so many. */
export function crowdOf(element: Element): Element[] | undefined {
  const crowds = /^(a|button|input)$/.test(element.localName) ? crowdsOf(element.localName) : undefined;
  return crowds?.size ? crowds.get(rawNameOf(element)) : undefined;
}

/** Whether hundreds of its crowd come before it. */
export function isLateInCrowd(element: Element): boolean {
  return crowdOf(element)?.lastIndexOf(element, crowd - 1) === -1;
}

const twinKey = (element: Element) => (roleOf(element) ? nameOf(element) : element.textContent.trim());

const byName = memo((role: string) => Map.groupBy(withRole(role), twinKey));

/** The elements with its role and name, itself among them, shown or not. Twins share one array. */
export function twinsOf(element: Element): Element[] {
  return byName(roleOf(element)).get(twinKey(element)) ?? [element];
}

// Links and buttons are never worked through a stand-in, so those in closed menus need no name.
const mayBeUsable = (element: Element) => !/^(link|button)$/.test(roleOf(element)) || isField(element) || isLaidOut(element);
const openByName = memo((role: string) => Map.groupBy(withRole(role).filter(mayBeUsable), twinKey));
const usableAmong = memo((twins: Element[]) => twins.filter(usable));

/** Those of its twins that a person can use, which it need not be among. Twins share one array. */
export function usableTwinsOf(element: Element): Element[] {
  return usableAmong(openByName(roleOf(element)).get(twinKey(element)) ?? [element]);
}
