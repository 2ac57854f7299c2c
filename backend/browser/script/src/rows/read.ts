// Reading a list's rows.
import { afterFrame } from "../act/timers";
import { refOf } from "../refs";
import { piecesOf } from "./cards";
import { type Cell, isBlank } from "./cell";
import { type Handle, type List, listAt } from "./list";
import { scrollerOf, undrawnRows } from "./scroll";
import { cellsOf, headersOf, readTableRows } from "./table";

/** rows.Row, which documents each field. */
interface Row {
  ref: number;
  id?: string;
  index?: number;
  top: number;
  cells: Cell[];
}

function attributeOf(row: Element, names: string[]): string | undefined {
  return names.map((name) => row.getAttribute(name)).find((value) => value) ?? undefined;
}

function indexOf(row: Element): number | undefined {
  const index = Number(attributeOf(row, ["aria-rowindex", "aria-posinset", "data-index", "data-row-index", "data-item-index"]));
  return Number.isInteger(index) ? index : undefined;
}

const traceOf = (row: Element | undefined) => (row ? `${row.textContent}${row.querySelector("a")?.href ?? ""}${row.querySelector<HTMLInputElement>("input[type=text],input:not([type])")?.value ?? ""}` : "");

function digestOf(rows: Element[]): number {
  let digest = 0;
  // Rows come and go at a list's ends.
  for (const row of rows.length > 200 ? [...rows.slice(0, 100), ...rows.slice(-100)] : rows) {
    const trace = traceOf(row);
    for (let at = 0; at < trace.length; at++) digest = (Math.imul(digest, 31) + trace.charCodeAt(at)) | 0;
  }
  return digest;
}

/** A cheap look, to tell when the list has changed. It holds none of the list's text. */
export function peekRows({ handle }: { handle: Handle }) {
  const list = listAt(handle);
  if (!list) return { gone: true };
  const filled = list.rows.filter((row) => !isBlank(row));
  const last = list.rows.at(-1);
  const busy = list.holder.closest("[aria-busy=true]") !== null || (last !== undefined && isBlank(last));
  return { count: filled.length, digest: digestOf(filled), first: digestOf(filled.slice(0, 1)), busy, ...undrawnRows(list.rows) };
}

function rowsFrom(list: List, from: number, most: number): Row[] {
  const rows = list.rows.filter((row) => !isBlank(row)).slice(from, from + most);
  const { table, pattern } = list;
  const cells = table ? readTableRows(table, rows) : rows.map((row) => (pattern ? piecesOf(row, pattern) : []));
  const scroller = rows[0] && scrollerOf(rows[0]);
  const origin = scroller ? (scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top) - scroller.scrollTop : 0;
  return rows.map((row, at) => ({
    ref: refOf(row),
    id: attributeOf(row, ["data-id", "row-id", "data-row-key", "data-key"]),
    index: indexOf(row),
    top: Math.round(row.getBoundingClientRect().top - origin),
    cells: cells[at] ?? [],
  }));
}

/** Waits until a grid has drawn the cells in view, which a busy one does a few at a time. */
async function awaitCells(handle: Handle): Promise<void> {
  const [mostFrames, patience] = [120, 10];
  let last = "";
  for (let frame = 0, unchanged = 0; frame < mostFrames; frame++) {
    await afterFrame();
    const columns = new Map<unknown, number[]>();
    for (const row of listAt(handle)?.rows ?? []) {
      const key = indexOf(row) ?? row;
      columns.set(key, [...(columns.get(key) ?? []), ...cellsOf(row).map((cell) => Number(cell.ariaColIndex))]);
    }
    const drawn = [...columns.values()].map((indexes) => indexes.sort((a, b) => a - b).join());
    const now = drawn.join(";");
    unchanged = now === last ? unchanged + 1 : 0;
    last = now;
    // Rows may differ for good, as a group's title does.
    if (unchanged >= (new Set(drawn).size === 1 ? 2 : patience)) return;
  }
}

/** Up to `most` rows from the one at `from`. A grid's row may come in several parts, each with its index. */
export async function readRows({ handle, from, most }: { handle: Handle; from: number; most: number }) {
  const reading = { headers: {} as Record<string, string>, rows: [] as Row[] };
  const look = () => {
    const list = listAt(handle);
    if (list?.table) Object.assign(reading.headers, headersOf(list.table));
    if (list) reading.rows = reading.rows.concat(rowsFrom(list, from, most));
    return list;
  };
  const list = look();
  const widest = list?.rows.slice(0, 60).map(cellsOf).sort((a, b) => b.length - a.length)[0] ?? [];
  const cell = widest[widest.length >> 1];
  // A wide grid draws only the columns in view.
  if (!list || !cell?.hasAttribute("aria-colindex") || Number(list.holder.getAttribute("aria-colcount")) <= Object.keys(reading.headers).length) return reading;
  const scroller = scrollerOf(cell, "x");
  const began = scroller.scrollLeft;
  const move = async (left: number) => {
    scroller.scrollTo({ left, behavior: "instant" });
    await awaitCells(handle);
  };
  const stride = Math.max(scroller.clientWidth * 0.7, 100);
  for (let left = 0; left < scroller.scrollWidth - scroller.clientWidth + stride; left += stride) {
    await move(left);
    look();
  }
  await move(began);
  return { ...reading, swept: true };
}
