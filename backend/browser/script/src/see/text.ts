// The text that a person can read.
import { childNodesOf } from "../tree";
import { memo } from "./memo";
import { isEditor, isWritten } from "./role";
import { isDrawn } from "./shown";
import { squeeze } from "./strings";
import { styleOf } from "./walk";

const unread = new Set(["script", "style", "noscript", "template", "textarea", "select", "iframe", "object", "canvas", "video", "audio", "title", "desc"]);
// Stand for white space that must outlive the collapsing of the markup's own.
const keptSpace = "\u0001";
const keptTab = "\u0002";
const openingLength = 400;

/** Like innerText, through shadow roots, without what is transparent or parked, and never a control's value. */
export function visibleText(element: Element): string {
  return textWithout(element, () => false);
}

/** Visible text, leaving out some elements. Reading stops once it has more than `room` characters. */
export function textWithout(element: Element, omit: (element: Element) => boolean, room = Infinity): string {
  if (isWritten(element) || (!element.checkVisibility({ opacityProperty: true }) && !isDrawn(element))) return "";
  const reading: Reading = { parts: [], omit, room };
  read(element, reading);
  return reading.parts
    .join("")
    .replace(/ +/g, " ")
    .replace(/[ \t]*\n\s*/g, "\n")
    .replace(/ ?\t ?/g, "\t")
    .trim()
    .replaceAll(keptSpace, " ")
    .replaceAll(keptTab, "\t");
}

/** Visible text, read once in a look. */
export const shownTextOf = memo(visibleText);

/** Visible text on one line. */
export const lineOf = memo((element: Element): string => squeeze(shownTextOf(element)));

/** The start of lineOf, for a neighbour that may be a whole menu or article. */
export const openingOf = memo((element: Element): string => squeeze(textWithout(element, () => false, openingLength)));

interface Reading {
  parts: string[];
  omit: (element: Element) => boolean;
  room: number;
}

function read(element: Element, reading: Reading): void {
  const { parts, omit } = reading;
  const tag = element.localName;
  if (unread.has(tag) || isEditor(element) || element.getAttribute("role") === "textbox" || omit(element)) return;
  const style = styleOf(element);
  const { display } = style;
  if (display === "none" || isConcealed(element, style)) return;
  const gap = tag === "br" ? "\n" : gapAround(display);
  parts.push(gap === "\t" ? "" : gap);
  if (element instanceof HTMLInputElement) {
    if (/^(submit|button|reset)$/.test(element.type) && style.visibility === "visible") parts.push(element.value);
  } else {
    const folded = element instanceof HTMLDetailsElement && !element.open;
    for (const child of childNodesOf(element)) {
      if (reading.room < 0) break;
      if (child instanceof Element) {
        if (!folded || child.localName === "summary") read(child, reading);
      } else if (child instanceof Text && !folded) {
        const text = drawnText(child.data, style);
        parts.push(text);
        reading.room -= text.trim().length;
      }
    }
  }
  parts.push(gap);
}

function isConcealed(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.opacity === "0" || style.contentVisibility === "hidden") return true;
  const { position } = style;
  const mayBeParked = position === "absolute" || position === "fixed" || style.overflow !== "visible";
  return mayBeParked && style.visibility === "visible" && !isDrawn(element);
}

function gapAround(display: string): string {
  if (display === "table-cell") return "\t";
  return display.startsWith("inline") || display === "contents" || display.startsWith("ruby") ? "" : "\n";
}

function drawnText(data: string, style: CSSStyleDeclaration): string {
  if (!data.trim()) return data && (data.includes("\n") && style.whiteSpace.startsWith("pre") ? "\n" : " ");
  if (style.visibility !== "visible" || style.fontSize === "0px") return "";
  const text = transformed(data, style.textTransform);
  const { whiteSpace } = style;
  if (whiteSpace === "normal" || whiteSpace === "nowrap") return text.replace(/\s+/g, " ");
  return whiteSpace === "pre-line" ? text : text.replaceAll(" ", keptSpace).replaceAll("\t", keptTab);
}

function transformed(text: string, transform: string): string {
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  return transform === "capitalize" ? text.replace(/(?<=^|\s)\p{L}/gu, (letter) => letter.toUpperCase()) : text;
}
