// The page around some candidates, as a tree from which the ranker works out rows, cards and sections.
import { refOf } from "../refs";
import { childNodesOf, parentOf } from "../tree";
import { roleOf } from "./role";
import { attributesOf, clip, hasWords, squeeze } from "./strings";
import { shownTextOf, textWithout } from "./text";
import { styleOf } from "./walk";

/** resolve.Part, which documents each field. */
export interface Part {
  tag?: string;
  role?: string;
  class?: string;
  marks?: string;
  text?: string;
  ref?: number;
  box?: Box;
  parts?: Part[];
}

/** resolve.Box: left, top, width and height. */
export type Box = [number, number, number, number];

// Of a long list that holds few candidates, only the entries around those are read.
const mostNeighbours = 24;
const mostText = 300;

/** The candidates, their ancestors, and the text that lies between them. */
export function layoutOf(candidates: Element[]): Part {
  const chosen = new Set(candidates);
  const holders = new Set<Node>();
  for (const candidate of candidates) {
    for (let at = parentOf(candidate); at && !holders.has(at); at = parentOf(at)) holders.add(at);
  }
  const isKept = (node: Node) => holders.has(node) || chosen.has(node as Element);

  const partOf = (node: Node): Part | null => {
    if (node instanceof Text) return hasWords(node.data) ? { text: clip(squeeze(node.data), mostText) } : null;
    if (!(node instanceof Element)) return null;
    const holds = holders.has(node);
    const text = holds ? "" : clip(chosen.has(node) ? shownTextOf(node) : textWithout(node, () => false, mostText), mostText);
    if (!text && !isKept(node)) return null;
    const part = markupOf(node);
    if (text) part.text = text;
    if (chosen.has(node)) part.ref = refOf(node);
    if (holds) part.parts = around(childNodesOf(node), isKept).flatMap((child) => partOf(child) ?? []);
    return part;
  };

  const root = partOf(document.documentElement) ?? {};
  return { ...root, text: clip(`${document.title}\n${location.pathname}${location.hash}`, mostText), box: [0, 0, innerWidth, innerHeight] };
}

function markupOf(element: Element): Part {
  const part: Part = { tag: element.localName, box: boxOf(element) };
  const role = roleOf(element);
  const classes = element.getAttribute("class");
  const marks = attributesOf(element, ["id", "aria-label", "data-testid", "data-test"]);
  if (role) part.role = role;
  if (classes) part.class = clip(classes, 120);
  if (marks) part.marks = clip(marks, 120);
  return part;
}

/** Where an element is with the page scrolled to its top. */
function boxOf(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  const scrolled = scrollY && styleOf(element).position !== "fixed" ? scrollY : 0;
  return [Math.round(x), Math.round(y + scrolled), Math.round(width), Math.round(height)];
}

function around(nodes: Node[], isKept: (node: Node) => boolean): Node[] {
  if (nodes.length <= 4 * mostNeighbours) return nodes;
  const near = new Set<Node>();
  nodes.forEach((node, index) => {
    if (isKept(node)) for (const each of nodes.slice(Math.max(index - 4, 0), index + 5)) near.add(each);
  });
  return nodes.filter((node, index) => index < mostNeighbours || near.has(node));
}
