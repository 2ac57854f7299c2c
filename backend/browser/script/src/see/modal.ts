// The layer that keeps a person from the rest of the page, with or without a dialog role.
import { closest, contains, elementAt } from "../tree";
import { memo, once } from "./memo";
import { fixedLayerOf, isDrawn } from "./shown";
import { queryAll, styleOf } from "./walk";

export const dialogSelector = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]";

/** The dialog or full-window overlay on top, if there is one. */
export const activeModal = once((): Element | null => {
  const dialogs = queryAll(dialogSelector).filter(isDrawn);
  const declared = dialogs.filter((each) => each.matches(":modal") || (each.ariaModal === "true" && fixedLayerOf(each)));
  if (declared.length) return declared.findLast(isOnTop) ?? declared.at(-1) ?? null;
  const cover = veil();
  if (!cover) return null;
  const dialog = dialogs.findLast(isOnTop);
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  return dialog ?? (middle && floatingLayerOf(middle)) ?? cover;
});

/** A fixed element that fills the window and lies over other content, unlike an app's shell or a backdrop image. */
const veil = once((): Element | null => {
  const stackAt = memo((y: number) => document.elementsFromPoint(innerWidth / 2, y));
  const cover = stackAt(innerHeight / 2).find((each) => styleOf(each).position === "fixed" && fillsWindow(each));
  if (!cover || Number(styleOf(cover).zIndex) < 0) return null;
  const heights = [12, 30, 60, 100, 200, innerHeight / 2];
  // A tint behind the page has the page's own content on top of it.
  if (heights.some((y) => !floatingLayerOf(stackAt(y)[0] ?? cover))) return null;
  const liesOverContent = (y: number) => {
    const stack = stackAt(y);
    return stack.slice(stack.indexOf(cover) + 1).some((each) => !each.contains(cover) && !cover.contains(each) && each.textContent.trim());
  };
  const dims = /^rgba\(.*, 0\.\d+\)$/.test(styleOf(cover).backgroundColor) && stackAt(2)[0] === cover;
  return dims || heights.some(liesOverContent) ? cover : null;
});

function fillsWindow(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width >= 0.95 * innerWidth && height >= 0.95 * innerHeight;
}

function floatingLayerOf(element: Element): Element | null {
  return fixedLayerOf(element) ?? closest(element, (each) => styleOf(each).position === "absolute");
}

const isOnTop = memo((element: Element): boolean => {
  const box = element.getBoundingClientRect();
  const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
  const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
  return contains(element, elementAt(x, y));
});

/** Whether a modal or the inert attribute keeps a person from using it. */
export function isBehindModal(element: Element): boolean {
  const modal = activeModal();
  // A modal dialog element escapes the inertness of its ancestors.
  if (closest(element, (each) => each.hasAttribute("inert") || each === modal)?.hasAttribute("inert")) return true;
  if (!modal || contains(modal, element)) return false;
  // A modal's own menus and lists are often drawn outside it, above the backdrop.
  const layer = floatingLayerOf(element);
  return !layer || contains(layer, modal) ? !(layer && isOnTop(element)) : !isOnTop(layer);
}
