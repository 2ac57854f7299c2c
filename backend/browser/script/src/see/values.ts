// The elements that an extraction may read, each with the text that labels it.
import { refOf } from "../refs";
import { childNodesOf, closest, parentOf } from "../tree";
import { fold } from "../words";
import { siblingsOf, textOfNode } from "./caption";
import { columnHeaderOf, columnOf, groupsOf, headingTexts, landmarkOf, levelOf, rawTextOf } from "./context";
import { usable } from "./controls";
import { type Candidate, describe, emphasisOf, idsOf, withoutBlanks } from "./describe";
import { iconOf, tipOf } from "./icon";
import { memo } from "./memo";
import { isField, isHeading, isPressable, roleOf } from "./role";
import { patternsOf, shortlist, type Texts, type Words } from "./shortlist";
import { attributesOf, clip, hasWords } from "./strings";
import { placedTarget } from "./target";
import { lineOf, shownTextOf } from "./text";
import { childrenOf, elementsIn, inDocumentOrder, queryAll, styleOf } from "./walk";

// Up to these many, everything is sent; past them, only what mentions the purpose's words.
const mostValues = 500;
const mostShortlisted = 120;
const longMenu = 30;
const maxLabel = 60;
const neverValues = /^(html|head|body|script|style|title|meta|link|noscript|template|option|legend|br|main|form|table|tbody|thead|tr|dl|slot)$/;
const marks = ["itemprop", "id", "class", "data-testid", "aria-label", "alt", "title", "rel"];

/** The elements worth ranking for a value, in document order. */
export function values(allowed: Element[] | null, words: Words, attribute: string | undefined): Element[] {
  const pool = (allowed ?? withoutIdleLinks(elementsIn(document), words)).filter((each) => (attribute ? each.hasAttribute(attribute) : allowed !== null || mayBeValue(each)));
  const readable = (element: Element) => usable(element) && (Boolean(attribute) || isField(element) || lineOf(element) !== "");
  const shown = pool.length <= 6 * mostValues ? pool.filter(readable) : pool;
  if (shown.length <= mostValues) return shown;
  const titles = pool.filter((each) => isHeading(each) && levelOf(each) <= 2).slice(0, 8).filter(readable);
  const found = new Set([...titles, ...shortlist(shown, words, textsOf, mostShortlisted, readable)]);
  return [...found].sort(inDocumentOrder);
}

/** A long menu is most of many a page, and holds no value unless a link of it has a word of the purpose. */
function withoutIdleLinks(elements: Element[], words: Words): Element[] {
  const patterns = patternsOf(words);
  const mentions = (link: Element) => patterns.some((pattern) => pattern.test(fold(`${attributesOf(link, [...marks, "href"])} ${link.textContent}`)));
  const menus = queryAll("nav, [role=navigation]").map((menu) => [...menu.querySelectorAll("a[href]")]);
  const idle = new Set(menus.filter((links) => links.length > longMenu).flat().filter((link) => !link.matches("[aria-current], :has(*)") && !mentions(link)));
  return patterns.length ? elements.filter((each) => !idle.has(each)) : elements;
}

function mayBeValue(element: Element): boolean {
  if (neverValues.test(element.localName)) return false;
  if (isField(element) || isHeading(element) || /^(dd|td|a|ul|ol)$/.test(element.localName) || element.hasAttribute("itemprop")) return true;
  if (hasOwnText(element)) return true;
  // A named wrapper, such as a price drawn in several pieces.
  return element.matches("[class], [id], [data-testid]") && element.childElementCount > 1 && element.childElementCount <= 8 && isOneText(element);
}

// Pieces of one line, or the paragraphs of one text.
function isOneText(element: Element): boolean {
  const pieces = childrenOf(element).filter((each) => hasWords(each.textContent));
  return pieces.length > 1 && (pieces.every((each) => each.localName === "p") || (rawTextOf(element).length <= maxLabel && !element.querySelector("div, p, li, button")));
}

function hasOwnText(element: Element): boolean {
  for (const node of childNodesOf(element)) if (node instanceof Text && node.data.trim()) return true;
  return false;
}

function textsOf(element: Element): Texts {
  const brief = (node: Node | null | undefined) => (node ? (node instanceof Element ? rawTextOf(node) : (node.textContent ?? "")).slice(0, 200) : "");
  const wrapper = outermost(element);
  const before = [wrapper.previousSibling, wrapper.previousElementSibling, columnHeaderOf(element)].map(brief).join(" ");
  const around = (item = itemAround(element)) => `${brief(wrapper.nextElementSibling)} ${item ? itemText(item) : brief(parentOf(wrapper))}`;
  return {
    own: `${attributesOf(element, marks)} ${attributesOf(wrapper, marks)} ${before} ${brief(element)}`,
    around,
  };
}

const itemText = memo((item: Element) => [...item.childNodes].slice(0, 40).map((child) => child.textContent?.slice(0, 200)).join(" "));

/** The element, or the last of the wrappers that hold nothing else. */
function outermost(element: Element): Element {
  let at = element;
  for (let parent; (parent = parentOf(at)) && parent !== document.body && parent.childElementCount === 1 && !hasOwnText(parent); ) at = parent;
  return at;
}

// A row, or one of several cards of the same make.
const itemAround = memo((element: Element): Element | null => {
  const parent = parentOf(element);
  if (!parent || parent === document.body) return null;
  // An article with the page's title is the page.
  if (parent.localName === "article" && parent.querySelector("h1")) return null;
  if (/^(row|listitem|article)$/.test(roleOf(parent))) return parent;
  const alike = (other: Element | null) => other?.localName === parent.localName && other.className === parent.className;
  const repeated = parent.localName !== "p" && parent.childElementCount > 1 && (alike(parent.previousElementSibling) || alike(parent.nextElementSibling));
  const isPair = parent.childElementCount === 2 && !parent.querySelector("h1, h2, h3, h4, h5, h6, a");
  return repeated && !isPair && rawTextOf(parent).length < 600 ? parent : itemAround(parent);
});

export function describeValues(elements: Element[]): Candidate[] {
  const isControl = (element: Element) => isField(element) || isPressable(element);
  const described = describe(elements.filter(isControl));
  return elements.flatMap((element) => {
    const control = isControl(element) ? described.shift() : undefined;
    if (!control) return withoutBlanks(describeText(element));
    if (isField(element)) return { ...control, empty: "value" in element && element.value === "" };
    return { ...control, text: clip(lineOf(element), 200), caption: control.column ? "" : labelOf(element), label: rowHeaderOf(element) };
  });
}

function describeText(element: Element): Candidate {
  const text = lineOf(element);
  const wrapper = outermost(element);
  const header = columnHeaderOf(element);
  const prefix = isHeading(element) ? "" : prefixOf(element, text);
  return {
    ref: refOf(element),
    target: placedTarget(element),
    role: roleOf(element),
    name: "",
    type: isLabel(wrapper, text) ? "label" : isWrapper(element) ? "wrapper" : element.localName,
    icon: text.length <= maxLabel ? `${iconOf(element)} ${tipOf(element)}`.trim() : "",
    text: clip(text, 200),
    prefix,
    label: clip(attributesOf(element, ["aria-label", "alt", "data-label"]) || rowHeaderOf(wrapper), 120),
    caption: prefix || (header || isHeading(element) ? "" : labelOf(element)),
    description: prefix ? "" : labelAfter(wrapper, text),
    ids: idsOf(element),
    classes: clip(attributesOf(element, ["class"]), 160),
    column: columnOf(element),
    groups: groupsOf(element),
    headings: headingTexts(element),
    landmark: landmarkOf(element),
    level: isHeading(element) ? levelOf(element) : 0,
    struck: isStruck(element, text.slice(prefix.length)),
    ...emphasisOf(element),
  };
}

/** Whether the value is crossed out, or opens with one that is, as in "£18 £14". */
function isStruck(element: Element, value: string): boolean {
  const crossed = (each: Element) => styleOf(each).textDecorationLine.includes("line-through");
  const opens = (each: Element) => crossed(each) && lineOf(each) !== "" && value.trim().startsWith(lineOf(each));
  return closest(element, crossed) !== null || (value.length < maxLabel && elementsIn(element).some(opens));
}

function isWrapper(element: Element): boolean {
  return !hasOwnText(element) && element.childElementCount > 1;
}

/** The header cell before the cell that an element is in, if its table has no column headers to go by. */
function rowHeaderOf(element: Element): string {
  let before = element.closest("td")?.previousElementSibling;
  while (before && before.localName !== "th") before = before.previousElementSibling;
  return before ? lineOf(before) : "";
}

// What names a value is not one.
function isLabel(wrapper: Element, text: string): boolean {
  const opensPair = wrapper.localName === "td" && !wrapper.previousElementSibling && wrapper.parentElement?.childElementCount === 2 && !columnHeaderOf(wrapper);
  return opensPair || /[:：]$/.test(text) || closest(wrapper, (each) => /^(dt|label|caption)$/.test(each.localName) || roleOf(each) === "columnheader") !== null;
}

/** The "Weight:" of "Weight: 820 g". */
function prefixOf(element: Element, text: string): string {
  const lines = shownTextOf(element).trim().split(/\n+/);
  // A label may stand over its value, but several lines are several things.
  if (lines.length > 1) return lines.length === 2 && element.firstElementChild?.matches("b, strong, label") && lineOf(element.firstElementChild) === lines[0]?.trim() ? lines[0].trim() : "";
  const colon = /^[^:：.!?]{1,40}?\p{L}[^:：.!?\d]{0,12}(?::(?=\s)|：|:(?=[^\s/]))(?=\s*\S)/u.exec(text)?.[0];
  if (colon) return colon;
  const first = childNodesOf(element).find((node) => textOfNode(node));
  const lead = first instanceof Element && first.matches("b, strong, label, [class*=label i]") ? lineOf(first) : "";
  return lead.length <= maxLabel && lead.length < text.length && hasOwnText(element) ? lead : "";
}

/** The short text that comes just before a value: a term, a row's header, a caption or a heading. */
function labelOf(element: Element): string {
  const wrapper = outermost(element);
  for (const node of siblingsOf(wrapper, -1)) {
    if (node instanceof Element && node.localName === "dd" && wrapper.localName === "dd") continue;
    const text = textOfNode(node);
    if (!hasWords(text)) continue;
    // "Price: $5" is a pair of its own, and labels nothing after it.
    const complete = /[:：]\s*\S|\(\d+\)/.test(text) || (wrapper.localName === "th" && wrapper.closest("thead") !== null) || (node instanceof Element && (node.localName === "dd" || isPressable(node) || /[\n\t]/.test(shownTextOf(node))));
    return text.length > maxLabel || complete || !/\p{L}/u.test(text) ? "" : text;
  }
  return "";
}

/** The caption under a figure, as in "1,204" over "Followers". */
function labelAfter(wrapper: Element, text: string): string {
  const next = wrapper.nextElementSibling;
  if (!next || wrapper.previousElementSibling || next.nextElementSibling || !/\d/.test(text) || text.length > 20) return "";
  const label = lineOf(next);
  return label.length <= maxLabel && !/\d/.test(label) ? label : "";
}
