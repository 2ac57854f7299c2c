// Numbers that stand for elements outside the page.

// A random start keeps a ref from an earlier document from naming an element of this one.
let last = Math.floor(Math.random() * 2 ** 28) * 2 ** 20;
const refs = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
const collected = new FinalizationRegistry<number>((ref) => elements.delete(ref));

/** Thrown for an element that has left the document; the caller resolves afresh. */
export class Detached extends Error {}

export const unusedNumber = () => ++last;

export function refOf(element: Element): number {
  let ref = refs.get(element);
  if (ref === undefined) {
    ref = unusedNumber();
    refs.set(element, ref);
    elements.set(ref, new WeakRef(element));
    collected.register(element, ref);
  }
  return ref;
}

let held: Element[] = [];

/** Keeps an element usable although it is in no document, as a file input may be. An upload needs two. */
export function hold(element: Element): number {
  held = [element, ...held.slice(0, 1)];
  return refOf(element);
}

/** The element, if it is still in the document. */
export function liveElement(ref: number): Element | undefined {
  const element = elements.get(ref)?.deref();
  return element && (element.isConnected || held.includes(element)) ? element : undefined;
}

export function elementOf(ref: number): Element {
  const element = liveElement(ref);
  if (!element) throw new Detached();
  return element;
}
