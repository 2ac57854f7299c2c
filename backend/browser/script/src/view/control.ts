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
import { isField } from "../see/role";
import { isDisabled, isReadOnly, isSensitive } from "../see/state";
import { clip } from "../see/strings";
import { targetsOf } from "../see/target";
import { lineOf } from "../see/text";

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

/** What tells a control from its twins, or a radio from the other groups'. */
function groupOf(element: Element, target: Target): string | undefined {
  const twin = target.ordinal !== undefined;
  if (!twin && kindOf(element) !== "radio" && !codeBoxes(element)) return undefined;
  const row = () => (twin && !isField(element) ? partsOf(itemOf(element), element)[0] : "");
  return clip(row() || (groupsOf(element)[0] ?? ""), 60) || undefined;
}

export function controlsOf(elements: Element[], detail: Detail): Control[] {
  const targets = targetsOf(elements);
  return elements.map((element, index) => {
    const target = targets[index] ?? {};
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

export function viewControl({ ref }: { ref: number }): Control | undefined {
  return controlsOf([elementOf(ref)], BRIEF)[0];
}
