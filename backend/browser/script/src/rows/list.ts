// The lists of a page, and finding one of them again after the page has changed.
import { pinOf } from "../pins";
import { liveElement, refOf } from "../refs";
import { findAll, type Target } from "../see/find";
import { isBehindModal } from "../see/modal";
import { isShown } from "../see/shown";
import { attributesOf, clip, squeeze } from "../see/strings";
import { placedTarget } from "../see/target";
import { queryAll, referencedBy } from "../see/walk";
import { closest, contains, parentOf, walk } from "../tree";
import { cardsIn, cardsOf, classesOf, type Pattern } from "./cards";
import { BUTTONS, isLaidOut, textIn } from "./cell";
import { cellsOf, headersOf, holdsRecords, partsOfTable, type Table, TABLES } from "./table";

/** How to find a list again: by its element or, once that is gone, by its place. */
export interface Handle {
  ref: number;
  place: string;
  nth: number;
  /** Absent for a table. */
  pattern?: Pattern;
}

export interface List {
  holder: Element;
  rows: Element[];
  table?: Table;
}

const HEADINGS = "h1,h2,h3,h4,h5,h6,[role=heading],legend";
const SURROUND = "nav,aside,[role=navigation],[role=complementary],[role=banner],[role=contentinfo],[role=menu],[role=menubar],[role=tablist],[role=toolbar],body>header,body>footer";

function placeOf(element: Element): string {
  const steps: string[] = [];
  for (let at: Element | null = element; at && at !== document.body && steps.length < 3; at = parentOf(at)) {
    steps.push(`${at.localName}#${/\d/.test(at.id) ? "" : at.id}.${classesOf(at)[0] ?? ""}`);
  }
  return steps.join("<");
}

/** The elements in the same place, such as the lists of two sections. */
export const lookalikes = (place: string) => queryAll(CSS.escape(place.split("#")[0] || "body")).filter((each) => placeOf(each) === place);

export function listAt({ ref, place, nth, pattern }: Handle): List | undefined {
  const holder = liveElement(ref) ?? lookalikes(place)[nth];
  if (!holder) return undefined;
  if (pattern) return { holder, rows: cardsIn(holder, pattern) };
  const table = partsOfTable(holder);
  return { holder, rows: table.body, table };
}

/** A heading's first line, without the buttons and menus in it. */
const wordsIn = (heading: Element) => textIn(heading, (each) => each.matches(BUTTONS)).split("\n")[0] || heading.textContent;

/** Its caption or label, or else the heading just before it. */
function titleOf(holder: Element): string {
  const own = holder.querySelector(":scope>caption") ?? referencedBy(holder, "aria-labelledby")[0] ?? holder.querySelector(`:scope>:is(${HEADINGS})`);
  const label = holder.getAttribute("aria-label") ?? (own && wordsIn(own));
  if (label) return label;
  for (let at: Element | null = holder; at && at !== document.body && !at.matches(SURROUND); at = parentOf(at)) {
    for (let before = at.previousElementSibling, passed = 0; before && passed < 4; before = before.previousElementSibling, passed++) {
      // The heading over another list is not this one's.
      if (before.matches(`${TABLES},${SURROUND}`) || before.querySelector(TABLES)) return "";
      const headings = before.matches(HEADINGS) ? [before] : [...before.querySelectorAll(HEADINGS)];
      if (headings[0] && headings.length < 3 && isLaidOut(headings[0])) return wordsIn(headings[0]);
    }
    const region = parentOf(at)?.getAttribute("aria-label");
    if (region) return region;
  }
  return "";
}

/** rows.List, which documents each field. */
function describe({ holder, rows, table }: List, pattern: Pattern | undefined, pieces: number) {
  const { width, height } = holder.getBoundingClientRect();
  const marked = [rows[0]?.firstElementChild, rows[0], holder, holder.parentElement, holder.parentElement?.parentElement];
  const place = placeOf(holder);
  return {
    handle: { ref: refOf(holder), place, nth: lookalikes(place).indexOf(holder), pattern } satisfies Handle,
    target: placedTarget(holder),
    pin: pinOf(holder),
    title: clip(squeeze(titleOf(holder)), 80),
    pageTitle: clip(`${document.title} ${document.querySelector("h1")?.textContent ?? ""} ${location.pathname}`, 300),
    marks: clip(marked.map((each) => (each ? attributesOf(each, ["id", "class", "data-testid", "aria-label"]) : "")).join(" "), 400),
    headers: table ? Object.values(headersOf(table)) : [],
    sample: clip(rows.slice(0, 3).map((row) => squeeze(textIn(row))).join(" | "), 300),
    isTable: Boolean(table),
    rows: rows.length,
    pieces,
    screens: (width * height) / (innerWidth * innerHeight),
    aside: closest(holder, (each) => each.matches(SURROUND)) !== null || isBehindModal(holder),
  };
}

const MOST_LISTS = 40;

/** Every list, or those that hold or lie in the hinted element. A list inside another's row is part of that row. */
export function findLists({ hints }: { hints?: Target }) {
  const hinted = hints ? findAll(hints).slice(hints.ordinal ?? 0, hints.ordinal === undefined ? undefined : hints.ordinal + 1) : undefined;
  const found: { list: List; pattern?: Pattern; pieces: number }[] = [];
  const done = new Set<Element>();
  walk(document.documentElement, (holder) => {
    if (done.has(holder) || /^(head|svg|select)$/.test(holder.localName) || !isLaidOut(holder)) return false;
    if (holder.matches(TABLES)) {
      const table = partsOfTable(holder);
      if (!holdsRecords(holder, table)) return true;
      const row = table.body[0] ?? table.head.at(-1);
      found.push({ list: { holder, rows: table.body, table }, pieces: row ? cellsOf(row).length : 0 });
      return false;
    }
    const cards = cardsOf(holder);
    if (!cards || !cards.pieces || cards.cards.some((card) => card.matches(TABLES) || card.querySelector(`${TABLES},h1`))) return true;
    found.push({ list: { holder, rows: cards.cards }, pattern: cards.pattern, pieces: cards.pieces });
    // Two or three like parts may be the sections of a page, each with a list of its own.
    if (cards.cards.length > 3 && !hinted) for (const card of cards.cards) done.add(card);
    return true;
  });
  const lent = new Set(found.flatMap(({ list }) => (list.rows.length ? (list.table?.head ?? []) : [])));
  const lists = found.filter(({ list }) => isShown(list.holder) && (list.rows.length || !list.table?.head.some((row) => lent.has(row))));
  const exactly = lists.filter(({ list }) => hinted?.includes(list.holder));
  const near = lists.filter(({ list }) => !hinted || hinted.some((each) => contains(each, list.holder) || contains(list.holder, each)));
  const largestFirst = (exactly.length ? exactly : near).sort((a, b) => b.pieces * b.list.rows.length - a.pieces * a.list.rows.length);
  return largestFirst.slice(0, MOST_LISTS).map(({ list, pattern, pieces }) => describe(list, pattern, pieces));
}
