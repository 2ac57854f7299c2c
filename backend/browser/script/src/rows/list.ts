// The lists of a page, and finding one of them again after the page has changed.
import { pinOf } from "../pins";
import { liveElement, refOf } from "../refs";
import { findAll, type Target } from "../see/find";
import { isBehindModal } from "../see/modal";
import { isLaidOut, isShown } from "../see/shown";
import { attributesOf, clip, squeeze } from "../see/strings";
import { placedTarget } from "../see/target";
import { queryAll, referencedBy } from "../see/walk";
import { closest, contains, parentOf, walk } from "../tree";
import { cardsIn, cardsOf, classesOf, GROUPS, type Pattern } from "./cards";
import { BUTTONS, isBlank, textIn } from "./cell";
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
  /** One of these two. */
  table?: Table;
  pattern?: Pattern;
}

const HEADINGS = "h1,h2,h3,h4,h5,h6,[role=heading],legend";
const SURROUND = "nav,aside,[role=navigation],[role=complementary],[role=banner],[role=contentinfo],[role=menu],[role=menubar],[role=tablist],[role=toolbar],body>header,body>footer,#footer,#sidebar";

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
  if (pattern) return { holder, rows: cardsIn(holder, pattern), pattern };
  const table = partsOfTable(holder);
  return { holder, rows: table.body, table };
}

/** A heading's first line, without the buttons and menus in it. */
const wordsIn = (heading: Element) => textIn(heading, (each) => each.matches(BUTTONS)).split("\n")[0] || heading.textContent;

/** Its caption or label, or else the heading just before it. */
function titleOf(holder: Element, grouped: boolean): string {
  const own = holder.querySelector(":scope>caption") ?? referencedBy(holder, "aria-labelledby")[0] ?? (grouped ? holder.querySelector(":scope>h1") : holder.querySelector(`:scope>:is(${HEADINGS})`));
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

/** A few short links side by side, such as "2 Commits, 3 Branches", are a menu whatever their markup. */
function isLinkBar(rows: Element[]): boolean {
  const top = rows[0]?.getBoundingClientRect().top ?? 0;
  const isShortLink = (row: Element) => row.matches("a[href]") && !row.querySelector("img") && squeeze(row.textContent).length <= 20;
  return rows.length > 1 && rows.every((row) => isShortLink(row) && Math.abs(row.getBoundingClientRect().top - top) < 4);
}

/** rows.List, which documents each field. */
function describe({ holder, rows, table, pattern }: List, pieces: number) {
  const { width, height } = holder.getBoundingClientRect();
  const marked = [rows[0]?.firstElementChild, rows[0], holder, holder.parentElement, holder.parentElement?.parentElement];
  const place = placeOf(holder);
  return {
    handle: { ref: refOf(holder), place, nth: lookalikes(place).indexOf(holder), pattern } satisfies Handle,
    target: placedTarget(holder),
    pin: pinOf(holder),
    title: clip(squeeze(titleOf(holder, Boolean(pattern && (pattern.leads ?? GROUPS.test(pattern.tag))))), 80),
    pageTitle: clip(`${document.title} ${document.querySelector("h1")?.textContent ?? ""} ${location.pathname}`, 300),
    marks: clip(marked.map((each) => (each ? attributesOf(each, ["id", "class", "data-testid", "aria-label"]) : "")).join(" "), 400),
    headers: table ? Object.values(headersOf(table)) : [],
    sample: clip(rows.slice(0, 3).map((row) => squeeze(textIn(row))).join(" | "), 300),
    isTable: Boolean(table),
    rows: rows.filter((row) => !isBlank(row)).length,
    pieces,
    screens: (width * height) / (innerWidth * innerHeight),
    aside: closest(holder, (each) => each.matches(SURROUND)) !== null || rows.slice(0, 3).some((row) => row.matches("nav") || row.querySelector("nav")) || isLinkBar(rows) || isBehindModal(holder),
  };
}

const MOST_LISTS = 40;
const FEW = 3;

interface Found {
  list: List;
  pieces: number;
}

/** Of a few like parts and the list inside one of them, only one is a list: the inner if it is long, and else the outer. */
function withoutNested(found: Found[]): Found[] {
  const outers = found.filter(({ list }) => list.pattern && list.rows.length <= FEW);
  const dropped = new Set<Found>();
  for (const inner of found) {
    for (const outer of outers.filter(({ list }) => list.rows.some((row) => row.contains(inner.list.holder)))) {
      const long = inner.list.rows.length > (outer.list.rows.length > 1 ? FEW : 1);
      dropped.add(inner.list.table || (long && inner.pieces >= 2) ? outer : inner);
    }
    // Cards that are all in one line were found twice.
    const { rows } = inner.list;
    const twin = found.find((each) => each !== inner && each.list.pattern?.inLines && each.list.rows[0] === rows[0] && each.list.rows.length === rows.length);
    if (twin) dropped.add(twin);
  }
  return found.filter((each) => !dropped.has(each));
}

/** Every list, or those that hold or lie in the hinted element. A list inside another's row is part of that row. */
export function findLists({ hints }: { hints?: Target }) {
  const hinted = hints ? findAll(hints).slice(hints.ordinal ?? 0, hints.ordinal === undefined ? undefined : hints.ordinal + 1) : undefined;
  const found: Found[] = [];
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
    if (!cards || !cards.pieces || cards.cards.some((card) => card.matches(TABLES) || card.querySelector("th,[role=columnheader],h1"))) return true;
    found.push({ list: { holder, rows: cards.cards, pattern: cards.pattern }, pieces: cards.pieces });
    // Two or three like parts may be the sections of a page, each with a list of its own.
    if (cards.cards.length > FEW && !hinted && !GROUPS.test(cards.pattern.tag)) for (const card of cards.cards) done.add(card);
    return true;
  });
  const lent = new Set(found.flatMap(({ list }) => (list.rows.length ? (list.table?.head ?? []) : [])));
  const lists = (hinted ? found : withoutNested(found)).filter(({ list }) => isShown(list.holder) && (list.rows.length || !list.table?.head.some((row) => lent.has(row))));
  const exactly = lists.filter(({ list }) => hinted?.includes(list.holder));
  const near = lists.filter(({ list }) => !hinted || hinted.some((each) => contains(each, list.holder) || contains(list.holder, each)));
  const largestFirst = (exactly.length ? exactly : near).sort((a, b) => b.pieces * b.list.rows.length - a.pieces * a.list.rows.length);
  return largestFirst.slice(0, MOST_LISTS).map(({ list, pieces }) => describe(list, pieces));
}
