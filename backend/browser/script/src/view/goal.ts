// The parts of a page that bear on a goal, such as the links under a heading that it names.
import { controls } from "../see/controls";
import { memo } from "../see/memo";
import { nameOf } from "../see/name";
import { attributesOf } from "../see/strings";
import { parentOf } from "../tree";
import { fold } from "../words";
import { BRIEF, type Control, controlsOf, withoutRepeats } from "./control";

const MOST_LOOKED_AT = 1500;
const MOST_SHOWN = 15;
const LEVELS = 5;
const HEADING = "h1,h2,h3,h4,h5,h6,legend,caption,[role=heading]";

/** What a part of the page is called: its label, and a heading just before it or at its start. */
const titleOf = memo((part: Element): string => {
  const heading = [part.firstElementChild, part.previousElementSibling].find((each) => each?.matches(HEADING) && each.localName !== "h1");
  return fold(`${attributesOf(part, ["aria-label", "id", "class"])} ${heading?.textContent ?? ""}`);
});

function worthOf(control: Element, stem: string): number {
  if (fold(nameOf(control)).includes(stem)) return 1;
  let part = parentOf(control);
  for (let level = 0; part && part !== document.body && level < LEVELS; level++, part = parentOf(part)) {
    if (titleOf(part).includes(stem)) return 0.8;
  }
  return fold(attributesOf(control, ["href", "id", "name"])).includes(stem) ? 0.7 : 0;
}

/** The controls that a goal's words are found in or around. The last word is usually what the goal is about. */
export function controlsAbout({ stems }: { stems: string[] }): Control[] {
  const all = controls().slice(0, MOST_LOOKED_AT);
  const scores = all.map(() => 0);
  stems.map(fold).forEach((stem, place) => {
    const worths = all.map((control) => worthOf(control, stem));
    // A word that is all over the page tells little.
    const rarity = Math.log(1 + all.length / (1 + worths.filter(Boolean).length));
    worths.forEach((worth, at) => (scores[at] = (scores[at] ?? 0) + worth * rarity * (place === stems.length - 1 ? 2 : 1)));
  });
  const best = Math.max(...scores, 0);
  const about = all.filter((control, at) => best > 0 && (scores[at] ?? 0) >= 0.6 * best && nameOf(control));
  return controlsOf(withoutRepeats(about).slice(0, MOST_SHOWN), BRIEF);
}
