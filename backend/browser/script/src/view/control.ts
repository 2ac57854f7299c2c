// One node of a glance or snapshot.
import { isChecked, isTextField, kindOf } from "../act/kind";
import { readingOf } from "../act/read";
import { isMarkedInvalid } from "../act/validity";
import { pinOf } from "../pins";
import { elementOf } from "../refs";
import { codeBoxes } from "../see/boxes";
import { captionOf } from "../see/caption";
import { groupsOf, itemOf, partsOf } from "../see/context";
import type { Target } from "../see/find";
import { nameOf } from "../see/name";
import { isField, roleOf } from "../see/role";
import { isDisabled, isReadOnly, isSensitive } from "../see/state";
import { clip } from "../see/strings";
import { targetOf } from "../see/target";
import { lineOf } from "../see/text";
import { closest } from "../tree";

/** wire.Control. */
export interface Control {
  target: Target;
  ref?: string;
  label?: string;
  type?: string;
  group?: string;
  states?: string[];
  options?: string[];
  value?: string;
  depth?: number;
}

export interface Detail {
  /** Include what a field holds, unless it is sensitive. */
  values: boolean;
  mostOptions: number;
}

export const BRIEF: Detail = { values: false, mostOptions: 12 };
export const FULL: Detail = { values: true, mostOptions: 60 };

// The types that change how a value must be written or handled.
const TELLING_TYPES = /^(password|date|time|datetime-local|month|week|file|color)$/;

function statesOf(element: Element, { values }: Detail): string[] {
  const states = {
    // A glance leaves this out: it is on most fields, and a rejected submit names the missing ones.
    required: values && element.matches(":required,[aria-required=true]"),
    disabled: isDisabled(element),
    readOnly: isReadOnly(element),
    invalid: isMarkedInvalid(element),
    multiple: element.matches("select[multiple],input[multiple],[aria-multiselectable=true]"),
    checked: values && isChecked(element),
    selected: values && element.ariaSelected === "true",
    expanded: element.ariaExpanded === "true",
    sensitive: values && isSensitive(element),
  };
  return Object.entries(states).flatMap(([state, holds]) => (holds ? state : []));
}

function optionsOf(select: HTMLSelectElement, most: number): string[] {
  const labels = [...select.options].filter((option) => option.value && !option.disabled).map((option) => clip(option.label, 60));
  return labels.length > most ? [...labels.slice(0, most), `… ${String(labels.length - most)} more`] : labels;
}

function valueOf(element: Element): string | undefined {
  if (!isField(element) || isSensitive(element)) return undefined;
  const { kind, text, items } = readingOf(element);
  if (kind === "checkbox" || kind === "radio" || kind === "radiogroup") return undefined;
  return text || items.join(", ") || undefined;
}

const rowOf = (element: Element, parts: number) => clip(partsOf(itemOf(element), element).slice(0, parts).join(" | "), 80);

/** What tells a control from its twins, or a radio from the other groups'. */
function groupOf(element: Element, target: Target): string | undefined {
  const twin = target.ordinal !== undefined || (target.css !== undefined && !isField(element));
  if (!twin && kindOf(element) !== "radio" && !codeBoxes(element)) return undefined;
  const row = () => (twin && !isField(element) ? rowOf(element, 1) : "");
  return clip(row() || (groupsOf(element)[0] ?? ""), 60) || undefined;
}

export function controlsOf(elements: Element[], detail: Detail): Control[] {
  return elements.map((element) => {
    const target = targetOf(element);
    const states = statesOf(element, detail);
    const unnamed = () => (isField(element) ? captionOf(element) || element.getAttribute("name") : lineOf(element)) ?? "";
    return {
      target,
      ref: pinOf(element),
      label: target.accessibleName ? undefined : clip(unnamed(), 80) || undefined,
      type: isTextField(element) && TELLING_TYPES.test(element.type) ? element.type : undefined,
      group: groupOf(element, target),
      states: states.length ? states : undefined,
      options: element instanceof HTMLSelectElement ? optionsOf(element, detail.mostOptions) : undefined,
      value: detail.values ? valueOf(element) : undefined,
    };
  });
}

/** One control, with the row that it is in. */
export function viewControl({ ref }: { ref: number }): Control | undefined {
  const element = elementOf(ref);
  const [control] = controlsOf([element], BRIEF);
  return control && { ...control, group: isField(element) && control.group ? control.group : rowOf(element, 3) || control.group };
}

const MOST_ALIKE = 2;

const LONG_LIST = 6;

/** The list that a control is in a row of, if that row has links or buttons too. */
function listAround(control: Element): Element | null {
  const row = closest(control, (each) => (each.parentElement?.childElementCount ?? 0) > LONG_LIST);
  const alike = row?.nextElementSibling ?? row?.previousElementSibling;
  const isRow = (each: Element) => each.querySelector("a[href],button") !== null && each.querySelector("[type=checkbox],[role=checkbox]") !== null;
  return row && alike && isRow(row) && isRow(alike) ? row.parentElement : null;
}

/** Without the third and later of the links or buttons that read the same, and a second link to one place. */
export function withoutRepeats(elements: Element[]): Element[] {
  const counts = new Map<string, number>();
  const ticked = new Map<Element, number>();
  const count = (key: string) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key) ?? 0;
  return elements.filter((each) => {
    const key = `${roleOf(each)} ${nameOf(each)}`;
    const href = each.getAttribute("href") ?? "";
    // Every row of a list may have a box that ticks it.
    const list = roleOf(each) === "checkbox" ? listAround(each) : null;
    if (list) return ticked.set(list, (ticked.get(list) ?? 0) + 1).get(list) === 1;
    return isField(each) || ((href.length < 2 || count(`${key} ${href}`) === 1) && count(key) <= MOST_ALIKE);
  });
}
