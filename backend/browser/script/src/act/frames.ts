// A frame as its parent sees it.
import { elementOf, liveElement } from "../refs";
import { BadSelector, withoutProbes } from "../see/find";
import { isBehindModal } from "../see/modal";
import { isShown } from "../see/shown";
import { clip } from "../see/strings";
import { selectorOf } from "../see/target";
import { rootOf } from "../see/walk";
import { elementAt } from "../tree";
import { covered, type Point, type Reach } from "./reach";

export interface Box extends Point {
  width: number;
  height: number;
}

/** A selector that tells the frame from its siblings, by what is most likely to last. */
function stepTo(owner: Element): string {
  const root = rootOf(owner);
  for (const attribute of ["title", "name", "id", "src"]) {
    const value = owner.getAttribute(attribute);
    if (!value || value.length > 80 || /['\\\n]/.test(value)) continue;
    const selector = `[${attribute}='${value}']`;
    if (root.querySelectorAll(owner.localName + selector).length === 1) return owner.localName + selector;
  }
  return selectorOf(owner);
}

export function viewFrameOwners({ refs, step }: { refs: number[]; step?: string }) {
  if (step !== undefined && !CSS.supports(`selector(${step})`)) throw new BadSelector("framePath");
  return refs.map((ref) => {
    const owner = liveElement(ref);
    if (!owner || !isShown(owner)) return { shown: false };
    return {
      shown: true,
      selector: stepTo(owner),
      title: clip(owner.getAttribute("title") ?? owner.ariaLabel ?? "", 120),
      selected: step === undefined || (owner.matches(step) && withoutProbes(step, [owner]).length > 0),
      behindModal: isBehindModal(owner),
      hasSource: owner.matches("[src]:not([src=''],[src^='about:'],[src^='javascript:'],[loading=lazy],[srcdoc])"),
    };
  });
}

/** Maps a box of the frame's viewport to this one's, past border, padding and scaling. */
function outwards(owner: Element, box: Box): Box {
  const outer = owner.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(owner);
  const drawn = owner instanceof HTMLElement && owner.offsetWidth && owner.offsetHeight;
  const scaleX = drawn ? outer.width / owner.offsetWidth : 1, scaleY = drawn ? outer.height / owner.offsetHeight : 1;
  return {
    x: outer.x + (owner.clientLeft + parseFloat(paddingLeft) + box.x) * scaleX,
    y: outer.y + (owner.clientTop + parseFloat(paddingTop) + box.y) * scaleY,
    width: box.width * scaleX,
    height: box.height * scaleY,
  };
}

export function boxesThroughFrame({ ref, boxes }: { ref: number; boxes: Box[] }): Box[] {
  const owner = elementOf(ref);
  return boxes.map((box) => outwards(owner, box));
}

export function reachThroughFrame({ ref, point }: { ref: number; point: Point }): Reach {
  const owner = elementOf(ref);
  const where = (): Point => outwards(owner, { ...point, width: 0, height: 0 });
  const scrolls = [
    () => undefined,
    () => owner.scrollIntoView({ block: "center", inline: "center", behavior: "instant" }),
    // In a frame taller than the window, it is the point that has to be centred.
    () => scrollBy({ left: where().x - innerWidth / 2, top: where().y - innerHeight / 2, behavior: "instant" }),
  ];
  let hit: Element | null = null;
  for (const scroll of scrolls) {
    scroll();
    const { x, y } = where();
    hit = elementAt(x, y);
    if (hit === owner) return { point: { x, y } };
  }
  return { obstacle: covered(hit) };
}
