// What one cell of a table, or one piece of a card, holds.
import { readingOf } from "../act/read";
import { isField } from "../see/role";
import { isLaidOut } from "../see/shown";
import { isSensitive } from "../see/state";
import { squeeze } from "../see/strings";
import { textWithout } from "../see/text";

/** rows.Cell, which documents each field. */
export interface Cell {
  path: string;
  text: string;
  href?: string;
  label?: string;
  lead?: string;
  icon?: string;
  kind?: "heading" | "action" | "image" | "check" | "time";
  inner?: boolean;
}

export type Content = Omit<Cell, "path">;

export const BUTTONS = "button,[role=button],input[type=submit],input[type=button],summary";
const FAR = 5000;
const FIELDS = "input:not([type=hidden]),select,textarea,[contenteditable],[role=checkbox],[role=switch]";

/** A row that holds nothing, as one does that stands in for a row still loading. */
export const isBlank = (row: Element) => !row.textContent.trim() && !row.querySelector("input:not([type=checkbox]),select,textarea,img") && !row.shadowRoot;

export function addressOf(link: Element | null | undefined, attribute = "href"): string | undefined {
  const written = link?.getAttribute(attribute);
  if (!written || written === "#" || !URL.canParse(written, document.baseURI)) return undefined;
  const { href, protocol } = new URL(written, document.baseURI);
  return /^(javascript|data|blob):$/.test(protocol) ? undefined : href;
}

export function valueOf(field: Element): Content {
  if (isSensitive(field)) return { text: "" };
  const { kind, text, checked, items } = readingOf(field);
  return kind === "checkbox" || kind === "radio" ? { text: String(checked), kind: "check" } : { text: text || items.join(", ") };
}

/** The whole of a text that the page cut short, if a tooltip has it. */
export function uncut(text: string, element: Element): string {
  const start = /^(.{3,}?) ?(…|\.\.\.)$/s.exec(text)?.[1];
  if (!start) return text;
  const titled = [element.closest("[title]"), ...element.querySelectorAll("[title]")];
  return titled.map((each) => squeeze(each?.getAttribute("title") ?? "")).find((title) => title.startsWith(start)) ?? text;
}

/** What an element with no text stands for, such as a tick or a rating. */
export function altOf(element: Element): string {
  const named = element.matches("[aria-label]") ? element : element.querySelector("img[alt],[aria-label],[title],svg>title");
  return squeeze(named ? (named.getAttribute("alt") ?? named.getAttribute("aria-label") ?? named.getAttribute("title") ?? named.textContent) : "");
}

/** The classes of the icon in an element, which may be all that says what it means. */
export function iconIn(element: Element): string | undefined {
  const icon = element.querySelector(":scope>svg,:scope>i,:scope>*>svg,:scope>*>i");
  return icon && !icon.textContent.trim() ? (icon.getAttribute("data-icon") ?? icon.getAttribute("class") ?? undefined) : undefined;
}

export const textIn = (element: Element, omit: (element: Element) => boolean = () => false) => textWithout(element, omit).replaceAll("\t", " ");

export function contentOf(cell: Element): Content {
  // Most cells of a long table are plain text.
  if (!cell.firstElementChild && !cell.shadowRoot) return { text: isField(cell) ? valueOf(cell).text : uncut(textIn(cell), cell) };
  const values = [...cell.querySelectorAll(FIELDS)].filter((each) => isField(each) && isLaidOut(each)).map(valueOf);
  const typed = values.filter((each) => each.kind !== "check" && each.text).map((each) => each.text);
  // A row's actions may wait far to the left until the pointer comes.
  const parked = cell.getBoundingClientRect().left - FAR;
  const shown = uncut(textIn(cell, (each) => each !== cell && (each.matches(BUTTONS) || (each.firstElementChild !== null && each.getBoundingClientRect().right < parked && each.checkVisibility()))), cell);
  const links = [...cell.querySelectorAll("a[href]")].filter(isLaidOut);
  const href = addressOf(links.find((each) => each.textContent.trim()) ?? links[0]);
  const text = [...typed.filter((value) => !shown.includes(value)), shown].filter(Boolean).join(" ");
  if (text) return { text, href };
  if (values[0]) return values[0];
  if (cell.querySelector(BUTTONS)) return { text: textIn(cell), href, kind: "action" };
  const picture = cell.querySelector("img");
  return picture ? { text: altOf(cell), href: href ?? addressOf(picture, "src"), kind: "image" } : { text: altOf(cell), href, icon: iconIn(cell) };
}
