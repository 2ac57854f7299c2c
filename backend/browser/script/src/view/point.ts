// A point in an element.
import { covered, type Reach } from "../act/reach";
import { pinOf } from "../pins";
import { elementOf } from "../refs";
import { isPressable } from "../see/role";
import { closest, contains, elementAt } from "../tree";

interface Offset {
  x: number;
  y: number;
}

/** The page's own corner is the viewport's, as in a screenshot. */
function boxOf(element: Element): DOMRect {
  return element === document.body || element === document.documentElement ? new DOMRect(0, 0, innerWidth, innerHeight) : element.getBoundingClientRect();
}

/** Brings a point of an element into view, and says where it is or what covers it. */
export function reachPoint({ ref, offset }: { ref: number; offset: Offset }): Reach {
  const element = elementOf(ref);
  const at = () => ({ x: boxOf(element).x + offset.x, y: boxOf(element).y + offset.y });
  const hit = () => elementAt(at().x, at().y);
  if (!contains(element, hit())) element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  if (!hit()) scrollBy({ left: at().x - innerWidth / 2, top: at().y - innerHeight / 2, behavior: "instant" });
  const found = hit();
  if (!found) return { obstacle: { kind: "hidden" } };
  return contains(element, found) || found === document.documentElement ? { point: at() } : { obstacle: covered(found) };
}

/** The control at a point of an element, or else the element itself, and where in that the point is. */
export function controlAtPoint(aim: { ref: number; offset: Offset }) {
  const element = elementOf(aim.ref);
  const { width, height } = boxOf(element);
  if (aim.offset.x < 0 || aim.offset.y < 0 || aim.offset.x > width || aim.offset.y > height) return { outside: true, width, height };
  const reached = reachPoint(aim);
  if (!reached.point) return { obstacle: reached.obstacle };
  const { x, y } = reached.point;
  const hit = elementAt(x, y) ?? element;
  const control = closest(hit, (each) => each === element || isPressable(each) || each.localName === "label") ?? element;
  const pressed = control === element && !isPressable(element) && hit !== document.documentElement ? hit : control;
  return { pin: pinOf(pressed), isFrame: hit.localName === "iframe", offset: { x: x - boxOf(pressed).x, y: y - boxOf(pressed).y } };
}
