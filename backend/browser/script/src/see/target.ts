// Targets that find an element again.
import type { Target } from "./find";
import { memo, once } from "./memo";
import { nameOf } from "./name";
import { roleOf } from "./role";
import { isLateInCrowd, usableTwinsOf } from "./twins";
import { childrenOf, queryAll, rootOf } from "./walk";

/** A target that findAll, and then its ordinal, turns back into the element. */
export function targetOf(element: Element): Target {
  return namedTarget(element) ?? placedTarget(element);
}

const placesAmong = memo((twins: Element[]) => new Map(twins.map((twin, index) => [twin, index])));

/** An element's ordinal among the usable ones of its role and name. */
export function placeAmongTwins(element: Element): number | undefined {
  return placesAmong(usableTwinsOf(element)).get(element);
}

function namedTarget(element: Element): Target | null {
  const role = roleOf(element);
  const accessibleName = role && nameOf(element);
  if (!accessibleName) return null;
  // An ordinal would cost a look at every twin, and be no help to a reader.
  if (isLateInCrowd(element)) return { ...placedTarget(element), accessibleName };
  const places = placesAmong(usableTwinsOf(element));
  const ordinal = places.get(element);
  // Ordinals count what is shown.
  if (ordinal === undefined) return { ...placedTarget(element), accessibleName };
  return places.size > 1 ? { role, accessibleName, ordinal } : { role, accessibleName };
}

/** A target that says where an element is, and so carries none of its text. */
export function placedTarget(element: Element): Target {
  const role = roleOf(element);
  const target: Target = role ? { role, css: selectorOf(element) } : { css: selectorOf(element) };
  const shadowPath: string[] = [];
  for (let root = rootOf(element); root instanceof ShadowRoot; root = rootOf(root.host)) shadowPath.unshift(selectorOf(root.host));
  return shadowPath.length ? { ...target, shadowPath } : target;
}

// Ids that a framework numbers afresh on each render would not find the element next time.
const readable = /^[a-z][\w-]{0,60}$/i;
const generated = /\d{4}|[0-9a-f]{8}|^(ember|mui-|radix-|headlessui-|react-|:r)/i;

function markOf(element: Element, attribute: "id" | "name"): string {
  const value = element.getAttribute(attribute) ?? "";
  if (attribute === "id") return readable.test(value) && !generated.test(value) ? `#${value}` : "";
  return /^[\w.[\]-]{1,60}$/.test(value) ? `${CSS.escape(element.localName)}[name="${value}"]` : "";
}

const markCounts = once(() => {
  const counts = new Map<string, number>();
  for (const element of queryAll("[id], [name]")) {
    // Without a doctype, ids match in any letter case.
    for (const mark of [markOf(element, "id").toLowerCase(), markOf(element, "name").toLowerCase()]) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  }
  return counts;
});

const placesIn = memo((parent: ParentNode) => new Map(childrenOf(parent).map((child, index) => [child, index + 1])));

/** A selector that matches only this element within its document or shadow root. */
export function selectorOf(element: Element): string {
  const unique = [markOf(element, "id"), markOf(element, "name")].find((mark) => mark && markCounts().get(mark.toLowerCase()) === 1);
  if (unique) return unique;
  const parent = element.parentNode;
  if (element === document.body) return "body";
  if (!parent || parent === document) return ":root";
  const places = placesIn(parent);
  const step = CSS.escape(element.localName) + (places.size > 1 ? `:nth-child(${String(places.get(element))})` : "");
  return `${parent instanceof Element ? selectorOf(parent) : ":host"}>${step}`;
}
