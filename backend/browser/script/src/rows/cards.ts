// Lists of repeated cards, items and lines.
import { isField } from "../see/role";
import { isLaidOut } from "../see/shown";
import { squeeze } from "../see/strings";
import { childNodesOf } from "../tree";
import { addressOf, altOf, BUTTONS, type Cell, iconIn, textIn, uncut, valueOf } from "./cell";

/** Which children of an element are its cards. */
export interface Pattern {
  tag: string;
  /** A class that they all have, if any. */
  mark: string;
  /** The cards are laid out in lines, each an element of its own. */
  inLines?: Pattern;
  /** Each card is a term or a heading, with what follows it up to the next. */
  leads?: boolean;
}

const NO_CONTENT = /^(script|style|template|noscript|option|h1|h2|br|hr|link|meta|tr|td|th|thead|tbody|col)$/;
export const GROUPS = /^(ul|ol|dl)$/;
const LONE_CARD = "li,article,[role=listitem],[class$=card i],[class$=item i],[class$=result i]";
const SAMPLE = 8;
const MOST_PIECES = 80;

export const childrenOf = (element: Element) => childNodesOf(element).filter((node) => node instanceof Element);

/** Classes that number an item say nothing of its kind. */
export const classesOf = (element: Element) => [...element.classList].filter((each) => !/\d\d|[.>]/.test(each));

export function cardsIn(holder: Element, { tag, mark, inLines }: Pattern): Element[] {
  const cards = childrenOf(holder).filter((each) => each.localName === tag && (!mark || each.classList.contains(mark)));
  return inLines ? cards.flatMap((line) => cardsIn(line, inLines)) : cards.filter(isLaidOut);
}

/** Whether headings cut an element into three or more short runs of text. */
function leadsRuns(holder: Element, tag: string): boolean {
  if (holder.childElementCount < 6) return false;
  const leaders = holder.querySelectorAll(`:scope>${tag}`).length;
  return leaders >= 3 && holder.childElementCount <= 5 * leaders && !holder.querySelector(":scope>:is(ul,ol,dl,table)");
}

/** What most of an element's children have in common. */
function commonPattern(holder: Element): Pattern | undefined {
  const leader = holder.localName === "dl" ? "dt" : ["h2", "h3", "h4"].find((tag) => leadsRuns(holder, tag));
  if (leader && holder.querySelector(`:scope>${leader}`)) return { tag: leader, mark: "", leads: true };
  const [tag, alike] = largest(Map.groupBy(childrenOf(holder).filter((each) => !NO_CONTENT.test(each.localName)), (each) => each.localName)) ?? ["", []];
  // A list that is filtered down to one row has only its markup to show what it is.
  const [only] = alike;
  if (alike.length < 2) return only && holder.childElementCount === 1 && only.matches(LONE_CARD) ? { tag, mark: "" } : undefined;
  const [mark, marked] = largest(Map.groupBy(alike.slice(0, 200).flatMap(classesOf), (each) => each)) ?? ["", []];
  // A class that only some have, such as "odd" or "active", is a state; the rest are cards too.
  const others = alike.slice(0, 200).filter((each) => !each.classList.contains(mark));
  const model = alike.find((each) => each.classList.contains(mark));
  const sameInside = (each: Element) => each.childElementCount > 0 && each.firstElementChild?.localName === model?.firstElementChild?.localName && each.firstElementChild?.className === model?.firstElementChild?.className;
  return { tag, mark: marked.length > 1 && tag !== "li" && !others.some(sameInside) ? mark : "" };
}

function largest<T>(groups: Map<string, T[]>): [string, T[]] | undefined {
  return [...groups].reduce<[string, T[]] | undefined>((best, each) => (!best || each[1].length > best[1].length ? each : best), undefined);
}

export interface Cards {
  pattern: Pattern;
  cards: Element[];
  /** How many pieces of text a card has, on average. */
  pieces: number;
}

/** The repeated children of an element, if they are built alike. */
export function cardsOf(holder: Element): Cards | undefined {
  const pattern = commonPattern(holder);
  const cards = pattern ? cardsIn(holder, pattern) : [];
  const [first] = cards;
  if (!pattern || !first || hasOwnText(holder, 40)) return undefined;
  // One list may be cut into several, such as one for each day.
  if (GROUPS.test(pattern.tag)) return alike({ ...pattern, inLines: pattern.tag === "dl" ? { tag: "dt", mark: "", leads: true } : { tag: "li", mark: "" } }, holder);
  if (pattern.tag !== "li" && cards.slice(0, SAMPLE).every(isFormRow)) return undefined;
  // The lines of a grid each hold nothing but cards.
  const inner = commonPattern(first);
  const lined = inner && cards.length > 1 && first.childElementCount > 1 && cardsIn(first, inner).length === first.childElementCount ? alike({ ...pattern, inLines: inner }, holder) : undefined;
  return lined && lined.pieces >= 2 && lined.likeness > 0.8 ? lined : alike(pattern, holder);
}

/** A line of a form or of a filter bar: a field with its label, and nothing that a record has. */
function isFormRow(card: Element): boolean {
  const field = card.querySelector("input,select,textarea,[role=combobox]");
  const asks = card.querySelector("label") !== null || (field !== null && (!valueOf(field).text || !textIn(card, (each) => each.matches(`input,${BUTTONS}`))));
  return field !== null && asks && !card.querySelector("a[href],img,h2,h3,h4");
}

function alike(pattern: Pattern, holder: Element): (Cards & { likeness: number }) | undefined {
  const cards = cardsIn(holder, pattern);
  const step = Math.ceil(cards.length / SAMPLE);
  const sample = cards.filter((_, index) => index % step === 0).map((card) => piecesOf(card, pattern).filter((piece) => !piece.inner && piece.text));
  const shapes = sample.map((pieces) => new Set(pieces.map((piece) => piece.path.replace(/\.[^>]*/g, ""))));
  const isUsual = (path: string) => shapes.filter((shape) => shape.has(path)).length > shapes.length / 2;
  const likeness = shapes.reduce((sum, shape) => sum + (shape.size ? [...shape].filter(isUsual).length / shape.size : 0), 0) / shapes.length;
  const counts = sample.map((pieces) => pieces.length);
  // The sections of a page differ in length far more than the cards of a list do.
  if (!(likeness >= 0.55) || counts.filter((count) => count >= MOST_PIECES / 2).length > counts.length / 4) return undefined;
  return { pattern, cards, likeness, pieces: sample.flat().filter((piece) => piece.kind !== "action").length / sample.length };
}

function hasOwnText(element: Element, least = 1): boolean {
  return childNodesOf(element).reduce((length, node) => length + (node instanceof Text ? node.data.trim().length : 0), 0) >= least;
}

function stepOf(element: Element): string {
  const names = ["itemprop", "data-testid", "data-field", "data-label", "name"].map((name) => element.getAttribute(name) ?? "").filter((each) => /^[a-z][a-z_ -]*$/i.test(each));
  return [element.localName, ...names, ...classesOf(element)].join(".");
}

function kindOf(element: Element, outer: Cell["kind"]): Cell["kind"] {
  if (element.matches("h1,h2,h3,h4,h5,h6,[role=heading]")) return "heading";
  return outer ?? (element.matches(BUTTONS) ? "action" : element.matches("time,[datetime]") ? "time" : undefined);
}

/** The last word before an element in its sentence, as "by" before a name. */
function leadOf(element: Element): string | undefined {
  const { previousSibling } = element;
  return previousSibling instanceof Text ? /(\p{L}+):?\s*$/u.exec(previousSibling.data.slice(-40))?.[1] : undefined;
}

const isBlock = (element: Element) => element.localName !== "br" && !getComputedStyle(element).display.startsWith("inline");

/** A card's pieces of text, in order, each with the way to it. */
export function piecesOf(card: Element, pattern: Pattern): Cell[] {
  const { leads } = pattern.inLines ?? pattern;
  const pieces: Cell[] = [];
  let label: string | undefined;
  const add = (piece: Cell, element: Element) => {
    if (!piece.inner && ((element.localName === "dt" && element !== card) || /^[^:]{1,40}:$/.test(piece.text))) label = piece.text.replace(/\s*:$/, "");
    else {
      pieces.push({ ...piece, label });
      label = undefined;
    }
  };
  const visit = (element: Element, path: string, outer: Omit<Cell, "path" | "text">): void => {
    if (pieces.length >= MOST_PIECES || /^(script|style|template)$/.test(element.localName) || !isLaidOut(element)) return;
    const children = childrenOf(element);
    const at = {
      ...outer,
      href: (element.localName === "a" ? addressOf(element) : undefined) ?? outer.href,
      kind: element === card ? outer.kind : kindOf(element, outer.kind),
      lead: element === card ? undefined : (leadOf(element) ?? outer.lead),
      icon: children.length <= 2 ? (iconIn(element) ?? outer.icon) : undefined,
    };
    if (isField(element)) return add({ path, ...valueOf(element) }, element);
    if (element.localName === "img") return void pieces.push({ path, text: squeeze(element.getAttribute("alt") ?? ""), href: addressOf(element, "src"), kind: "image" });
    const speaks = hasOwnText(element);
    if (speaks) {
      const lines = textIn(element, (each) => each !== element && children.includes(each) && isBlock(each)).split("\n");
      const href = at.href ?? addressOf(element.querySelector("a[href]"));
      for (const line of lines.filter(Boolean)) add({ path, ...at, href, text: uncut(squeeze(line), element) }, element);
    } else if (element !== card && element.matches("[role=img][aria-label],:empty[aria-label]")) {
      add({ path, ...at, text: altOf(element) }, element);
    }
    for (const child of children) visit(child, path ? `${path}>${stepOf(child)}` : stepOf(child), { ...at, inner: outer.inner || (speaks && !isBlock(child)) || undefined });
  };
  visit(card, "", { kind: leads ? "heading" : undefined });
  for (let next = card.nextElementSibling; leads && next && next.localName !== card.localName; next = next.nextElementSibling) visit(next, `+${stepOf(next)}`, {});
  return pieces;
}
