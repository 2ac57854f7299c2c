// The controls near a rare word, found from the word rather than by reading around every control.
import { parentOf } from "../tree";
import { fold } from "../words";
import { loosePatternOf, patternOf } from "./shortlist";
import { elementsIn, rootsIn } from "./walk";

const mostMentions = 30;
const mostNeighbours = 50;

/**
 * Those of the elements that share a row or card with a mention of a name or number,
 * or null when that would not be all that it might pick: then every element must be read.
 */
export function nearMentions(elements: Element[], spellings: string[]): Element[] | null {
  const pattern = patternOf(spellings);
  const mentions = mentionsOf(spellings);
  if (!mentions.length || mentions.length > mostMentions) return null;
  const pool = new Set(elements);
  const near = new Set(elements.filter((each) => pattern.test(fold(each.getAttribute("aria-label") ?? ""))));
  for (const mention of mentions) {
    const holder = neighbourhoodOf(mention);
    const found = holder ? [holder, ...elementsIn(holder)].filter((each) => pool.has(each)) : [];
    if (!found.length) return null;
    for (const each of found) near.add(each);
  }
  return elements.filter((each) => near.has(each));
}

function mentionsOf(spellings: string[]): Element[] {
  const [pattern, anywhere] = [patternOf(spellings), loosePatternOf(spellings)];
  const mentions: Element[] = [];
  const visit = (parent: Node): void => {
    for (let node = parent.firstChild; node && mentions.length <= mostMentions; node = node.nextSibling) {
      if (node instanceof Text) {
        const holder = pattern.test(fold(node.data)) ? parentOf(node) : null;
        if (holder && !/^(script|style|title)$/.test(holder.localName)) mentions.push(holder);
      } else if (anywhere.test(fold(node.textContent ?? ""))) {
        visit(node);
      }
    }
  };
  rootsIn(document).forEach(visit);
  return mentions;
}

/** The ancestor that is one of a long list's entries. */
function neighbourhoodOf(element: Element): Element | null {
  for (let at = element, parent; (parent = parentOf(at)); at = parent) {
    if (parent.childElementCount > mostNeighbours) return at === element ? null : at;
  }
  return null;
}
