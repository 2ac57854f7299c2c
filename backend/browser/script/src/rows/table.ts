// Tables and ARIA grids.
import { isLaidOut } from "../see/shown";
import { squeeze } from "../see/strings";
import { altOf, BUTTONS, type Cell, contentOf, textIn } from "./cell";

export const TABLES = "table:not([role=presentation],[role=none]),[role=table],[role=grid],[role=treegrid]";
const ROWS = "tr,[role=row]";
const CELLS = "td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]";
const MOST_COLUMNS = 500;

const numberIn = (element: Element, attribute: string) => Number(element.getAttribute(attribute)) || 0;
const spanOf = (cell: Element, way: "col" | "row") => Math.max(numberIn(cell, `${way}span`), numberIn(cell, `aria-${way}span`), 1);

export function cellsOf(row: Element): Element[] {
  if (row instanceof HTMLTableRowElement) return [...row.cells];
  return [...row.querySelectorAll(CELLS)].filter((cell) => cell.parentElement?.closest(`${ROWS},${CELLS}`) === row);
}

/** A grid may keep its header and its body in two plain tables. */
function rowsOf(table: Element): Element[] {
  const all = table instanceof HTMLTableElement ? [...table.rows] : [...table.querySelectorAll(ROWS)].filter((row) => !table.contains(row.parentElement?.closest(CELLS) ?? null));
  return all.filter((row) => row.getAttribute("aria-hidden") !== "true" && row.parentElement?.localName !== "tfoot");
}

const isBold = (cell: Element) => Number(getComputedStyle(cell.querySelector("b,strong") ?? cell).fontWeight) >= 600;

function isHeader(row: Element): boolean {
  if (row.parentElement?.localName === "thead") return true;
  const cells = cellsOf(row);
  const heads = (cell: Element) => cell.matches("th:not([scope=row]),[role=columnheader]");
  return cells.some(heads) && cells.every((cell) => heads(cell) || (!cell.textContent.trim() && !cell.querySelector("input:not([type=checkbox])")));
}

export interface Table {
  head: Element[];
  body: Element[];
}

export function partsOfTable(table: Element): Table {
  const rows = rowsOf(table);
  const native = table instanceof HTMLTableElement;
  // A grid's rows may stand in any order, and its header in several parts.
  const head = rows.filter((row, index) => (native ? index < 8 && rows.slice(0, index + 1).every(isHeader) : isHeader(row)));
  const [first, second] = rows;
  if (!head.length && first && second && cellsOf(first).every(isBold) && !cellsOf(second).every(isBold)) head.push(first);
  const wide = cellsOf(head.at(-1) ?? first ?? table).length > 1;
  // A lone cell across the table is a group's title, a detail or "No data"; a long table may repeat its header.
  const holdsData = (row: Element) => !(wide && row.childElementCount === 1 && spanOf(row.firstElementChild ?? row, "col") > 1) && !(row.firstElementChild?.localName === "th" && isHeader(row));
  const body = rows.filter((row) => !head.includes(row) && holdsData(row) && isLaidOut(row));
  return { head: head.length ? head : borrowedHead(table, body), body };
}

/** A table that scrolls under a fixed header is often two tables. */
function borrowedHead(table: Element, [first]: Element[]): Element[] {
  for (let at = table.parentElement, level = 0; first && at && level < 6; at = at.parentElement, level++) {
    const tables = [...at.querySelectorAll("table")];
    const before = tables[tables.findIndex((each) => each === table) - 1];
    if (before) return rowsOf(before).every(isHeader) ? rowsOf(before) : [];
  }
  return [];
}

interface Placed {
  cell: Element;
  column: number;
}

/** Gives the cells of each row their columns. A cell that spans rows stands in each. */
function place(rows: Element[], all: Element[] = rows): Placed[][] {
  const wanted = new Set(rows);
  let carried: (Placed & { left: number })[] = [];
  const placed: Placed[][] = [];
  for (const row of all) {
    const line: Placed[] = [...carried];
    const taken = carried;
    carried = carried.map((each) => ({ ...each, left: each.left - 1 })).filter((each) => each.left > 0);
    let column = 0;
    for (const cell of cellsOf(row)) {
      while (taken.some((each) => column >= each.column && column < each.column + spanOf(each.cell, "col"))) column++;
      if (cell.hasAttribute("aria-colindex")) column = numberIn(cell, "aria-colindex") - 1;
      line.push({ cell, column });
      if (spanOf(cell, "row") > 1) carried.push({ cell, column, left: spanOf(cell, "row") - 1 });
      column += spanOf(cell, "col");
    }
    if (wanted.has(row)) placed.push(line.filter((each) => each.column < MOST_COLUMNS && isLaidOut(each.cell)));
  }
  return placed;
}

function titleOf(cell: Element): string {
  const besideButtons = textIn(cell, (each) => each !== cell && each.matches(BUTTONS));
  const text = besideButtons || textIn(cell) || (cell.querySelector("input") ? "" : cell.textContent.trim() || altOf(cell));
  return squeeze(text.replace(/[▲▼△▽▴▾↑↓⇅↕]/g, ""));
}

/** The name of each column, by its index. Merged headers are joined from the top down. */
export function headersOf({ head }: Table): Record<string, string> {
  const titles = new Map<number, Set<string>>();
  const topFirst = head.toSorted((a, b) => numberIn(a, "aria-rowindex") - numberIn(b, "aria-rowindex"));
  const lines = place(topFirst);
  // A lone cell over all the others is the table's title.
  for (const { cell, column } of lines.filter((line) => line.length > 1 || lines.length === 1 || line[0]?.cell.hasAttribute("aria-colindex")).flat()) {
    const title = titleOf(cell);
    for (let at = column; at < Math.min(column + spanOf(cell, "col"), MOST_COLUMNS); at++) titles.set(at, (titles.get(at) ?? new Set<string>()).add(title));
  }
  return Object.fromEntries([...titles].map(([column, parts]) => [column, [...parts].filter(Boolean).join(" / ")]));
}

/** The cells of some of a table's rows. */
export function readTableRows({ body }: Table, rows: Element[]): Cell[][] {
  const spansRows = body[0]?.parentElement?.parentElement?.querySelector("[rowspan],[aria-rowspan]");
  return place(rows, spansRows ? body : rows).map((line) => line.map(({ cell, column }) => ({ path: String(column), ...contentOf(cell) })));
}

/** Whether a table holds data, and does not merely lay a page out. */
export function holdsRecords(table: Element, { head, body }: Table): boolean {
  return head.length ? true : body.length > 1 && !body.slice(0, 20).some((row) => row.querySelector(TABLES)) && !table.querySelector("h1,nav");
}
