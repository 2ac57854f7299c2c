// Elements that share a role and a name.
import { allControls } from "./controls";
import { memo } from "./memo";
import { labelsOf, nameOf } from "./name";
import { roleOf } from "./role";
import { elementsIn, queryAll } from "./walk";

// Narrows the search for the commonest roles; any other is looked for among all elements.
const roleSelectors = new Map([
  ["link", "a, area, [role]"],
  ["button", "button, input, summary, [role]"],
  ["heading", "h1, h2, h3, h4, h5, h6, [role]"],
  ...["textbox", "searchbox", "spinbutton", "slider", "checkbox", "radio", "switch", "combobox", "listbox"].map(
    (role) => [role, "input, select, textarea, [role], [contenteditable]"] as const,
  ),
]);

/** The elements that match a selector, or all for "", by their role. */
const rolesAmong = memo((selector: string) => Map.groupBy(selector ? queryAll(selector) : elementsIn(document), roleOf));

/** Every element with a role, shown or not; for "", the controls that have none. */
export const withRole = memo((role: string): Element[] => {
  if (!role) return allControls().filter((each) => !roleOf(each));
  return rolesAmong(roleSelectors.get(role) ?? "").get(role) ?? [];
});

const crowd = 200;

// Counted by text, which is far cheaper than by name and visibility.
const lateInCrowd = memo((tag: string) => {
  const counts = new Map<string, number>();
  const late = new Set<Element>();
  for (const element of queryAll(CSS.escape(tag))) {
    const text = element.getAttribute("aria-label") ?? (tag === "input" ? labelsOf(element)[0]?.textContent ?? "" : element.textContent);
    const count = (counts.get(text) ?? 0) + 1;
    counts.set(text, count);
    if (text && count > crowd) late.add(element);
  }
  return late;
});

/** Whether hundreds of links, buttons or inputs that read the same come before it. */
export function isLateInCrowd(element: Element): boolean {
  return /^(a|button|input)$/.test(element.localName) && lateInCrowd(element.localName).has(element);
}

const twinKey = (element: Element) => (roleOf(element) ? nameOf(element) : element.textContent.trim());

const byName = memo((role: string) => Map.groupBy(withRole(role), twinKey));

/** The elements with its role and name, itself among them, shown or not. Twins share one array. */
export function twinsOf(element: Element): Element[] {
  return byName(roleOf(element)).get(twinKey(element)) ?? [element];
}
