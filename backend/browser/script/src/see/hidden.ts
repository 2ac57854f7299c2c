// Controls that a person cannot see now, but could bring out.
import { closest, parentOf } from "../tree";
import { usable } from "./controls";
import { memo } from "./memo";
import { isField, roleOf } from "./role";
import { isDrawn } from "./shown";
import { styleOf } from "./walk";

/** resolve.Hiding. */
export type Hiding = "" | "hover" | "closed";

const tallestRow = 400;

/** "hover" for a control that keeps its place in a drawn row or card, "closed" for any other that is not usable. */
export const hidingOf = memo((element: Element): Hiding => {
  if (usable(element)) return "";
  // A text field that is transparent is a trap for robots, whatever is around it.
  const mayAppear = !isField(element) || roleOf(element) === "checkbox";
  return mayAppear && waitsForPointer(element) ? "hover" : "closed";
});

function waitsForPointer(element: Element): boolean {
  if (!element.checkVisibility()) return false;
  const inner = element.getBoundingClientRect();
  if (inner.width <= 1 || inner.height <= 1) return false;
  const row = closest(parentOf(element), (each) => isDrawn(each) && styleOf(each).display !== "contents");
  if (!row || row === document.body) return false;
  const outer = row.getBoundingClientRect();
  const [x, y] = [inner.x + inner.width / 2, inner.y + inner.height / 2];
  // A row may park its actions far to the side, where the keyboard still reaches them.
  const isParked = inner.right < 0 && row.closest("tr, [role=row]") !== null;
  const isFaded = !element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && x >= outer.left && x <= outer.right;
  return (isParked || isFaded) && y >= outer.top && y <= outer.bottom && outer.height <= tallestRow;
}
