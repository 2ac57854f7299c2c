// What can be pressed or filled although no role says so.
import { closest, parentOf } from "../tree";
import { fieldsUnder, looseLabelOf } from "./caption";
import { allControls, knownControls, togglesIn, usable } from "./controls";
import { hidingOf } from "./hidden";
import { memo, once } from "./memo";
import { labelsOf } from "./name";
import { isField, roleOf } from "./role";
import { replacementOf } from "./shown";
import { hasWords } from "./strings";
import { lineOf } from "./text";
import { childrenOf, elementsIn, queryAll, styleOf } from "./walk";

// Reading the style of every element of a larger page takes too long.
const mostStyled = 12_000;
const mostIcons = 8;

function styledElements(): Element[] {
  const fits = ({ length }: ArrayLike<Element>) => length <= mostStyled;
  // The browser counts far quicker than the script lists, but not in shadow roots.
  return fits(document.getElementsByTagName("*")) && fits(elementsIn(document)) ? elementsIn(document) : [];
}

const points = memo((element: Element) => /^(pointer|move|grab)$/.test(styleOf(element).cursor));

/** The control that a press on the element would work, unless that is a row, tab or the like, which may hold others. */
const controlAround = memo((element: Element): Element | null => {
  const isWhole = element.localName === "label" || (knownControls().has(element) && !/^(tab|treeitem|option|listbox|radiogroup|combobox|)$/.test(roleOf(element)));
  const parent = parentOf(element);
  return isWhole ? element : parent && controlAround(parent);
});

/** Anchors without an address, column headers, and whatever shows a pointer: rows, cards and bare icons. */
export function unmarkedPressables(): Element[] {
  const marked = queryAll("a:not([href]), th, [role=columnheader], tr[tabindex], [role=row][tabindex], li[tabindex], li[title], [draggable=true], [aria-haspopup], [aria-expanded]");
  // Trees and lists hand the focus from entry to entry.
  const focusable = queryAll("div[tabindex]:not([role]), span[tabindex]:not([role])").filter((each) => each.textContent.length < 80 && hasWords(each.textContent));
  const pointers = styledElements().filter(startsPointing).flatMap(entriesOf);
  const loose = [...marked.filter((each) => roleOf(each) !== "rowheader"), ...focusable, ...pointers].filter((each) => !knownControls().has(each) && !controlAround(each));
  const holders = [...loose, ...allControls().filter((each) => /^(tab|treeitem)$/.test(roleOf(each)))];
  return [...loose, ...holders.flatMap(iconsIn)];
}

function startsPointing(element: Element): boolean {
  const parent = parentOf(element);
  return parent !== null && element !== document.body && element.checkVisibility() && points(element) && !points(parent);
}

// A list that shows the pointer hands it down to its entries, and those are what is pressed.
function entriesOf(element: Element): Element[] {
  const children = childrenOf(element).filter((each) => hasWords(each.textContent));
  const [first, second] = children;
  const isList = first && first.localName === second?.localName && (/^(li|tr)$/.test(first.localName) || (children.length > 2 && isStack(first, second)));
  return isList ? children.flatMap(entriesOf) : [element];
}

function isStack(first: Element, second: Element): boolean {
  const sameMake = first.classList.length > 0 && first.classList[0] === second.classList[0];
  return sameMake && second.getBoundingClientRect().top >= first.getBoundingClientRect().bottom - 1;
}

// The cross on a tab and the pencil in a row do something else than the tab or the row.
function iconsIn(holder: Element): Element[] {
  if (!hasWords(holder.textContent)) return [];
  const icons = [...holder.querySelectorAll("[title], [aria-label], [class*=close i], [class*=delete i], [class*=remove i]")].slice(0, mostIcons);
  return icons.filter((each) => !hasWords(each.textContent) && !knownControls().has(each) && !controlAround(each) && !icons.some((outer) => outer !== each && outer.contains(each)));
}

const narrowestField = 60;

/** A list with no role is known by the label before it, and by taking the focus. */
export function isDrawnList(element: Element): boolean {
  const takesFocus = element instanceof HTMLElement && element.tabIndex >= 0;
  return takesFocus && !roleOf(element) && !fieldsUnder(element) && element.getBoundingClientRect().width >= narrowestField && looseLabelOf(element, 1) !== "";
}

/** A button that is labelled as a field is, and opens what picks its value, such as a calendar. */
export function isPickerButton(element: Element): boolean {
  return roleOf(element) === "button" && element.matches("[aria-haspopup=dialog], [aria-haspopup=grid]") && (labelsOf(element).length > 0 || looseLabelOf(element, 1) !== "");
}

export const toggleGroups = () => queryAll("[role=group]:has([aria-pressed])").filter((each) => togglesIn(each).length > 0);

/** The cells of grids that edit in place. */
export function gridCells(): Element[] {
  return queryAll("[role=gridcell], [role=grid] td, td[tabindex]").filter((cell) => !elementsIn(cell).some((each) => knownControls().has(each) && usable(each)));
}

/** Any short text of its own, which a listener may have made into a link or a drop zone. */
export function plainTexts(): Element[] {
  const hasOwnWords = (element: Element) => [...element.childNodes].some((node) => node instanceof Text && hasWords(node.data));
  return styledElements().filter((each) => /^(div|span|p|li|td)$/.test(each.localName) && hasOwnWords(each) && each.textContent.length <= 160 && !points(each) && !closest(each, (above) => knownControls().has(above) || above.localName === "label"));
}

/** Without the wrappers that are nothing but the controls inside them, as a menu item that holds a link. */
export function withoutWrappers(elements: Element[]): Element[] {
  const offered = new Set(elements);
  const inside = Map.groupBy(elements, (element) => closest(parentOf(element), (each) => offered.has(each)));
  const letters = (element: Element) => lineOf(element).replace(/\s/g, "");
  return elements.filter((outer) => {
    const held = inside.get(outer)?.filter((each) => hidingOf(each) !== "closed");
    if (!held?.length || isField(outer) || togglesIn(outer).length || roleOf(outer) === "row" || outer.localName === "a") return true;
    // A widget is drawn around its box, and a button is never a mere wrapper of its icon.
    if (knownControls().has(outer) && roleOf(outer) && held.every((each) => !knownControls().has(each))) return true;
    return letters(outer) !== held.map(letters).join("");
  });
}

/** The hidden native field that each drawn widget stands in for. It has the label and the options. */
export const nativeFields = once(() => {
  const behind = new Map<Element, Element>();
  for (const native of queryAll("select, textarea, input[type=text], input:not([type])")) {
    const widget = replacementOf(native);
    const parts = widget && parentOf(native)?.checkVisibility() ? [widget, ...elementsIn(widget)].filter((each) => each !== native && knownControls().has(each) && usable(each)) : [];
    // An editor's buttons are its toolbar, and its text may be in a frame.
    const standIn = parts.find(isField) ?? (native.localName === "select" ? parts[0] : undefined);
    if (standIn) behind.set(standIn, native);
  }
  return behind;
});
