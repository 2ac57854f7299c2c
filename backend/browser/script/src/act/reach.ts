// Getting to an element as a person would: scrolled into view, at rest and uncovered.
import { pinnedElement, pinOf } from "../pins";
import { Detached, elementOf } from "../refs";
import { labelsOf, nameOf } from "../see/name";
import { isField, roleOf } from "../see/role";
import { isKeyCatcher, isShown, isUsable, standInOf } from "../see/shown";
import { isDisabled } from "../see/state";
import { lineOf } from "../see/text";
import { clip } from "../see/strings";
import { closest, contains, elementAt, parentOf } from "../tree";
import { finishBrief, runningAnimations } from "./animations";
import { kindOf } from "./kind";
import { afterFrame } from "./timers";

export interface Point {
  x: number;
  y: number;
}

export interface Obstacle {
  kind: "hidden" | "disabled" | "readOnly" | "moving" | "unfocusable" | "covered" | "wrongKind";
  cover?: string;
  coverName?: string;
}

export type Reach = { point: Point; obstacle?: never } | { obstacle: Obstacle; point?: never };

/** Says whether a press on `hit` counts as a press on the element. */
export type Accepts = (hit: Element | null) => boolean;

const INTERACTIVE = "a[href],button,input,select,textarea,summary,[role=button],[role=link]";
// Where in a box to try, as fractions: the middle first.
const SAMPLES = [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85], [0.03, 0.5], [0.97, 0.5]] as const;
const ALIGNMENTS: ScrollLogicalPosition[] = ["center", "end", "start"];

/** The small wrapper that a widget draws around its control, with no other field in it. */
export function wrapperOf(element: Element): Element {
  const limit = Math.max(element.getBoundingClientRect().height, 24) * 3 + 40;
  let wrapper = element;
  for (let depth = 0, parent = parentOf(element); parent && depth < 4; depth++, parent = parentOf(parent)) {
    if (parent === document.body || parent.getBoundingClientRect().height > limit) break;
    const rivals = [...parent.querySelectorAll("input,select,textarea,[role=combobox]")];
    if (rivals.some((rival) => rival !== element && !contains(rival, element) && rival.ariaHidden !== "true" && isShown(rival))) break;
    wrapper = parent;
  }
  return wrapper;
}

/** What to press to operate the element: itself, and for a field also its labels and the art drawn over it. */
function surfacesOf(element: Element): Element[] {
  if (!isField(element)) return [element];
  // A label passes a click on to a tick box or a file input; anything else it only focuses.
  const labels = /^(checkbox|radio|file)$/.test(kindOf(element)) ? labelsOf(element).filter((label) => label instanceof HTMLLabelElement) : [];
  const art = isShown(element) && kindOf(element) === "text" ? wrapperOf(element) : (standInOf(element) ?? element.parentElement);
  const tight = art && (!isShown(element) || contains(wrapperOf(element), art));
  return [element, ...labels, ...(tight ? [art] : [])];
}

/** A press counts inside a surface, unless another control there would take it: a link in a label, say. */
export function pressTest(element: Element): Accepts {
  const surfaces = surfacesOf(element);
  const holdsControls = aimed?.element === element || (!isField(element) && !element.matches(INTERACTIVE));
  return (hit) => {
    const taker = closest(hit, (each) => surfaces.includes(each) || (!holdsControls && each.matches(INTERACTIVE)));
    if (taker && surfaces.includes(taker)) return true;
    // A web component's slotted text is hit as its host.
    return hit !== null && hit.shadowRoot !== null && hit.shadowRoot === element.getRootNode();
  };
}

let aimed: { element: Element; offset: Point } | undefined;

/** Makes the next press on an element, such as a canvas, land on this point of it and no other. */
export function aimAt(element: Element, point: Point): void {
  const { x, y } = element.getBoundingClientRect();
  aimed = { element, offset: { x: point.x - x, y: point.y - y } };
}

export function forgetAim(): void {
  aimed = undefined;
}

function pointsOn(surface: Element): Point[] {
  if (aimed?.element === surface) {
    const { x, y } = surface.getBoundingClientRect();
    return [{ x: Math.floor(x + aimed.offset.x), y: Math.floor(y + aimed.offset.y) }];
  }
  const own = [...surface.getClientRects()];
  // A link of floats, or with display: contents, has no area of its own.
  const boxes = own.some((box) => box.width && box.height) ? own : [...surface.children].map((child) => child.getBoundingClientRect());
  return boxes.slice(0, 8).flatMap((box) => {
    const left = Math.max(box.left, 0), top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left, height = Math.min(box.bottom, innerHeight) - top;
    if (width < 2 || height < 2) return [];
    return SAMPLES.map(([x, y]) => ({ x: Math.floor(left + width * x), y: Math.floor(top + height * y) }));
  });
}

export function covered(hit: Element | null): Obstacle {
  if (!hit) return { kind: "hidden" };
  const floats = (each: Element) => /dialog/.test(roleOf(each)) || /^(fixed|sticky)$/.test(getComputedStyle(each).position);
  const cover = closest(hit, floats) ?? hit;
  const words = clip(nameOf(cover) || lineOf(cover), 80);
  const coverName = words || clip(cover.localName + (cover.id ? `#${cover.id}` : ""), 80);
  return { kind: "covered", cover: roleOf(cover) || "an element", coverName };
}

/** Finds an accepted point on one of the surfaces, scrolling only if there is none. */
function reachSurfaces(surfaces: Element[], accepts: Accepts): Reach {
  let cover: Element | null = null;
  const drawn = surfaces.find((surface) => isShown(surface)) ?? surfaces[0];
  for (const block of [undefined, ...ALIGNMENTS]) {
    if (block) drawn?.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    for (const surface of surfaces) {
      for (const point of pointsOn(surface)) {
        const hit = elementAt(point.x, point.y);
        if (accepts(hit)) return { point };
        if (block) cover ??= hit;
      }
    }
  }
  return { obstacle: covered(cover) };
}

/** For input that needs the focus but no press: the widget's own art is no cover. */
export function reachField(element: Element): Reach {
  if (!isUsable(element)) return { obstacle: { kind: "hidden" } };
  if (isDisabled(element)) return { obstacle: { kind: "disabled" } };
  const direct = reachDirectly(element);
  if (direct) return direct;
  const surfaces = [element, standInOf(element) ?? element, ...labelsOf(element), wrapperOf(element)];
  const own: Accepts = (hit) => surfaces.some((surface) => contains(surface, hit));
  return reachSurfaces(isShown(element) && !isKeyCatcher(element) ? [element] : surfaces, own);
}

function reachDirectly(element: Element): Reach | undefined {
  const [point] = pointsOn(element);
  return point && contains(element, elementAt(point.x, point.y)) ? { point } : undefined;
}

/** Whether the element moves from one frame to the next. Only an animated one costs a frame. */
async function isMoving(element: Element): Promise<boolean> {
  if (finishBrief(runningAnimations(element))) await afterFrame();
  if (!runningAnimations(element).length) return false;
  await afterFrame();
  const before = element.getBoundingClientRect();
  await afterFrame();
  return hasMoved(element, before);
}

function hasMoved(element: Element, before: DOMRect): boolean {
  const now = element.getBoundingClientRect();
  return Math.abs(now.x - before.x) + Math.abs(now.y - before.y) > 1;
}

export async function reach({ ref, evenIfDisabled }: { ref: number; evenIfDisabled?: boolean }): Promise<Reach> {
  const element = elementOf(ref);
  if (!isUsable(element)) return { obstacle: { kind: "hidden" } };
  if (!evenIfDisabled && isDisabled(element)) return { obstacle: { kind: "disabled" } };
  if (await isMoving(element)) return { obstacle: { kind: "moving" } };
  elementOf(ref); // the page may have drawn it anew meanwhile
  const look = () => reachSurfaces(surfacesOf(element), pressTest(element));
  const before = element.getBoundingClientRect();
  const reached = look();
  if (!hasMoved(element, before)) return reached;
  await afterScrollTo(element);
  return look();
}

/** The page hears of a scroll in its next frame, and may then bring out a header, or use the element for another row. */
export async function afterScrollTo(element: Element): Promise<void> {
  const pin = pinOf(element);
  await afterFrame();
  if (!pinnedElement(pin)) throw new Detached();
}

export function scroll({ ref, deltaX, deltaY }: { ref: number; deltaX?: number; deltaY?: number }): void {
  const element = ref ? elementOf(ref) : null;
  if (!deltaX && !deltaY) return element?.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const page = document.scrollingElement ?? document.documentElement;
  const overflows = (each: Element) => (deltaY ? each.scrollHeight > each.clientHeight : each.scrollWidth > each.clientWidth);
  const scrolls = (each: Element) => overflows(each) && /auto|scroll/.test(getComputedStyle(each).overflow);
  // An app that fills the window scrolls a pane, not the document.
  const start = element ?? (overflows(page) ? null : elementAt(innerWidth / 2, innerHeight / 2));
  (closest(start, scrolls) ?? page).scrollBy({ left: deltaX, top: deltaY, behavior: "instant" });
}
