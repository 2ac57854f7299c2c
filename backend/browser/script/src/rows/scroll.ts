// Lists that draw only the rows in view, or load more as they are scrolled.
import { afterFrame } from "../act/timers";
import { closest, parentOf } from "../tree";
import { type Handle, listAt } from "./list";

const page = () => document.scrollingElement ?? document.documentElement;

export function scrollerOf(inside: Element, way: "x" | "y" = "y"): Element {
  const scrolls = (each: Element) => {
    const { overflowX, overflowY } = getComputedStyle(each);
    const [overflow, room] = way === "x" ? [overflowX, each.scrollWidth - each.clientWidth] : [overflowY, each.scrollHeight - each.clientHeight];
    return room > 2 && (overflow === "auto" || overflow === "scroll") && each !== document.documentElement;
  };
  return closest(parentOf(inside), scrolls) ?? page();
}

function viewOf(scroller: Element): { top: number; bottom: number } {
  const top = scroller === page() ? 0 : scroller.getBoundingClientRect().top;
  return { top, bottom: top + scroller.clientHeight };
}

/** The boxes of the highest and the lowest row. Only a short list can be one that reuses its rows out of order. */
function endsOf(rows: Element[]): [DOMRect, DOMRect] | undefined {
  const boxes = (rows.length > 300 ? [rows[0], rows.at(-1)] : rows).flatMap((row) => row?.getBoundingClientRect() ?? []).sort((a, b) => a.top - b.top);
  const [first, last] = [boxes[0], boxes.at(-1)];
  return first && last ? [first, last] : undefined;
}

/** Whether the list keeps empty room, out of view, for rows above or below those that it has drawn. */
export function undrawnRows(rows: Element[]): { above: boolean; below: boolean } {
  const undrawn = { above: false, below: false };
  const ends = endsOf(rows);
  const [firstRow, lastRow] = [rows[0], rows.at(-1)];
  if (!ends || !firstRow || !lastRow) return undrawn;
  const scroller = scrollerOf(lastRow);
  const view = viewOf(scroller);
  const oneRow = 0.9 * Math.max(Math.min(ends[0].height, ends[1].height), 16);
  const roomAround = (row: Element, side: "previousElementSibling" | "nextElementSibling") => {
    let room = row;
    for (let parent; room !== scroller && (parent = parentOf(room)) && parent !== document.body; room = parent) {
      let beside = room[side];
      while (beside && (!beside.textContent.trim() || beside.querySelector("th,[role=row]"))) beside = beside[side];
      if (beside) break;
    }
    const top = room === scroller ? view.top - scroller.scrollTop : room.getBoundingClientRect().top;
    return { top, bottom: top + (room === scroller ? scroller.scrollHeight : room.getBoundingClientRect().height) };
  };
  const { top } = roomAround(firstRow, "previousElementSibling");
  const { bottom } = roomAround(lastRow, "nextElementSibling");
  return { above: top < view.top && ends[0].top - top > oneRow, below: bottom > view.bottom + 1 && bottom - ends[1].bottom > oneRow };
}

/** Scrolls to the list's start, on to its last drawn row, or to its end, and says whether anything moved. */
export async function scrollRows({ handle, to }: { handle: Handle; to: "start" | "on" | "end" }): Promise<boolean> {
  const rows = listAt(handle)?.rows ?? [];
  const [row, ends] = [rows.at(-1), endsOf(rows)];
  if (!row || !ends) return false;
  const scroller = scrollerOf(row);
  const [from, view] = [scroller.scrollTop, viewOf(scroller)];
  const move = async (top: number) => {
    scroller.scrollTo({ top, behavior: "instant" });
    await afterFrame();
  };
  if (to === "start") await move(0);
  // The last row stays in view, so that none can be passed over.
  else if (to === "on") await move(from + Math.max(ends[1].top - view.top - ends[1].height, scroller.clientHeight / 2));
  else {
    // What loads more is just under the last row or at the very end, and a tall footer keeps the two apart.
    await move(from + ends[1].bottom - view.bottom + scroller.clientHeight / 2);
    await move(scroller.scrollHeight);
  }
  return scroller.scrollTop !== from;
}
