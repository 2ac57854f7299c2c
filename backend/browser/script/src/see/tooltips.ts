// The tooltips that nameless controls showed while the pointer was on them.

const tooltips = new WeakMap<Element, string>();

export function noteTooltip(element: Element, text: string): void {
  tooltips.set(element, text);
}

/** Undefined for a control that has not been hovered, and "" for one that showed none. */
export function tooltipOf(element: Element): string | undefined {
  return tooltips.get(element);
}
