// Rows of one-character boxes, which take one code between them.
import { parentOf } from "../tree";
import { isDrawn } from "./shown";
import { elementsIn } from "./walk";

const fewestBoxes = 3;
const mostBoxes = 16;
const deepestWrapping = 4;

/** The row that the element is a box of, or null. */
export function codeBoxes(element: Element): HTMLInputElement[] | null {
  if (!isBox(element)) return null;
  let row: HTMLInputElement[] = [];
  let holder = parentOf(element);
  // The widest run wins: "123-456" is often drawn as two groups of three.
  for (let depth = 0; holder && depth < deepestWrapping; depth++, holder = parentOf(holder)) {
    const run = runAround(element, holder);
    if (run.length > mostBoxes) break;
    if (run.length > row.length && (row.length < fewestBoxes || run.every((box) => sameLine(box, element)))) row = run;
  }
  return row.length >= fewestBoxes ? row : null;
}

function runAround(box: HTMLInputElement, holder: Element): HTMLInputElement[] {
  const inputs = elementsIn(holder).filter((each) => each.localName === "input" && (each === box || isDrawn(each)));
  const at = inputs.indexOf(box);
  const start = inputs.findLastIndex((each, index) => index < at && !isBox(each)) + 1;
  const end = inputs.findIndex((each, index) => index > at && !isBox(each));
  return inputs.slice(start, end < 0 ? undefined : end).filter(isBox);
}

function sameLine(a: Element, b: Element): boolean {
  return Math.abs(a.getBoundingClientRect().top - b.getBoundingClientRect().top) < 8;
}

function isBox(element: Element): element is HTMLInputElement {
  if (!(element instanceof HTMLInputElement) || !/^(text|tel|number|password)$/.test(element.type)) return false;
  if (element.maxLength === 1) return true;
  // Some rows leave the length open so that a whole code can be pasted into any box.
  const label = element.getAttribute("aria-label") ?? "";
  const numbered = /\b(digit|character) \d/i.test(label) || element.autocomplete === "one-time-code";
  return numbered && element.getBoundingClientRect().width < 80;
}
