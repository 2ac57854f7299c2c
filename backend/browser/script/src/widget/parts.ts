// The parts of the widget around an element, told by how they are drawn.
import { isTextField, kindOf } from "../act/kind";
import { memo } from "../see/memo";
import { isRealLink } from "../see/role";
import { isDrawn, isShown, replacementOf } from "../see/shown";
import { isReadOnly } from "../see/state";
import { styleOf } from "../see/walk";
import { closest, contains, descendants, parentOf } from "../tree";

export interface Parts {
  /** What a person takes for the control. */
  box: Element;
  /** The box with what is drawn beside it for it alone, such as a list of what is chosen. */
  area: Element;
  /** The hidden native field that the widget keeps up to date. */
  backing?: Element;
}

export const FIELDS = "input:not([type=hidden]),select,textarea,[role=combobox],[contenteditable]:not([contenteditable=false])";
export const OPENERS = "[role=combobox],[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded]";
const TRANSPARENT = "rgba(0, 0, 0, 0)";

export const rectOf = (element: Element) => element.getBoundingClientRect();

export const floats = (element: Element) => /^(absolute|fixed)$/.test(styleOf(element).position);

/** The element and its nearest ancestors below the body. */
export function lineage(element: Element, count: number): Element[] {
  const line: Element[] = [];
  for (let at: Element | null = element; at && at !== document.body && line.length < count; at = parentOf(at)) line.push(at);
  return line;
}

export function hasOutline(element: Element): boolean {
  const { borderBottomWidth, borderBottomColor, boxShadow } = styleOf(element);
  return (parseFloat(borderBottomWidth) > 0 && borderBottomColor !== TRANSPARENT) || boxShadow !== "none";
}

export const hasFill = (element: Element) => styleOf(element).backgroundColor !== TRANSPARENT;

/** Whether it is laid out, and so can take the focus, although it may be transparent or tiny. */
const isUnhidden = (element: Element) => element.checkVisibility({ visibilityProperty: true });

export const isTypable = (element: Element) => kindOf(element) === "text" && isUnhidden(element) && element.ariaHidden !== "true" && !isReadOnly(element);

/** Whether it is, or is beside, a list of rows that is not drawn now. */
export function holdsClosedList(element: Element): boolean {
  const isRows = (each: Element) => [...each.children].filter((row) => row.textContent.trim()).length > 1 && !each.matches("select,svg");
  const isClosed = (each: Element) => !isDrawn(each) && (isRows(each) || descendants(each, isRows).length > 0);
  const next = element.nextElementSibling;
  return (next !== null && floats(next) && isClosed(next)) || [...element.children].some(isClosed);
}

const fieldsIn = memo((holder: Element) => [...holder.querySelectorAll(FIELDS)].filter((each) => each.ariaHidden !== "true" && isShown(each)));

/** A bare text box is framed by an ancestor, which holds its chips and icons too. */
function frameOf(field: Element): Element {
  const limit = Math.max(rectOf(field).height, 24) * 4 + 40;
  // The two ends of a range share a frame.
  const line = lineage(field, 5).filter((each) => rectOf(each).height <= limit && fieldsIn(each).filter((other) => !contains(other, field)).length < 2);
  const sizeable = line.filter((each) => rectOf(each).width > 24 && rectOf(each).height > 8 && isDrawn(each));
  const isFramed = (each: Element) => hasOutline(each) || [...each.children].some((child) => floats(child) && rectOf(child).width >= rectOf(each).width - 2 && !child.contains(field));
  return sizeable.find(isFramed) ?? sizeable.find(hasFill) ?? sizeable[0] ?? field;
}

function boxOf(element: Element): Element {
  const replacement = replacementOf(element);
  if (replacement) return replacement;
  if (kindOf(element) === "text") return frameOf(element);
  if (element.matches(OPENERS)) return isDrawn(element) ? element : frameOf(element);
  return lineage(element, 3).find((each) => rectOf(each).height < 100 && (each.matches(OPENERS) || holdsClosedList(each))) ?? element;
}

function areaOf(box: Element): Element {
  let area = box;
  for (const parent of lineage(box, 6).slice(1)) {
    const isRival = (each: Element) => !contains(area, each) && !contains(each, box);
    const isTwin = (each: Element) => each !== area && each.className === area.className && each.localName === area.localName && each.querySelector("input,button,[tabindex]");
    if (parent.localName === "form" || rectOf(parent).height > rectOf(box).height + 160 || fieldsIn(parent).some(isRival) || [...parent.children].some(isTwin)) break;
    area = parent;
  }
  return area;
}

function backingOf(element: Element, box: Element): Element | undefined {
  const near = lineage(box, 4).filter((each) => rectOf(each).height < 400).flatMap((each) => [each.previousElementSibling, each.nextElementSibling, ...each.querySelectorAll(":scope > select, :scope > * > select")]);
  return [element, ...near].filter((each) => each !== null).find((each) => {
    const replacement = replacementOf(each);
    return replacement !== null && contains(replacement, box);
  });
}

const known = new WeakMap<Element, Parts>();

/** Measures the widget anew. Its parts then stand while chips and popups change its size. */
export function measureParts(element: Element): Parts {
  const own = boxOf(element);
  const backing = backingOf(element, own);
  const box = (backing && replacementOf(backing)) ?? own;
  const parts = { box, area: areaOf(box), backing };
  known.set(element, parts);
  return parts;
}

export function partsOf(element: Element): Parts {
  const parts = known.get(element);
  return parts?.box.isConnected && parts.area.isConnected ? parts : measureParts(element);
}

/** The text box that the widget is typed into, if it has one. */
export function inputOf(element: Element): Element | undefined {
  const { box, backing } = partsOf(element);
  if (element !== backing && kindOf(element) === "text") return isTypable(element) ? element : undefined;
  return descendants(box, (each) => each !== backing && isTypable(each))[0];
}

export const valueOf = (element: Element) => (isTextField(element) ? element.value : "");

/** Whether a press on it would leave the page or send a form, which no part of a field does. */
export function leadsAway(element: Element): boolean {
  const pressed = closest(element, (each) => each.matches("a[href],button,input"));
  if (pressed instanceof HTMLAnchorElement) return isRealLink(pressed);
  return (pressed instanceof HTMLButtonElement || pressed instanceof HTMLInputElement) && pressed.form !== null && /^(submit|image|reset)$/.test(pressed.type);
}
