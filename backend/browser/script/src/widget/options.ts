// The options of a select, a group of radios or checkboxes, a listbox or a popup, in one shape.
import { isChecked, kindOf } from "../act/kind";
import { afterScrollTo } from "../act/reach";
import { afterFrame, timerIsPending } from "../act/timers";
import { elementOf, refOf } from "../refs";
import { checkboxesOf, radiosOf, togglesIn } from "../see/controls";
import { labelsOf, nameOf } from "../see/name";
import { isDrawn } from "../see/shown";
import { isDisabled } from "../see/state";
import { squeeze } from "../see/strings";
import { styleOf } from "../see/walk";
import { childNodesOf, closest, contains, descendants } from "../tree";
import { chipsOf, ownText, shownBy, tokensOf } from "./chips";
import { inputOf, isTypable, measureParts, partsOf, rectOf } from "./parts";
import { elementsUnder, isExpanded, popupOf, presenceOf } from "./popup";

interface Choice {
  ref: number;
  value: string;
  label: string;
  /** The start of a label that goes on with a description. */
  title?: string;
  /** Where it leads, if it is a link. */
  href?: string;
  selected: boolean;
  disabled: boolean;
}

const OPTIONS = "[role=option],[role^=menuitem],[role=treeitem]";
const ROWS = `${OPTIONS},[aria-selected],[data-value],li,a,label,button,tr`;

function drawnUnder(root: Element, test: (element: Element) => boolean): Element[] {
  return elementsUnder(root).flatMap((each) => {
    const presence = presenceOf(each);
    if (presence === "absent") return [];
    return presence === "drawn" && test(each) ? [each] : drawnUnder(each, test);
  });
}

/** In a list with no roles, a row is the largest element whose texts belong together. */
function isRow(element: Element): boolean {
  if (!element.textContent.trim() || element.matches("style,select")) return false;
  const inner = drawnUnder(element, (each) => each.matches(ROWS) && each.textContent.trim() !== "");
  if (inner.length > 1 || (inner.length && !element.matches(ROWS))) return false;
  if (element.matches(ROWS) || ownText(element)) return true;
  const [first, ...others] = elementsUnder(element).filter((each) => each.textContent.trim() && presenceOf(each) === "drawn").map(rectOf);
  return first !== undefined && others.length > 0 && rectOf(element).height < 64 && others.every(({ top }) => top < first.bottom - 4);
}

function rowsIn(list: Element): Element[] {
  const withRoles = (root: Element): Element[] => drawnUnder(root, (each) => each.matches(OPTIONS)).flatMap((each) => [each, ...withRoles(each)]);
  const named = withRoles(list);
  return named.length ? named : drawnUnder(list, isRow);
}

/** The lines of an option's text. Smaller or fainter words begin a line too; a highlighted match does not. */
function linesOf(option: Element): string[] {
  const lines = [""];
  const add = (node: Node, parent: Element): void => {
    if (node instanceof Text) lines.push((lines.pop() ?? "") + node.data);
    if (!(node instanceof Element) || node.matches(`svg,style,[role=group],${OPTIONS}`) || presenceOf(node) === "absent") return;
    const [own, outer] = [styleOf(node), styleOf(parent)];
    const block = own.display !== "inline" && own.display !== "contents";
    const aside = /\s$|^\s/.test((lines.at(-1)?.slice(-1) ?? "") + node.textContent.slice(0, 1)) && own.fontWeight <= outer.fontWeight &&
      (own.color !== outer.color || parseFloat(own.fontSize) < parseFloat(outer.fontSize));
    if (block || aside || node.localName === "br") lines.push("");
    for (const child of childNodesOf(node)) add(child, node);
    if (block) lines.push("");
  };
  for (const child of childNodesOf(option)) add(child, option);
  return lines.map(squeeze).filter(Boolean);
}

function choiceOf(option: Element): Choice {
  const ref = refOf(option);
  if (option instanceof HTMLOptionElement) {
    const disabled = option.matches(":disabled") || (option.hidden !== false && option.value !== "");
    return { ref, value: option.value, label: squeeze(option.label || option.value), selected: option.selected, disabled };
  }
  const lines = linesOf(labelsOf(option)[0] ?? option);
  const label = squeeze(option.matches("input,[role=radio],[role=checkbox]") ? nameOf(option) : "") || lines.join(" ") || nameOf(option);
  const link = option.closest("a[href]") ?? option.querySelector("a[href]");
  const tick = option.querySelector("input[type=checkbox],input[type=radio],[aria-checked]");
  return {
    ref,
    value: (option.localName === "li" ? null : option.getAttribute("value")) ?? option.getAttribute("data-value") ?? label,
    label,
    title: lines.length > 1 ? lines[0] : undefined,
    href: link instanceof HTMLAnchorElement && !/^(#|javascript:|$)/.test(link.getAttribute("href") ?? "") ? link.href : undefined,
    selected: isChecked(option) || (tick !== null && isChecked(tick)),
    disabled: isDisabled(option),
  };
}

/** The options of a control that always shows them, or null for one with a popup. */
function standingOptions(element: Element): Element[] | null {
  if (element instanceof HTMLSelectElement) return partsOf(element).backing ? null : [...element.options];
  if (element instanceof HTMLInputElement && element.list) return [...element.list.options];
  const kind = kindOf(element);
  if (kind === "radio" || kind === "radiogroup") return radiosOf(element);
  if (kind === "checkbox") return checkboxesOf(element);
  if (togglesIn(element).length) return togglesIn(element);
  return kind === "listbox" && !element.hasAttribute("aria-expanded") ? rowsIn(element) : null;
}

const standingChoice = (option: Element) => {
  const choice = choiceOf(option);
  return { ...choice, selected: choice.selected || option.ariaSelected === "true" };
};

export const selectedIn = (select: HTMLSelectElement) => [...select.selectedOptions].map(choiceOf);

/** What a control has chosen: the labels of its selected options, or what a combobox shows. */
export function chosenIn(element: Element): string[] {
  if (element instanceof HTMLSelectElement) return selectedIn(element).map(({ label }) => label);
  const kind = kindOf(element);
  if (kind === "combobox" || (kind === "text" && offersList(element))) {
    measureParts(element);
    return shownBy(element);
  }
  return (kind === "text" ? [] : (standingOptions(element) ?? [])).map(standingChoice).flatMap(({ selected, label }) => (selected ? label : []));
}

export function offersList(input: Element): boolean {
  const inCombobox = closest(input, (each) => each.role === "combobox") !== null;
  return inCombobox || input.matches("[aria-autocomplete]:not([aria-autocomplete=none]),[aria-haspopup]:not([aria-haspopup=false]),[list]");
}

function popupChoices(element: Element, popup: Element, multiple: boolean): Choice[] {
  const { backing } = partsOf(element);
  const held = backing instanceof HTMLSelectElement ? selectedIn(backing).map(({ label }) => label) : undefined;
  const [shown, tokens] = [shownBy(element).join(", "), tokensOf(element)];
  const chips = chipsOf(element).map(({ label }) => label);
  return rowsIn(popup).map((option) => {
    const choice = choiceOf(option);
    const { label, title = label, value } = choice;
    // Many lists mark the row under the pointer as selected, so the mark needs a second sign.
    const marked = option.ariaSelected === "true" && (multiple || shown.includes(title) || /\d/.test(shown));
    const stored = value !== label && !/^0?$/.test(value) && tokens.includes(value);
    return { ...choice, selected: held ? held.includes(label) : choice.selected || marked || stored || chips.includes(label) || chips.includes(title) };
  });
}

export function choices({ ref }: { ref: number }) {
  const element = elementOf(ref);
  const standing = standingOptions(element);
  if (standing) {
    // Buttons that stay pressed do not say how many may, so the read-back has to.
    const multiple = element.matches("[multiple],[aria-multiselectable=true]") || kindOf(element) === "checkbox" || togglesIn(element).length > 0;
    return { multiple, options: standing.map(standingChoice) };
  }
  const { backing } = partsOf(element);
  const popup = popupOf(element);
  const several = "[aria-multiselectable=true]";
  const multiple = backing instanceof HTMLSelectElement ? backing.multiple : Boolean(popup && (popup.matches(several) || popup.querySelector(several)));
  const filter = (popup && descendants(popup, (each) => isTypable(each) && isDrawn(each))[0]) ?? inputOf(element);
  const options = popup ? popupChoices(element, popup, multiple) : [];
  return {
    open: popup !== undefined || isExpanded(element),
    multiple,
    filter: filter ? refOf(filter) : 0,
    options,
    // Enter would pick the highlighted row, which a list without roles does not tell.
    enterPicks: popup?.querySelector(OPTIONS)
      ? Boolean(filter?.getAttribute("aria-activedescendant")) || popup.querySelector("[aria-selected=true]") !== null
      : options.length > 1,
    native: backing instanceof HTMLSelectElement ? [...backing.options].map(choiceOf) : [],
    timerPending: timerIsPending(),
  };
}

/** Scrolls a list that draws only the rows in view, to its top or on by a page. Returns whether it moved. */
export async function scrollChoices({ ref, toTop }: { ref: number; toTop?: boolean }): Promise<boolean> {
  const element = elementOf(ref);
  const list = standingOptions(element) ? element : popupOf(element);
  const scrolls = (each: Element) => each.scrollHeight > each.clientHeight + 8 && /auto|scroll|hidden/.test(styleOf(each).overflowY) && each.clientHeight > 40;
  const scroller = list && closest(rowsIn(list).at(-1) ?? null, scrolls);
  if (!scroller || contains(scroller, document.body) || (list !== element && contains(scroller, element))) return false;
  const before = scroller.scrollTop;
  scroller.scrollTo({ top: toTop ? 0 : before + scroller.clientHeight * 0.9, behavior: "instant" });
  if (scroller.scrollTop === before) return false;
  // One frame for the scroll event, and one for the rows that it draws.
  await afterFrame();
  await afterFrame();
  return true;
}

/** Brings a row into its list's view, and returns what to press for it: itself, or the arrow that unfolds it. */
export async function showOption({ ref, unfold }: { ref: number; unfold?: boolean }): Promise<number> {
  const option = elementOf(ref);
  if (!isDrawn(option)) {
    option.scrollIntoView({ block: "nearest", behavior: "instant" });
    await afterScrollTo(option);
  }
  if (!unfold || option.role !== "treeitem") return ref;
  return refOf(descendants(option, (each) => each.matches("button,svg,i,[role=img]") && isDrawn(each))[0] ?? option);
}
