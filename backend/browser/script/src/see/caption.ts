// The text that labels a field to the eye, where the markup does not say so.
import { childNodesOf, parentOf } from "../tree";
import { allControls, usable } from "./controls";
import { memo, once } from "./memo";
import { isField, isPressable, isTick, roleOf } from "./role";
import { clip, hasWords, squeeze } from "./strings";
import { lineOf, openingOf } from "./text";
import { byAncestor } from "./walk";

const maxCaption = 100;
const largestCluster = 4;

/** The usable fields of the page, in document order. */
export const fields = once(() => allControls().filter((each) => isField(each) && usable(each)));

// No question about a group of fields needs a count beyond this, and judging every field of a huge form is slow.
const mostCounted = 300;

/** Each element's fields, usable or not. */
const fieldsBelow = once(() => byAncestor(allControls().filter((each) => isField(each) && roleOf(each) !== "radiogroup")));

export const fieldsUnder = memo((element: Element): number => {
  let count = 0;
  for (const field of fieldsBelow().get(element) ?? []) {
    if (usable(field) && ++count === mostCounted) break;
  }
  return count;
});

const drawnChildrenOf = memo((parent: Element) => {
  const nodes = childNodesOf(parent);
  return { nodes, places: new Map(nodes.map((node, index) => [node, index])) };
});

/** The drawn siblings of an element, nearest first, going back (-1) or on (1). */
export function* siblingsOf(element: Element, step: -1 | 1): Generator<Node> {
  const parent = parentOf(element);
  if (!parent) return;
  const { nodes, places } = drawnChildrenOf(parent);
  for (let at = (places.get(element) ?? NaN) + step, node; (node = nodes[at]); at += step) yield node;
}

/** A node's visible text on one line; of a long one, more than any caption holds, but not all. */
export function textOfNode(node: Node): string {
  if (node instanceof Element) return openingOf(node);
  return node instanceof Text ? squeeze(node.data) : "";
}

/** The nearest text among an element's siblings; null when a field comes first. */
function textBeside(element: Element, step: -1 | 1, field: Element): string | null {
  for (const node of siblingsOf(element, step)) {
    if (node instanceof Element) {
      if (fieldsUnder(node) || labelsAnother(node, field)) return null;
      if (isOnlyButtons(node)) continue;
    }
    const text = textOfNode(node);
    if (hasWords(text)) return text;
  }
  return "";
}

// "Cancel" and "Save" after a field do not label it.
function isOnlyButtons(element: Element): boolean {
  if (isPressable(element)) return true;
  const buttons = element.childElementCount <= largestCluster ? [...element.querySelectorAll("button")] : [];
  const letters = (each: Element) => each.textContent.replace(/\s/g, "");
  return buttons.length > 0 && buttons.map(letters).join("") === letters(element);
}

function labelsAnother(element: Element, field: Element): boolean {
  const control = element instanceof HTMLLabelElement ? element.control : null;
  return control !== null && control !== field && usable(control);
}

/** The text just before a field, or after it for a tick box or a floating label. */
export const captionOf = memo((field: Element): string => {
  const ticks = isTick(field);
  const own = Math.max(fieldsUnder(field), 1);
  const loose = ticks ? "" : looseLabelOf(field, own) || titleInside(field);
  if (loose) return clip(loose, maxCaption);
  for (let at: Element | null = field; at && at !== document.body; at = parentOf(at)) {
    // Under a column's header, the cell before a field is data rather than its label.
    if (at.localName === "td" && at.closest("table")?.querySelector("thead, tr:first-child > th + th")) break;
    const parent = parentOf(at);
    const alone = parent !== null && fieldsUnder(parent) <= own;
    const before = textBeside(at, -1, field);
    const after = ticks || (alone && !before) ? textBeside(at, 1, field) : "";
    const text = ticks ? (followsItsLabel(at) ? before : (after ?? "") || before) : (before ?? "") || (isLabelLike(at, after) ? after : "");
    if (text) return text.length > 3 * maxCaption && !ticks ? "" : clip(text, maxCaption);
    if (!alone || at.localName === "form") break;
  }
  return "";
});

// A label that forgot its `for` beats nearer text, such as a currency sign or the choice on display.
export function looseLabelOf(field: Element, own: number): string {
  for (let at: Element | null = field; at && at.localName !== "form" && fieldsUnder(at) <= own; at = parentOf(at)) {
    const before = at.previousElementSibling;
    if (before?.localName === "label" && !fieldsUnder(before) && !labelsAnother(before, field)) return lineOf(before);
  }
  return "";
}

// A drawn list may carry its own title, with what was chosen somewhere below it.
function titleInside(field: Element): string {
  const title = roleOf(field) === "combobox" ? field.querySelector("strong, b, label, legend") : null;
  return title && lineOf(title) === lineOf(field) ? lineOf(title) : "";
}

// In "Smoking ☐ Pets ☐" the line ends with a box, so each label comes first.
function followsItsLabel(tick: Element): boolean {
  const parent = parentOf(tick);
  const last = parent && drawnChildrenOf(parent).nodes.findLast((node) => (node instanceof Element && fieldsUnder(node)) || hasWords(textOfNode(node)));
  return last instanceof Element && last.localName === "input";
}

// Text after a field is as often a hint or an error as a label, and a hint must not hide the label above.
function isLabelLike(wrapper: Element, text: string | null): boolean {
  if (!text || text.length > 40) return false;
  const parent = parentOf(wrapper);
  return !!parent?.matches("label") || !!parent?.querySelector("label, [class*=label i], [class*=placeholder i]") || !textAbove(wrapper);
}

function textAbove(wrapper: Element): string {
  const parent = parentOf(wrapper);
  return (parent && textBeside(parent, -1, wrapper)) ?? "";
}

/** The text that heads a few fields together, as "Birthday" heads a day, a month and a year. */
export function sharedCaptionOf(field: Element, size = largestCluster): string {
  let cluster: Element | null = field;
  while (cluster && fieldsUnder(cluster) < 2) cluster = parentOf(cluster);
  if (!cluster || fieldsUnder(cluster) > size || cluster === document.body || cluster.localName === "form") return "";
  return leadingText(cluster) || captionOf(cluster);
}

function leadingText(cluster: Element): string {
  for (const node of childNodesOf(cluster)) {
    if (node instanceof Element && fieldsUnder(node)) break;
    const text = textOfNode(node);
    if (hasWords(text)) return clip(text, maxCaption);
  }
  return "";
}
