// Lists of repeated cards, items and lines.
import { isField } from "../see/role";
import { squeeze } from "../see/strings";
import { childNodesOf } from "../tree";
import { addressOf, altOf, BUTTONS, type Cell, iconIn, isLaidOut, textIn, uncut, valueOf } from "./cell";

/** Which children of an element are its cards. */
export interface Pattern {
  tag: string;
  /** A class that they all have, if any. */
  mark: string;
  /** The cards are laid out in lines, each an element of its own. */
  inLines?: Pattern;
}

const NO_CONTENT = /^(script|style|template|noscript|option|h1|h2|br|hr|link|meta|tr|td|th|thead|tbody|col)$/;
const SAMPLE = 8;
const MOST_PIECES = 80;

export const childrenOf = (element: Element) => childNodesOf(element).filter((node) => node instanceof Element);

/** Classes that number an item say nothing of its kind. */
export const classesOf = (element: Element) => [...element.classList].filter((each) => !/\d\d|[.>]/.test(each));

export function cardsIn(holder: Element, { tag, mark, inLines }: Pattern): Element[] {
  const cards = childrenOf(holder).filter((each) => each.localName === tag && (!mark || each.classList.contains(mark)));
  return inLines ? cards.flatMap((line) => cardsIn(line, inLines)) : cards.filter(isLaidOut);
}

/** What most of an element's children have in common. */
function commonPattern(holder: Element): Pattern | undefined {
  const [tag, alike] = largest(Map.groupBy(childrenOf(holder).filter((each) => !NO_CONTENT.test(each.localName)), (each) => each.localName)) ?? ["", []];
  if (alike.length < 2) return undefined;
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
  if (!pattern || !first || cards.length < 2 || hasOwnText(holder, 40)) return undefined;
  // The lines of a grid each hold nothing but cards.
  const inner = commonPattern(first);
  const lined = inner && cardsIn(first, inner).length === first.childElementCount ? alike({ ...pattern, inLines: inner }, holder) : undefined;
  return lined && lined.pieces >= 2 && lined.likeness > 0.8 ? lined : alike(pattern, holder);
}

function alike(pattern: Pattern, holder: Element): (Cards & { likeness: number }) | undefined {
  const cards = cardsIn(holder, pattern);
  const step = Math.ceil(cards.length / SAMPLE);
  const sample = cards.filter((_, index) => index % step === 0).map((card) => piecesOf(card).filter((piece) => !piece.inner && piece.text));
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
function leadOf({ previousSibling }: Element): string | undefined {
  return previousSibling instanceof Text ? /(\p{L}+):?\s*$/u.exec(previousSibling.data.slice(-40))?.[1] : undefined;
}

const isBlock = (element: Element) => element.localName !== "br" && !getComputedStyle(element).display.startsWith("inline");

/** A card's pieces of text, in order, each with the way to it. */
export function piecesOf(card: Element): Cell[] {
  const pieces: Cell[] = [];
  let label: string | undefined;
  const add = (piece: Cell, element: Element) => {
    if (!piece.inner && (element.localName === "dt" || /^[^:]{1,40}:$/.test(piece.text))) label = piece.text.replace(/\s*:$/, "");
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
      kind: element === card ? undefined : kindOf(element, outer.kind),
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
  visit(card, "", {});
  return pieces;
}
