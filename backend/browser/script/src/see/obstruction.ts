// Dialogs, banners and overlays that are in a person's way.
import { closest, contains } from "../tree";
import { closerWords, consentWords, cross, spelling } from "../words";
import { rawTextOf } from "./context";
import { controls, plainButtons, usable } from "./controls";
import { once } from "./memo";
import { activeModal, dialogSelector, isBehindModal } from "./modal";
import { roleOf } from "./role";
import { isDrawn, isLaidOut } from "./shown";
import { attributesOf } from "./strings";
import { lineOf } from "./text";
import { elementsIn, queryAll, styleOf } from "./walk";

const boxes = /^(div|section|aside|form|footer|header|article|iframe|p|span)$|-/;
const noticeMarks = /cookie|consent|gdpr|popup|pop-up|modal|overlay|interstitial|paywall|dismissible|announcement|promo-?(bar|banner)/i;
const chrome = "nav, main, [role=navigation], [role=main], [role=toolbar], [role=listbox], [role=menu]";

/** What is in the way now, the modal first; none holds another. */
export const obstructions = once((): Element[] => {
  const modal = activeModal();
  const dialogs = queryAll(`${dialogSelector}, :popover-open:not([role=listbox], [role=menu], [role=tooltip])`).filter(isDrawn);
  const found = [...new Set([...(modal ? [modal] : []), ...dialogs])];
  for (const element of elementsIn(document)) {
    if (!boxes.test(element.localName) || !isLaidOut(element) || !isNotice(element)) continue;
    if (!found.some((each) => contains(each, element) || contains(element, each))) found.push(element);
  }
  if (!found.length && isFramedNotice()) return [document.body];
  return found.filter((each) => each === modal || !found.some((other) => other !== each && contains(other, each) && !isBehindModal(other)));
});

function isNotice(element: Element): boolean {
  const { position } = styleOf(element);
  const floats = position === "fixed" || position === "sticky";
  const marked = noticeMarks.test(attributesOf(element, ["id", "class", "aria-label", "title"])) || roleOf(element) === "alert";
  if (!floats && !marked && position !== "absolute") return false;
  const text = rawTextOf(element);
  if (text.length > 20_000 || !isDrawn(element) || element.matches(chrome) || element.querySelector("main, [role=main]")) return false;
  if (element.localName === "iframe" || (!text && element.querySelector("iframe"))) return floats && (marked || isLarge(element));
  if (!floats && !marked) return isLarge(element) && Number(styleOf(element).zIndex) > 0 && hasCloser(element);
  const pressable = pressablesIn(element);
  if (!pressable.length) return false;
  if (hasCloser(element)) return true;
  if (consentWords.test(text) && !element.querySelector("nav")) return floats || (text.length < 1500 && pressable.some((each) => roleOf(each) === "button"));
  return floats && (marked || saysMoreThanItsButtons(element, pressable));
}

/** The controls of an obstruction, those without a role too. */
export function pressablesIn(obstruction: Element): Element[] {
  const inside = elementsIn(obstruction);
  const known = controls(obstruction);
  const crosses = inside.filter((each) => isCross(each) && !closest(each, (above) => known.includes(above)));
  const plain = plainButtons(inside);
  return [...known, ...[...plain, ...crosses.filter((each) => !plain.some((button) => button.contains(each)))].filter(usable)];
}

function isCross(element: Element): boolean {
  const text = element.firstElementChild ? null : rawTextOf(element);
  return text !== null && (text ? cross.test(text) : /(^|[\s_-])close($|[\s_-])/.test(element.getAttribute("class") ?? ""));
}

function hasCloser(element: Element): boolean {
  const closes = (label: string) => cross.test(label) || closerWords.test(spelling(label.slice(0, 40)));
  return pressablesIn(element).some((each) => closes(each.getAttribute("aria-label") ?? rawTextOf(each)));
}

// A site's own header, side bar or floating button is mostly controls; a notice has a message.
function saysMoreThanItsButtons(element: Element, pressable: Element[]): boolean {
  if (roleOf(element) === "banner" || element.querySelector(`${chrome}, h1`) || styleOf(element).position === "sticky") return false;
  const own = pressable.reduce((length, each) => length + lineOf(each).length, 0);
  return pressable.length <= 6 && lineOf(element).length - own > 12;
}

function isLarge(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width * height > 0.08 * innerWidth * innerHeight;
}

// Consent managers often draw their notice as the whole of a frame.
function isFramedNotice(): boolean {
  const body = document.querySelector("body");
  return window !== top && body !== null && consentWords.test(lineOf(body).slice(0, 1500)) && controls().length <= 12;
}
