// Lists of elements that reach through shadow roots.
import { descendants, parentOf, shadowOf } from "../tree";
import { memo, once } from "./memo";

export type Root = Document | ShadowRoot;

/** Every element under a node. An element holds what is drawn in it, through its slots too; in a root, a shadow root's follow its host. */
export const elementsIn = memo((node: Root | Element): Element[] => {
  if (node instanceof Element) return descendants(node, () => true);
  const found: Element[] = [];
  const visit = (parent: Root): void => {
    const list = parent.querySelectorAll("*");
    for (let index = 0, count = list.length; index < count; index++) {
      const element = list[index] as Element;
      found.push(element);
      const shadow = shadowOf(element);
      if (shadow) visit(shadow);
    }
  };
  visit(node);
  return found;
});

/** A root and the shadow roots under it. */
export const rootsIn = memo((root: Root): Root[] => {
  const roots = [root];
  // These cannot host one, and are most of a long table or menu.
  for (const element of root.querySelectorAll(":not(td, tr, a, li, option, b, i, img, path)")) {
    const shadow = shadowOf(element);
    if (shadow) roots.push(...rootsIn(shadow));
  }
  return roots;
});

const positions = once(() => new Map(elementsIn(document).map((element, index) => [element, index])));

const comparisons = once(() => ({ made: 0 }));

/** Compares two elements for sorting. */
export function inDocumentOrder(a: Element, b: Element): number {
  // Asking the browser is quick for a few, but takes time by the number of siblings; numbering the page is quick for many.
  if (++comparisons().made > 300 || rootsIn(document).length > 1) return (positions().get(a) ?? -1) - (positions().get(b) ?? -1);
  if (a === b) return 0;
  return a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}

/** The elements that match a selector in a root or any shadow root under it, in document order. */
export function queryAll(selector: string, root: Root = document): Element[] {
  const roots = rootsIn(root);
  const found = roots.flatMap((each) => [...each.querySelectorAll(selector)]);
  return roots.length > 1 ? found.sort(inDocumentOrder) : found;
}

/** Unlike `children`, which a form's field of that name hides. */
export function childrenOf(parent: Node): Element[] {
  return [...parent.childNodes].filter((node) => node instanceof Element);
}

export function rootOf(element: Element): Root {
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? root : document;
}

/** The elements that an attribute such as aria-labelledby points to. */
export function referencedBy(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute);
  if (!ids) return [];
  const root = rootOf(element);
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

/** Which of the elements each of their ancestors holds. */
export function byAncestor(elements: Element[]): Map<Element, Element[]> {
  const below = new Map<Element, Element[]>();
  for (const element of elements) {
    for (let at: Element | null = element; at; at = parentOf(at)) {
      const known = below.get(at);
      if (known) known.push(element);
      else below.set(at, [element]);
    }
  }
  return below;
}

export const styleOf = memo((element: Element) => getComputedStyle(element));
