// The popup of a widget: what ARIA says it controls, or else what has appeared beside it.
import { aimAt } from "../act/reach";
import { elementOf, refOf } from "../refs";
import { isDrawn } from "../see/shown";
import { referencedBy, styleOf } from "../see/walk";
import { childNodesOf, closest, contains, elementAt, focusedElement, parentOf } from "../tree";
import { chipsOf } from "./chips";
import { floats, lineage, OPENERS, partsOf, rectOf } from "./parts";

const FAR_PX = 1200;
const NEAR_PX = 60;
const LISTS = "[role=listbox],[role=menu],[role=tree],[role=grid],[role=option]";

/** What was drawn before the widget was touched. Parts far from it are not looked into. */
let watch: { drawn: WeakSet<Element>; far: WeakSet<Element>; expanded: boolean; floated: boolean } | undefined;

/** "through" is an element with no area of its own, whose children may still be drawn. */
export function presenceOf(element: Element): "drawn" | "through" | "absent" {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return styleOf(element).display === "contents" ? "through" : "absent";
  const { width, height, right, bottom } = rectOf(element);
  if (right + scrollX < -FAR_PX || bottom + scrollY < -5 * FAR_PX) return "absent";
  if (floats(element) && /^rect\((0px,? ?){4}\)$/.test(styleOf(element).clip)) return "absent";
  if (width > 1 && height > 1) return "drawn";
  return styleOf(element).overflow === "visible" ? "through" : "absent";
}

export const elementsUnder = (element: Element) => childNodesOf(element).filter((node) => node instanceof Element);

export function watchForPopup({ ref }: { ref: number }): void {
  const { top, bottom } = rectOf(partsOf(elementOf(ref)).box);
  const begun = { drawn: new WeakSet<Element>(), far: new WeakSet<Element>(), expanded: false, floated: false };
  const note = (element: Element): void => {
    const presence = presenceOf(element);
    if (presence === "absent") return;
    if (presence === "drawn") begun.drawn.add(element);
    const rect = rectOf(element);
    if (presence === "drawn" && (rect.top > bottom + FAR_PX || rect.bottom < top - FAR_PX)) begun.far.add(element);
    else elementsUnder(element).forEach(note);
  };
  elementsUnder(document.body).forEach(note);
  watch = begun;
}

/** The outermost elements that have appeared since the watch began. */
export function appeared(box: Element): Element[] {
  const found = new Set<Element>();
  const visit = (element: Element): void => {
    if (!watch || watch.far.has(element)) return;
    const presence = presenceOf(element);
    if (presence === "absent") watch.drawn.delete(element);
    else if (presence === "drawn" && !watch.drawn.has(element) && !contains(element, box)) found.add(element);
    else elementsUnder(element).forEach(visit);
  };
  elementsUnder(document.body).forEach(visit);
  return [...found];
}

/** The floating layer that a list is drawn in, which may hold a search box and further lists. */
function layerOf(list: Element, box: Element): Element | undefined {
  return lineage(list, 9).findLast((each) => floats(each) && !contains(each, box) && rectOf(each).height > 1 && (each === list || rectOf(each).height < innerHeight));
}

function isBeside(popup: Element, box: Element): boolean {
  const [a, b] = [rectOf(popup), rectOf(box)];
  const inside = a.top >= b.top - 8 && a.bottom <= b.bottom + 8 && a.left >= b.left - 8 && a.right <= b.right + 8;
  return !inside && a.top < b.bottom + NEAR_PX && a.bottom > b.top - NEAR_PX && a.left < b.right + NEAR_PX && a.right > b.left - NEAR_PX;
}

function unnamedPopup(box: Element): Element | undefined {
  const holdsList = (each: Element) => each.matches(LISTS) || each.querySelector(LISTS) !== null;
  const fresh = appeared(box).filter((each) => each.textContent.trim() || each.querySelector("input"));
  const hanging = elementsUnder(box).filter((each) => floats(each) && rectOf(each).top >= rectOf(box).bottom - 4 && each.childElementCount > 1 && isDrawn(each));
  const layers = [...fresh, ...hanging].flatMap((each) => layerOf(each, box) ?? []);
  // A list may also push the page down, but so do a chip and an error message.
  const inline = watch?.floated ? [] : fresh.map((each) => (each.matches("li,[role=option]") ? (parentOf(each) ?? each) : each))
    .filter((each) => holdsList(each) || (!contains(box, each) && (each.matches("ul,ol") || each.childElementCount > 1)));
  const size = (each: Element) => each.querySelectorAll("*").length + (holdsList(each) ? 1e6 : 0);
  const best = (all: Element[]) => all.filter((each) => isBeside(each, box) || holdsList(each)).sort((a, b) => size(b) - size(a))[0];
  const layer = best(layers);
  if (watch && layer && layer.querySelectorAll("*").length > 2) watch.floated = true;
  return layer ?? best(inline);
}

function ownersOf(element: Element): Element[] {
  const { box } = partsOf(element);
  // In the older pattern the wrapper has the role, and the input inside it does the typing.
  const wrapper = lineage(element, 4).filter((each) => each.role === "combobox");
  return [...new Set([element, ...wrapper, box, ...box.querySelectorAll(`${OPENERS},[aria-controls]`)])];
}

export function isExpanded(element: Element): boolean {
  return ownersOf(element).some((each) => each.ariaExpanded === "true");
}

export function popupOf(element: Element): Element | undefined {
  const { box } = partsOf(element);
  const owners = ownersOf(element);
  const expanded = isExpanded(element);
  // One that says it has closed may still be fading.
  if (watch?.expanded && !expanded) return undefined;
  if (watch) watch.expanded ||= expanded;
  const saysClosed = !expanded && owners.some((each) => each.ariaExpanded === "false");
  const named = saysClosed ? [] : owners.flatMap((each) => [...referencedBy(each, "aria-controls"), ...referencedBy(each, "aria-owns")]);
  const list = named.find((each) => isDrawn(each) && !contains(each, box));
  return list ? (layerOf(list, box) ?? list) : unnamedPopup(box);
}

/** Aims the next press at a bare spot of the widget, away from its chips and its clear button, and returns what to press. */
export function aimAtOpener({ ref }: { ref: number }): number {
  const element = elementOf(ref);
  const { box } = partsOf(element);
  if (element === box) return ref;
  const chips = chipsOf(element).map(({ chip }) => chip);
  const isBare = (hit: Element | null) => contains(box, hit) && !chips.some((chip) => contains(chip, hit)) &&
    !closest(hit, (each) => each !== box && contains(box, each) && each.matches("button,svg,[role=button]") && rectOf(each).width < 48);
  for (const scrolled of [false, true]) {
    if (scrolled) box.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    // The second text box in a frame is the other end of a range, and a wrapper may be wider than what listens.
    const own = (element.localName === "input" || isDrawn(element)) && rectOf(element).width > 24 && contains(box, element) ? [rectOf(element)] : [];
    const points = [...own, rectOf(box)].flatMap(({ x, y, width, height }) =>
      [0.5, 0.65, 0.35, 0.8, 0.15].map((along) => ({ x: x + width * along, y: y + height - Math.min(height / 2, 16) })));
    const point = points.find(({ x, y }) => isBare(elementAt(x, y)));
    if (!point) continue;
    aimAt(box, point);
    break;
  }
  return refOf(box);
}

/** Aims the next press at a spot of an enclosing element where there is nothing to press, and returns that element, or 0. */
export function aimAtBlank({ ref }: { ref: number }): number {
  const { box } = partsOf(elementOf(ref));
  const { x, y, width, height } = rectOf(box);
  const isBlank = (hit: Element) => contains(hit, box) && hit !== box && styleOf(hit).cursor === "auto" && !closest(hit, (each) => each.matches("a,button,label,summary,[onclick]")) &&
    // Outside a dialog's own surface is its backdrop, which closes it.
    (styleOf(hit).position !== "fixed" || rectOf(hit).width < innerWidth * 0.9);
  for (const gap of [4, 10, 16]) {
    for (const point of [{ x: x + width - 4, y: y - gap }, { x: x + width + gap, y: y + height / 2 }, { x: x - gap, y: y + height / 2 }]) {
      const hit = elementAt(point.x, point.y);
      if (!hit || !isBlank(hit)) continue;
      aimAt(hit, point);
      return refOf(hit);
    }
  }
  return 0;
}

/** Commits a choice by giving up the focus, which also drops text that was only a filter. */
export function leave({ ref }: { ref: number }): void {
  const element = elementOf(ref);
  const focused = focusedElement();
  if (focused instanceof HTMLElement && (focused === element || contains(partsOf(element).area, focused))) focused.blur();
}

/** Whether a popup covers the page. Escape might also close a dialog that the widget is in. */
export function viewPopup({ ref }: { ref: number }): { open: boolean; expanded: boolean; inDialog: boolean } {
  const element = elementOf(ref);
  const popup = popupOf(element);
  const expanded = isExpanded(element);
  const isDialog = (each: Element) => each.matches("dialog,[role=dialog],[aria-modal=true]") || styleOf(each).position === "fixed";
  return { open: popup !== undefined && (expanded || floats(popup)), expanded, inDialog: closest(element, isDialog) !== null };
}
