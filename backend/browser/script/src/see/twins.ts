// Elements that share a role and a name.
import { allControls } from "./controls";
import { memo } from "./memo";
import { nameOf } from "./name";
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

/** Every element with a role, shown or not; for "", the controls that have none. */
export const withRole = memo((role: string): Element[] => {
  const selector = roleSelectors.get(role);
  const pool = role ? (selector ? queryAll(selector) : elementsIn(document)) : allControls();
  return pool.filter((each) => roleOf(each) === role);
});

const crowd = 200;

// Counted by text, which is far cheaper than by name and visibility.
const lateInCrowd = memo((tag: string) => {
  const counts = new Map<string, number>();
  const late = new Set<Element>();
  for (const element of queryAll(CSS.escape(tag))) {
    const text = element.getAttribute("aria-label") ?? element.textContent;
    const count = (counts.get(text) ?? 0) + 1;
    counts.set(text, count);
    if (text && count > crowd) late.add(element);
  }
  return late;
});

/** Whether hundreds of links or buttons that read the same come before it. */
export function isLateInCrowd(element: Element): boolean {
  return (element.localName === "a" || element.localName === "button") && lateInCrowd(element.localName).has(element);
}

const byName = memo((role: string) => {
  const groups = new Map<string, Element[]>();
  for (const element of withRole(role)) {
    const name = role ? nameOf(element) : element.textContent.trim();
    const group = groups.get(name);
    if (group) group.push(element);
    else groups.set(name, [element]);
  }
  return groups;
});

/** The elements with its role and name, itself among them, shown or not. Twins share one array. */
export function twinsOf(element: Element): Element[] {
  const role = roleOf(element);
  return byName(role).get(role ? nameOf(element) : element.textContent.trim()) ?? [element];
}
