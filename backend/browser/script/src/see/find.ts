// The elements that a target names.
import { pinnedElement } from "../pins";
import { parentOf, shadowOf } from "../tree";
import { captionOf } from "./caption";
import { groupsOf, headingTexts, itemOf, partsOf, rawTextOf } from "./context";
import { allControls, usable } from "./controls";
import { labelText, maxNameLength, nameOf } from "./name";
import { isField, roleOf } from "./role";
import { isSensitive } from "./state";
import { clip, squeeze } from "./strings";
import { lineOf } from "./text";
import { withRole } from "./twins";
import { elementsIn, queryAll, type Root, rootOf, rootsIn } from "./walk";

/** wire.Target. */
export interface Target {
  /** A pin, which Page.Pinned puts in place of the short ref. */
  ref?: string;
  role?: string;
  accessibleName?: string;
  ordinal?: number;
  nearText?: { kind: "exact" | "contains" | "regex"; value: string };
  framePath?: string[];
  shadowPath?: string[];
  css?: string;
  testId?: string;
  label?: string;
  text?: string;
  allowBestMatch?: boolean;
}

/** Thrown for a css or shadowPath entry that is not a selector; the message names the field. */
export class BadSelector extends Error {}

export const testIdAttributes = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];

/** Whether the target says which element it means, as wire.Target.Identifies does. */
export function identifies(target: Target): boolean {
  const { ref, accessibleName, nearText, css, testId, label, text } = target;
  return target.ordinal !== undefined || [ref, accessibleName, nearText, css, testId, label, text].some(Boolean);
}

/**
 * The usable elements that match, in document order; with `hidden`, the others follow them.
 * The caller applies framePath, ordinal and a regex nearText.
 */
export function findAll(target: Target, { hidden = false, only }: { hidden?: boolean; only?: (element: Element) => boolean } = {}): Element[] {
  const pool = only ? poolOf(target).filter(only) : poolOf(target);
  const shown = narrow(pool, target, usable);
  return hidden ? [...shown, ...narrow(pool, target, (each) => !usable(each))] : shown;
}

function poolOf(target: Target): Element[] {
  const roots = rootsAt(target.shadowPath ?? []);
  const role = target.role?.toLowerCase();
  let pool = target.css ? select(target.css, roots, "css") : uncheckedPool(target, role);
  if (target.ref && target.css) pool = pool.filter((each) => each === pinnedElement(target.ref ?? ""));
  if (target.shadowPath?.length) {
    const within = new Set(roots.flatMap(rootsIn));
    pool = pool.filter((each) => within.has(rootOf(each)));
  }
  if (role) pool = pool.filter((each) => roleOf(each) === role || (role === "radiogroup" && holdsNativeRadios(each)));
  const { testId } = target;
  return testId ? pool.filter((each) => testIdAttributes.some((name) => each.getAttribute(name) === testId)) : pool;
}

function holdsNativeRadios(element: Element): boolean {
  return element.localName === "fieldset" && element.querySelector("input[type=radio]") !== null && !element.querySelector("fieldset, [role=radiogroup]");
}

function uncheckedPool(target: Target, role: string | undefined): Element[] {
  if (target.ref) return [pinnedElement(target.ref) ?? []].flat();
  if (role) return role === "radiogroup" ? queryAll("fieldset, [role]") : withRole(role);
  if (target.testId) return queryAll(testIdAttributes.map((name) => `[${name}]`).join());
  if (target.text) return elementsIn(document).filter((each) => !document.head.contains(each));
  if (!target.accessibleName) return allControls();
  // A name alone means a control, unless only something else has it.
  const named = best(allControls().filter(usable), target.accessibleName, (each) => [nameOf(each)], sameText);
  return named.length ? allControls() : elementsIn(document).filter((each) => roleOf(each) || each.hasAttribute("aria-label"));
}

function rootsAt(path: string[]): Root[] {
  return path.reduce<Root[]>((roots, host) => select(host, roots, "shadowPath").flatMap((each) => shadowOf(each) ?? []), [document]);
}

function select(selector: string, roots: Root[], field: string): Element[] {
  try {
    // A path from :host belongs to one root, and would match again in the roots under it.
    const found = roots.flatMap((root) => (selector.startsWith(":host") ? [...root.querySelectorAll(selector)] : queryAll(selector, root)));
    return withoutProbes(selector, found);
  } catch (error) {
    throw error instanceof DOMException ? new BadSelector(field) : error;
  }
}

/** Frameworks copy a password into its value attribute, where `[value^=a]` would spell it out. */
export function withoutProbes(selector: string, found: Element[]): Element[] {
  // An escape could hide the attribute's name.
  if (!/\[[^\]=]*(value|\\)/i.test(selector) || !queryAll("[value]").some(isSensitive)) return found;
  // With these, another element's match could depend on the secret.
  return /:has|:nth|[+~]/i.test(selector) ? [] : found.filter((each) => !isSensitive(each));
}

type Comparison = (text: string, wanted: string) => boolean;

const bare = (text: string) => text.toLowerCase().replace(/^[\s*]+|[\s*:：]+$/g, "");
const sameText: Comparison[] = [(text, wanted) => text === wanted, (text, wanted) => bare(text) === bare(wanted)];
const containsText: Comparison[] = [(text, wanted) => text.includes(wanted), (text, wanted) => bare(text).includes(bare(wanted))];

/** The elements that pass the strictest comparison that any passes. */
function best(pool: Element[], wanted: string, textsOf: (element: Element) => string[], comparisons: Comparison[], keep: (element: Element) => boolean = () => true): Element[] {
  const value = clip(squeeze(wanted), maxNameLength);
  for (const compare of comparisons) {
    const found = pool.filter((each) => textsOf(each).some((text) => text && compare(text, value)) && keep(each));
    if (found.length) return found;
  }
  return [];
}

function narrow(pool: Element[], target: Target, keep: (element: Element) => boolean): Element[] {
  const { accessibleName, label, text, nearText } = target;
  let found = pool;
  if (accessibleName) found = best(found, accessibleName, (each) => [nameOf(each)], sameText, keep);
  if (label) found = best(found, label, labelsFor, [...sameText, ...containsText], keep);
  if (text) found = withText(found, text, keep);
  found = found.filter(keep);
  return nearText && nearText.kind !== "regex" ? near(found, nearText.value, nearText.kind === "exact" ? sameText : containsText) : found;
}

function labelsFor(element: Element): string[] {
  if (!isField(element)) return [element.getAttribute("aria-label") ?? ""];
  const label = labelText(element);
  return [nameOf(element), label || captionOf(element)];
}

/** The innermost elements that show a text, or the controls around them. */
function withText(pool: Element[], text: string, keep: (element: Element) => boolean): Element[] {
  const letters = (value: string) => value.toLowerCase().replace(/\s+/g, "");
  const needle = letters(clip(text, maxNameLength));
  const textOf = (each: Element) => (each instanceof HTMLInputElement || keep === usable ? lineOf(each) : rawTextOf(each));
  const holders = pool.filter((each) => letters(each instanceof HTMLInputElement || shadowOf(each) ? lineOf(each) : each.textContent).includes(needle));
  const found = best(holders, text, (each) => [textOf(each)], [...sameText, ...containsText], keep);
  const outer = new Set(found.map(parentOf));
  const control = new Set(allControls());
  const matching = new Set(found);
  const lift = (element: Element): Element => {
    for (let at: Element | null = element; at && matching.has(at); at = parentOf(at)) if (control.has(at)) return at;
    return element;
  };
  return [...new Set(found.filter((each) => !outer.has(each)).map(lift))];
}

// A control's own name is the nearest text of all; then its caption, its row, its group and its heading.
const surroundings: ((element: Element) => string[])[] = [
  (each) => [nameOf(each)],
  (each) => (isField(each) ? [labelText(each) || captionOf(each), each.getAttribute("placeholder") ?? ""] : []),
  (each) => {
    const parts = partsOf(itemOf(each), each);
    return [...parts, parts.join(" ")];
  },
  groupsOf,
  (each) => headingTexts(each).slice(0, 1),
];

function near(pool: Element[], text: string, comparisons: Comparison[]): Element[] {
  for (const textsOf of surroundings) {
    const found = best(pool, text, textsOf, comparisons);
    if (found.length) return found;
  }
  return [];
}
