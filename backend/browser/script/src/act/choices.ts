// The options of a select, a group of radios or checkboxes, a listbox or combobox, in one shape.
import { elementOf, refOf } from "../refs";
import { checkboxesOf, radiosOf } from "../see/controls";
import { labelsOf, nameOf } from "../see/name";
import { roleOf } from "../see/role";
import { isShown } from "../see/shown";
import { isDisabled, isReadOnly } from "../see/state";
import { visibleText } from "../see/text";
import { queryAll, referencedBy } from "../see/walk";
import { squeeze } from "../see/strings";
import { childNodesOf, closest, contains, descendants, walk } from "../tree";
import { isChecked, isTextField, kindOf } from "./kind";
import { wrapperOf } from "./reach";
import { afterFrame } from "./timers";

interface Choice {
  ref: number;
  value: string;
  label: string;
  /** The first line of a label that has several. */
  title?: string;
  selected: boolean;
  disabled: boolean;
}

const isList = (element: Element) => /^(listbox|menu|tree|grid)$/.test(roleOf(element)) && !(element instanceof HTMLSelectElement);
const isOption = (element: Element) => /^(option|menuitem\w*|treeitem)$/.test(roleOf(element));
const isShownList = (element: Element) => isList(element) && isShown(element);
const shownLists = () => queryAll("[role]").filter(isShownList);

/** The lists that were on the page before a combobox was opened, and so are not its own. */
let otherLists = new WeakSet<Element>();

function popupOf(combobox: Element): Element | undefined {
  // In the older pattern the wrapper has the role, and the input inside it does the typing.
  const owner = closest(combobox, (each) => each.hasAttribute("aria-expanded") && (each === combobox || roleOf(each) === "combobox"));
  if (owner?.ariaExpanded === "false") return undefined;
  const named = [...new Set([combobox, owner ?? combobox])].flatMap((each) => [...referencedBy(each, "aria-controls"), ...referencedBy(each, "aria-owns")]);
  const own = named.flatMap((each) => (isList(each) ? each : (descendants(each, isShownList)[0] ?? each))).find((each) => isShown(each));
  return own ?? shownLists().findLast((list) => !otherLists.has(list));
}

const drawsPopup = (element: Element) => kindOf(element) === "combobox" || kindOf(element) === "text";

function optionsOf(element: Element): Element[] {
  if (element instanceof HTMLSelectElement) return [...element.options];
  if (element instanceof HTMLInputElement && element.list) return [...element.list.options];
  const kind = kindOf(element);
  if (kind === "radio" || kind === "radiogroup") return radiosOf(element);
  if (kind === "checkbox") return checkboxesOf(element);
  const list = drawsPopup(element) ? popupOf(element) : element;
  return list ? descendants(list, (each) => isOption(each) && each.checkVisibility()) : [];
}

function titleOf(option: Element): string | undefined {
  const holder = labelsOf(option)[0] ?? option;
  const lines = holder.firstElementChild ? visibleText(holder).split("\n").map(squeeze).filter(Boolean) : [];
  return lines.length > 1 ? lines[0] : undefined;
}

function choiceOf(option: Element): Choice {
  const ref = refOf(option);
  if (option instanceof HTMLOptionElement) {
    const disabled = option.matches(":disabled") || (option.hidden !== false && option.value !== "");
    return { ref, value: option.value, label: squeeze(option.label || option.value), selected: option.selected, disabled };
  }
  const label = squeeze(nameOf(option) || visibleText(option));
  return {
    ref,
    value: option.getAttribute("value") ?? option.getAttribute("data-value") ?? label,
    label,
    title: titleOf(option),
    selected: isChecked(option) || option.ariaSelected === "true",
    disabled: isDisabled(option),
  };
}

/** The pieces of text that a closed combobox shows: its value, its text or its chips. */
function shownBy(combobox: Element): string[] {
  const pieces = isTextField(combobox) ? [combobox.value] : [visibleText(combobox)];
  const labels = labelsOf(combobox).filter((label) => !contains(label, combobox) && !contains(combobox, label));
  const addText = (element: Element): boolean => {
    const aside = isList(element) || labels.includes(element) || element.matches("[aria-live],[role=status],[role=alert],select,style");
    if (aside || !element.checkVisibility() && getComputedStyle(element).display !== "contents") return false;
    pieces.push(childNodesOf(element).map((node) => (node instanceof Text ? node.data : "")).join(""));
    return true;
  };
  const wrapper = wrapperOf(combobox);
  if (addText(wrapper)) walk(wrapper, addText);
  return [...new Set(pieces.map((piece) => squeeze(piece.replaceAll("\u200b", ""))).filter(Boolean))];
}

/** What a control has chosen: the labels of its selected options, or what a combobox shows. */
export function chosenIn(element: Element): string[] {
  const kind = kindOf(element);
  if (kind === "combobox" || (kind === "text" && offersList(element))) return shownBy(element);
  if (!["select", "radio", "radiogroup", "checkbox", "listbox"].includes(kind)) return [];
  const options = element instanceof HTMLSelectElement ? [...element.selectedOptions] : optionsOf(element);
  return options.map(choiceOf).flatMap(({ selected, label }) => (selected ? label : []));
}

function offersList(input: Element): boolean {
  const inCombobox = closest(input, (each) => roleOf(each) === "combobox") !== null;
  return inCombobox || input.matches("[aria-autocomplete],[aria-haspopup],[list]");
}

type Style = "native" | "datalist" | "list" | "popup" | "none";

function styleOf(element: Element): Style {
  const kind = kindOf(element);
  if (kind === "select") return "native";
  if (element instanceof HTMLInputElement && element.list) return "datalist";
  if (kind === "radio" || kind === "radiogroup" || kind === "listbox") return "list";
  if (kind === "checkbox") return checkboxesOf(element).length ? "list" : "none";
  return kind === "combobox" || (kind === "text" && offersList(element)) ? "popup" : "none";
}

/** The text box that filters a combobox's options: itself, or one inside it or its popup. */
function filterOf(element: Element, popup?: Element): Element | undefined {
  const typable = (each: Element) => kindOf(each) === "text" && isShown(each) && !isReadOnly(each);
  if (typable(element)) return element;
  const around = popup && (closest(popup, (each) => roleOf(each) === "dialog" && !contains(each, element)) ?? popup.parentElement);
  const scopes = around && around !== document.body && !contains(around, element) ? [element, around] : [element];
  return scopes.flatMap((scope) => descendants(scope, typable))[0];
}

export function choices({ ref, opening }: { ref: number; opening?: boolean }) {
  const element = elementOf(ref);
  const style = styleOf(element);
  if (opening && style === "popup") otherLists = new WeakSet(shownLists());
  const popup = style === "popup" ? popupOf(element) : undefined;
  const filter = style === "popup" ? filterOf(element, popup) : undefined;
  return {
    style,
    open: popup !== undefined || element.ariaExpanded === "true",
    multiple: element.hasAttribute("multiple") || kindOf(element) === "checkbox" || (popup ?? element).ariaMultiSelectable === "true",
    filter: filter ? refOf(filter) : 0,
    options: style === "none" ? [] : optionsOf(element).map(choiceOf),
  };
}

/** Scrolls a list that draws only the rows in view, to its top or on by a page. Returns whether it moved. */
export async function scrollChoices({ ref, toTop }: { ref: number; toTop?: boolean }): Promise<boolean> {
  const element = elementOf(ref);
  const scrolls = (each: Element) => each.scrollHeight > each.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(each).overflowY);
  const scroller = closest(optionsOf(element)[0] ?? null, scrolls);
  if (!scroller || scroller === document.body || scroller === document.documentElement) return false;
  const before = scroller.scrollTop;
  scroller.scrollTo({ top: toTop ? 0 : before + scroller.clientHeight * 0.9, behavior: "instant" });
  if (scroller.scrollTop === before) return false;
  // One frame for the scroll event, and one for the rows that it draws.
  await afterFrame();
  await afterFrame();
  return true;
}

/** Commits a choice by giving up the focus, which also drops text that was only a filter. */
export function leave({ ref }: { ref: number }): void {
  const element = elementOf(ref);
  if (element instanceof HTMLElement) element.blur();
}
