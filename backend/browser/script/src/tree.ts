// The document as it is drawn: shadow roots, closed ones too, and slots.

const closedRoots = new WeakMap<Element, ShadowRoot>();

/** Called by the driver, which alone can see closed roots. */
export function addClosedRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
}

export function shadowOf(element: Element): ShadowRoot | null {
  return element.shadowRoot ?? closedRoots.get(element) ?? null;
}

/** The parent in the drawn tree. */
export function parentOf(node: Element | Text): Element | null {
  const parent = node.assignedSlot ?? node.parentNode;
  if (parent instanceof Element) return parent;
  return parent instanceof ShadowRoot ? parent.host : null;
}

/** The children in the drawn tree. */
export function childNodesOf(element: Element): Node[] {
  const nodes = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (nodes.length) return nodes;
  // Far quicker than iterating over childNodes.
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) nodes.push(child);
  return nodes;
}

/** The element itself or its nearest ancestor that passes the test. */
export function closest(element: Element | null, test: (element: Element) => boolean): Element | null {
  while (element && !test(element)) element = parentOf(element);
  return element;
}

export function contains(ancestor: Element, element: Element | null): boolean {
  return closest(element, (each) => each === ancestor) !== null;
}

/** The focused element, however deep in shadow roots. */
export function focusedElement(): Element | null {
  let element = document.activeElement;
  for (let inner; element && (inner = shadowOf(element)?.activeElement); ) element = inner;
  return element;
}

/** The topmost element at a point of the viewport, however deep in shadow roots. */
export function elementAt(x: number, y: number): Element | null {
  let element = document.elementFromPoint(x, y);
  for (let inner; element && (inner = shadowOf(element)?.elementFromPoint(x, y)) && inner !== element; ) element = inner;
  return element;
}

/** Visits an element's descendants in drawn order; a visit that returns false skips what is inside. */
export function walk(root: Element, visit: (element: Element) => boolean | undefined): void {
  for (const child of childNodesOf(root)) {
    if (child instanceof Element && visit(child) !== false) walk(child, visit);
  }
}

/** The descendants, in drawn order, that pass the test. */
export function descendants(root: Element, test: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  walk(root, (element) => {
    if (test(element)) found.push(element);
    return true;
  });
  return found;
}
