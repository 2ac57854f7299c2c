// From a place that a vision provider pointed at, to the element that it meant.
import type { Box } from "../act/frames";
import { aimAt, type Point, wrapperOf } from "../act/reach";
import { elementOf, liveElement, refOf } from "../refs";
import { codeBoxes } from "../see/boxes";
import type { Scan } from "../see/collect";
import { controls } from "../see/controls";
import { type Candidate, describe } from "../see/describe";
import { obstructions } from "../see/obstruction";
import { isField } from "../see/role";
import { isShown, standInOf } from "../see/shown";
import { lineOf } from "../see/text";
import { elementsIn } from "../see/walk";
import { closest, contains, elementAt, parentOf } from "../tree";
import { fold } from "../words";

const graphics = "canvas, img, svg, video";

export function refAt({ point }: { point: Point }): number {
  const hit = elementAt(point.x, point.y);
  return hit ? refOf(hit) : 0;
}

/** Where an element is drawn in the viewport; one that is gone or hidden has no area. */
export function boxOf({ ref }: { ref: number }): Box {
  const element = liveElement(ref);
  const drawn = element && (isShown(element) ? element : standInOf(element));
  const { x, y, width, height } = drawn?.getBoundingClientRect() ?? new DOMRect();
  return { x, y, width, height };
}

/** The field that a press on the element would reach, through its label or the art drawn for it. */
function fieldAt(hit: Element): Element | null {
  const fields = controls().filter(isField);
  const label = closest(hit, (each) => each instanceof HTMLLabelElement) as HTMLLabelElement | null;
  const field =
    closest(hit, (each) => fields.includes(each)) ??
    fields.find((each) => each === label?.control) ??
    fields.find((each) => contains(isShown(each) ? wrapperOf(each) : (standInOf(each) ?? each), hit));
  return field ? (codeBoxes(field)?.[0] ?? field) : null;
}

export function controlAt(hit: Element): Element | null {
  const known = new Set(controls());
  const taker = closest(hit, (each) => known.has(each) || each instanceof HTMLLabelElement);
  return taker instanceof HTMLLabelElement ? taker.control : taker;
}

/** Something drawn that a script may have made a control of, unlike the space between things. */
export function thingAt(hit: Element): Element | null {
  const graphic = closest(hit, (each) => each.matches(graphics));
  if (graphic) return graphic;
  const { width, height } = hit.getBoundingClientRect();
  if (hit === document.body || hit === document.documentElement || width * height > (innerWidth * innerHeight) / 4) return null;
  const hasOwnText = [...hit.childNodes].some((node) => node instanceof Text && node.data.trim());
  return hasOwnText || isPainted(hit) || getComputedStyle(hit).cursor === "pointer" ? hit : null;
}

export function isPainted(element: Element): boolean {
  const { backgroundColor, backgroundImage, borderTopWidth } = getComputedStyle(element);
  return backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none" || parseFloat(borderTopWidth) > 0;
}

/** Describes what is to be pressed. Unless it is an ordinary control, the press lands on the very point. */
export function aimed(element: Element, point: Point): Candidate | null {
  if (element.matches(graphics) || controlAt(element) !== element) aimAt(element, point);
  return describe([element])[0] ?? null;
}

/** The banner or overlay that a control belongs to, which must go for a dismissal to count. */
function obstructionOf(control: Element): Element {
  let outermost: Element | null = null;
  for (let at: Element | null = control; at && at !== document.body; at = parentOf(at)) {
    if (obstructions().includes(at)) return at;
    if (/^(fixed|sticky|absolute)$/.test(getComputedStyle(at).position)) outermost = at;
  }
  const parent = parentOf(control);
  return outermost ?? (parent && parent !== document.body ? parent : control);
}

/** The element that a command of this kind means by a point on the element `ref`; null if there is none. */
export function meantAt({ ref, point, want }: { ref: number; point: Point; want: Scan["want"] }): Candidate | null {
  const hit = elementOf(ref);
  const presses = want === "submit" || want === "activate" || want === "dismiss";
  const meant = presses || want === "any" || want === "value" ? (controlAt(hit) ?? thingAt(hit)) : fieldAt(hit);
  if (!meant) return null;
  const candidate = presses ? aimed(meant, point) : (describe([meant])[0] ?? null);
  return candidate && want === "dismiss" ? { ...candidate, obstruction: refOf(obstructionOf(meant)) } : candidate;
}

/** Where an element is laid out, however anything is scrolled. */
export function placeOf({ ref }: { ref: number }): Point {
  const element = elementOf(ref);
  let { x, y } = element.getBoundingClientRect();
  for (let at = parentOf(element); at; at = parentOf(at)) [x, y] = [x + at.scrollLeft, y + at.scrollTop];
  return { x: Math.round(x), y: Math.round(y) };
}

/** The smallest element that shows a text, which proves that a provider did not make it up. */
export function showing({ text }: { text: string }): Candidate | null {
  const sought = fold(text);
  const holders = elementsIn(document.body).filter((each) => fold(each.textContent ?? "").includes(sought));
  const shown = holders.filter((each) => isShown(each) && fold(lineOf(each)).includes(sought));
  const [smallest] = shown.reverse().sort((a, b) => lineOf(a).length - lineOf(b).length);
  // A value is most of its element's text; a word found in a paragraph is not.
  return smallest && lineOf(smallest).length <= 2 * sought.length + 24 ? (describe([smallest])[0] ?? null) : null;
}
