// A list that gets more rows, or draws other ones, as it is scrolled.
import { afterFrame } from "../act/timers";
import { styleOf } from "../see/walk";
import { closest, elementAt } from "../tree";
import { lineage, rectOf } from "../widget/parts";

const FEWEST_ROWS = 6;
const SPOTS = [0.5, 0.3, 0.7, 0.12, 0.88].flatMap((x) => [0.5, 0.75, 0.25].map((y) => ({ x, y })));

let scrolled: { scroller: Element; list: Element; from: number } | undefined;

function holdsRows(element: Element): boolean {
  const rows = element.children;
  const middle = rows[rows.length >> 1];
  return rows.length >= FEWEST_ROWS && middle?.localName === middle?.nextElementSibling?.localName && !middle?.querySelector("label,input[type=text]");
}

function scrollerOf(list: Element): Element | null {
  const overflows = (each: Element) => each.scrollHeight > each.clientHeight + 8;
  const pane = closest(list, (each) => each !== document.documentElement && overflows(each) && /auto|scroll/.test(styleOf(each).overflowY));
  const page = document.scrollingElement;
  return pane ?? (page && overflows(page) ? page : null);
}

function findList(): typeof scrolled {
  // Scrolling would shut an open menu.
  if (document.querySelector("[aria-haspopup][aria-expanded=true]")) return undefined;
  const lists = SPOTS.flatMap(({ x, y }) => {
    const hit = elementAt(innerWidth * x, innerHeight * y);
    return (hit && lineage(hit, 10).find(holdsRows)) ?? [];
  });
  for (const list of lists) {
    const scroller = scrollerOf(list);
    if (scroller) return { scroller, list, from: scroller.scrollTop };
  }
  return undefined;
}

/** Scrolls the list in sight onwards, and says whether it moved. */
export async function scrollList({ first }: { first: boolean }): Promise<boolean> {
  if (first || !scrolled?.list.isConnected) scrolled = findList();
  if (!scrolled) return false;
  const { scroller, list } = scrolled;
  const before = scroller.scrollTop;
  const bottom = scroller === document.scrollingElement ? innerHeight : rectOf(scroller).bottom;
  // No drawn row is skipped: the next view begins at most at the last of them.
  const drawnBelow = Math.max(...[...list.children].slice(-40).map((row) => (row.textContent.trim() ? rectOf(row).bottom : 0))) - bottom;
  scroller.scrollTo({ top: before + Math.max(drawnBelow, 0) + scroller.clientHeight * 0.6, behavior: "instant" });
  if (scroller.scrollTop === before) return false;
  await afterFrame();
  await afterFrame();
  return true;
}

export function scrollListBack(): void {
  scrolled?.scroller.scrollTo({ top: scrolled.from, behavior: "instant" });
  scrolled = undefined;
}
