// A guard for clicks: the page can move between aiming and pressing, and a press
// that would land on anything else is swallowed before the page hears of it.
import { valuesSentBy } from "../after/values";
import { elementOf } from "../refs";
import { isField, roleOf } from "../see/role";
import { closest, elementAt } from "../tree";
import { forgetTyped } from "./filled";
import { type Accepts, covered, forgetAim, type Obstacle, type Point, pressTest, type Reach, reach } from "./reach";
import { earlierSubmits } from "./submitted";
import { afterFrame } from "./timers";

const PRESS_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];
// A guard for a click that was never sent must not eat a person's click later.
const GUARD_MS = 30_000;

let guard: { accepts: Accepts; onField: boolean; until: number; missed?: Obstacle } | undefined;
let pointer: Point | undefined;

function judgePress(event: Event): void {
  if (!guard || !event.isTrusted || !(event instanceof MouseEvent)) return;
  if (!guard.missed) {
    const hit = elementAt(event.clientX, event.clientY);
    if (performance.now() > guard.until || guard.accepts(hit)) {
      if (!guard.onField) forgetTyped();
      return releaseClick();
    }
    guard.missed = covered(hit);
  }
  event.preventDefault();
  event.stopImmediatePropagation();
}

function notePointer(event: PointerEvent): void {
  if (event.isTrusted) pointer = { x: event.clientX, y: event.clientY };
}

/** Called at start-up to run before the page's listeners, and again since document.open drops them. */
export function listenForPresses(): void {
  for (const type of PRESS_EVENTS) addEventListener(type, judgePress, true);
  addEventListener("pointermove", notePointer, { capture: true, passive: true });
}

export function releaseClick(): void {
  guard = undefined;
}

/** browser.Click, which documents each field. */
interface Pressed {
  opens: boolean;
  submitted: boolean;
  values: string[];
}

export async function prepareClick({ ref }: { ref: number }): Promise<Reach & Partial<Pressed>> {
  const reached = await reach({ ref });
  if (reached.obstacle) return reached;
  const element = elementOf(ref);
  listenForPresses();
  pointer = undefined;
  guard = { accepts: pressTest(element), onField: isField(element), until: performance.now() + GUARD_MS };
  const link = closest(element, (each) => each.matches("a[href]"));
  const values = /^(button|link)$/.test(roleOf(element)) ? valuesSentBy(element) : [];
  return { ...reached, opens: link?.matches("[target=_blank],[download]") ?? false, submitted: earlierSubmits(element).length > 0, values };
}

export async function pointerArrived({ point }: { point: Point }): Promise<boolean> {
  const arrived = () => pointer !== undefined && Math.hypot(pointer.x - point.x, pointer.y - point.y) < 4;
  if (!arrived()) await afterFrame();
  return arrived();
}

/** What a swallowed press would have hit; null if the page may have had it. */
export function endClick(): Obstacle | null {
  const missed = guard?.missed ?? null;
  forgetAim();
  releaseClick();
  return missed;
}
