// Elements that an agent was given a short ref to.
import { liveElement, refOf, unusedNumber } from "./refs";
import { closest } from "./tree";

/** An element as it was when it was shown. Apps reuse one element for another row or another page. */
interface Pin {
  ref: number;
  address: string;
  rowTexts: string[];
}

const MOST_PINS = 50_000;
const ROW_TEXTS = 3;
const pins = new Map<string, Pin>();
const latest = new WeakMap<Element, string>();

const rowOf = (element: Element) => closest(element, (each) => each.matches("tr,li,article,[role=row],[role=listitem],[role=option]"));

function rowTextsOf(element: Element): string[] {
  const row = rowOf(element);
  if (!row) return [];
  const texts: string[] = [];
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && texts.length < ROW_TEXTS; node = walker.nextNode()) {
    const text = node.nodeValue?.trim();
    // A control's own words, such as Follow and Unfollow, change while it stays the same control.
    if (text && (row === element || !element.contains(node))) texts.push(text);
  }
  return texts;
}

/** The pinned element, while it is in the document and still stands for what it did. */
export function pinnedElement(id: string): Element | undefined {
  const pin = pins.get(id);
  const element = pin?.address === location.href ? liveElement(pin.ref) : undefined;
  if (!pin || !element) return undefined;
  const now = rowTextsOf(element);
  return pin.rowTexts.every((text, index) => text === now[index]) ? element : undefined;
}

/** An id that pinnedElement turns back into this element, and never into another. */
export function pinOf(element: Element): string {
  const known = latest.get(element);
  if (known && pinnedElement(known)) return known;
  if (pins.size >= MOST_PINS) pins.clear();
  const id = String(unusedNumber());
  pins.set(id, { ref: refOf(element), address: location.href, rowTexts: rowTextsOf(element) });
  latest.set(element, id);
  return id;
}

export function pin({ ref }: { ref: number }): string {
  const element = liveElement(ref);
  return element ? pinOf(element) : "";
}
