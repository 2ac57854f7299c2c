// Whether a person can see an element, and so could use it.
import { closest, parentOf } from "../tree";
import { memo, once } from "./memo";
import { labelsOf, nameOf } from "./name";
import { isField, roleOf } from "./role";
import { attributesOf } from "./strings";
import { childrenOf, styleOf } from "./walk";

const farthestSideways = 5000;
const visibility = { opacityProperty: true, visibilityProperty: true };
const trapWords = /honey_?-?pot|\bbot[-_]?(field|trap)|leave (this )?(field |input )?(blank|empty)\W*$|do not fill (in |out )?this|if you are (a )?human,? (leave|ignore|do)/i;

/** A person can see it, if need be by scrolling. Honeypots and parked elements are not shown. */
export function isShown(element: Element): boolean {
  return isDrawn(element) && !isTrap(element);
}

/** It is shown, or is a control that the page dresses up as something else that is. */
export function isUsable(element: Element): boolean {
  return isShown(element) || standInOf(element) !== null;
}

/** What a person sees and presses in place of a control that is hidden, transparent or tiny. */
export function standInOf(element: Element): Element | null {
  const type = element instanceof HTMLInputElement ? element.type : "";
  if (type === "file") return labelsOf(element).find(isDrawn) ?? uploadAreaOf(element);
  if (type === "checkbox" || type === "radio") return isTrap(element) ? null : (labelsOf(element).find(isDrawn) ?? boxAround(element));
  // Choices, sliders and code entries are often laid, transparent, over a drawing of themselves.
  const overlaid = type === "range" || roleOf(element) === "combobox" || (type === "text" && element.ariaHasPopup === "listbox") || element.getAttribute("autocomplete") === "one-time-code" || isKeyCatcher(element);
  return replacementOf(element) ?? (overlaid && !isTrap(element) ? boxAround(element) : hostDrawnFor(element));
}

/** A web component may keep its text box transparent while its label rests there. */
function hostDrawnFor(element: Element): Element | null {
  const root = element.localName === "input" || element.localName === "textarea" ? element.getRootNode() : null;
  if (!(root instanceof ShadowRoot) || !root.delegatesFocus || !element.checkVisibility({ visibilityProperty: true })) return null;
  const isAlone = root.querySelectorAll("input, textarea, select").length === 1;
  return isAlone && !isTiny(element.getBoundingClientRect()) && !isTrap(element) && isDrawn(root.host) && isNear(element, root.host) ? root.host : null;
}

/** The box that is drawn for a control which is laid out inside it. */
function boxAround(element: Element): Element | null {
  if (!element.checkVisibility({ visibilityProperty: true }) || element.getAttribute("aria-hidden") === "true") return null;
  let box = closest(parentOf(element), (each) => !isTiny(each.getBoundingClientRect()));
  // A choice that takes no typing may keep its text box in a transparent holder.
  if (box && roleOf(element) === "combobox" && styleOf(box).opacity === "0" && styleOf(box).position === "absolute" && box.textContent === "") box = parentOf(box);
  return box && box !== document.body && isDrawn(box) && (isNear(element, box) || isKeyCatcher(element)) ? box : null;
}

/** Whether it only catches the keys for an editor that draws its own text. */
export function isKeyCatcher(element: Element): boolean {
  if ("editContext" in element && element.editContext) return true;
  if (element.localName !== "textarea" || !element.matches("[autocorrect=off],[wrap=off]") || element.hasAttribute("name")) return false;
  return styleOf(element).position === "absolute" && (!isDrawn(element) || styleOf(element).color === "rgba(0, 0, 0, 0)");
}

const takesFocus = "input:not([type=hidden]),textarea,button,iframe,[contenteditable],[tabindex],[role=combobox]";
const opensList = "[role=combobox],[role=listbox],[aria-haspopup],[aria-expanded]";

/** The widget that a script built for a native field, which it hid and keeps up to date. */
export function replacementOf(element: Element): Element | null {
  const isSelect = element.localName === "select";
  if (!isSelect && !element.matches("textarea,input:not([type]),input[type=text]")) return null;
  // The markup is asked first, since measuring thousands of fields is slow.
  const widget = widgetAround(element, isSelect);
  return widget && !isDrawn(element) && !isKeyCatcher(element) && !trapWords.test(attributesOf(element, ["name", "id", "class"])) ? widget : null;
}

function widgetAround(element: Element, isSelect: boolean): Element | null {
  const parent = parentOf(element);
  const around = isSelect ? [parent, parent && parentOf(parent)].find((each) => each?.matches(`${opensList},div[tabindex]`) && isSmall(each)) : undefined;
  if (around) return isDrawn(around) ? around : null;
  // A text box that was parked is a trap for robots, unless it has plainly been given a successor.
  const parts = isSelect ? takesFocus : element.localName === "textarea" ? "[contenteditable],iframe,textarea[autocorrect=off]" : "[contenteditable],[role=combobox]";
  const replaces = (each: Element | null): each is Element =>
    each !== null && !each.matches("label,input,select,textarea,form,fieldset") && !each.querySelector("label[for],[name]:is(input,select,textarea)") &&
    (each.matches(isSelect ? opensList : parts) || (each.localName !== "button" && each.querySelector(parts) !== null)) && isDrawn(each) && (!isSelect || isSmall(each));
  return [element.nextElementSibling, element.previousElementSibling].find(replaces) ?? null;
}

function isSmall(element: Element): boolean {
  return element.getBoundingClientRect().height < 200;
}

// A hidden file input is worked by a button or drop area around or beside it.
function uploadAreaOf(input: Element): Element | null {
  const area = parentOf(input);
  if (!area || !isDrawn(area)) return null;
  const beside = [input.nextElementSibling, input.previousElementSibling].find((each) => each && roleOf(each) === "button" && isDrawn(each));
  return beside ?? (area === document.body || area.localName === "form" ? null : area);
}

function isNear(element: Element, box: Element): boolean {
  const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
  const slack = 120;
  return inner.right > outer.left - slack && inner.left < outer.right + slack && inner.bottom > outer.top - slack && inner.top < outer.bottom + slack;
}

// A field that is kept from both the keyboard and assistive technology is meant for robots.
function isTrap(element: Element): boolean {
  if (element.localName !== "input" && element.localName !== "textarea" && element.localName !== "select") return false;
  if (!isField(element)) return false;
  const skipped = element.getAttribute("tabindex") === "-1";
  if (skipped && closest(element, (each) => each.getAttribute("aria-hidden") === "true")) return true;
  return trapWords.test(attributesOf(element, ["name", "id", "class"])) || (skipped && trapWords.test(nameOf(element)));
}

/** Its box is painted somewhere that a person can bring into view. */
export function isDrawn(element: Element): boolean {
  if (element === document.body || element === document.documentElement) return true;
  if (!element.checkVisibility(visibility)) return isDrawnWithoutBox(element);
  const box = element.getBoundingClientRect();
  if (isTiny(box)) return spills(element) && childrenOf(element).some(isDrawn);
  return !isClippedAway(element) && isReachable(element, box);
}

function isDrawnWithoutBox(element: Element): boolean {
  if (element instanceof HTMLOptionElement) {
    const select = element.closest("select");
    return select !== null && !element.hidden && isDrawn(select);
  }
  const parent = parentOf(element);
  return parent !== null && lendsItsPlace(element) && isDrawn(parent);
}

/** Whether it has display: contents. The parent is asked first, since a style is slow to get where nothing is laid out. */
const lendsItsPlace = memo((element: Element): boolean => {
  const parent = parentOf(element);
  return parent !== null && isLaidOut(parent) && styleOf(element).display === "contents";
});

/** A quick test that most of what is in closed menus fails. */
export const isLaidOut = (element: Element): boolean => element.checkVisibility() || lendsItsPlace(element);

function isTiny(box: DOMRect): boolean {
  return box.width <= 1 || box.height <= 1;
}

const spills = memo((element: Element) => styleOf(element).overflow === "visible");

const isClippedAway = memo((element: Element): boolean => {
  const { clip, clipPath } = styleOf(element);
  if (/^rect\((?:[01]px,? ?){4}\)$/.test(clip) || /^(inset\((50|100)%\)|circle\(0(px|%)?[ )])/.test(clipPath)) return true;
  const parent = parentOf(element);
  return parent !== null && isClippedAway(parent);
});

const positionOf = memo((element: Element) => styleOf(element).position);

/** The nearest ancestor whose overflow rule applies to an element; null is the viewport. */
const clipperOf = memo((element: Element): Element | null => {
  const holder = containingBlockOf(element);
  if (!holder || holder === document.documentElement) return null;
  // The body's overflow goes to the viewport, unless the root has its own.
  const propagated = holder === document.body && spills(document.documentElement);
  return spills(holder) || propagated || /^(inline|contents)$/.test(styleOf(holder).display) ? clipperOf(holder) : holder;
});

function containingBlockOf(element: Element): Element | null {
  const position = positionOf(element);
  if (position !== "absolute" && position !== "fixed") return parentOf(element);
  if (element.matches(":modal, :popover-open")) return null;
  return closest(parentOf(element), (each) => styleOf(each).transform !== "none" || (position === "absolute" && positionOf(each) !== "static"));
}

/** The outermost ancestor, or the element itself, that is fixed to the viewport. */
export const fixedLayerOf = memo((element: Element): Element | null => {
  const parent = parentOf(element);
  return (parent && fixedLayerOf(parent)) ?? (positionOf(element) === "fixed" ? element : null);
});

function isReachable(element: Element, box: DOMRect): boolean {
  const clipper = clipperOf(element);
  if (!clipper) return fixedLayerOf(element) ? overlaps(box, viewport()) : isOnPage(box);
  const frame = clipper.getBoundingClientRect();
  return !isTiny(frame) && overlaps(box, scrollArea(clipper, frame)) && isReachable(clipper, frame);
}

const viewport = once(() => new DOMRect(0, 0, innerWidth, innerHeight));

function isOnPage(box: DOMRect): boolean {
  // The common case needs no measuring of the page.
  if (box.top >= 0 && box.left >= 0 && box.left < viewport().width) return true;
  return overlaps(new DOMRect(box.x + scrollX, box.y + scrollY, box.width, box.height), pageArea());
}

const pageArea = once((): DOMRect => {
  const root = document.documentElement;
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? root;
  // Nobody scrolls many screens sideways to a field; it was parked there.
  const width = Math.min(Math.max(scrollWidth, innerWidth), farthestSideways + innerWidth);
  return new DOMRect(styleOf(root).direction === "rtl" ? innerWidth - width : 0, 0, width, Math.max(scrollHeight, innerHeight));
});

function scrollArea(clipper: Element, frame: DOMRect): DOMRect {
  const { overflowX, overflowY, direction, flexDirection } = styleOf(clipper);
  const scrolls = (overflow: string) => overflow === "auto" || overflow === "scroll";
  const area = DOMRect.fromRect(frame);
  if (scrolls(overflowX) || overflowX === "visible") {
    area.width = Math.max(clipper.scrollWidth, frame.width);
    area.x -= clipper.scrollLeft + (direction === "rtl" ? area.width - frame.width : 0);
  }
  // A wrapper as tall as the window that hides its overflow is a scroll lock.
  if (scrolls(overflowY) || overflowY === "visible" || frame.height >= innerHeight) {
    area.height = Math.max(clipper.scrollHeight, frame.height);
    area.y -= clipper.scrollTop + (flexDirection === "column-reverse" ? area.height - frame.height : 0);
  }
  return area;
}

function overlaps(a: DOMRect, b: DOMRect): boolean {
  return a.right > b.left && a.left < b.right && a.bottom > b.top && a.top < b.bottom;
}
