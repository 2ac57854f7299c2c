// Learning the names of bare icon buttons from their tooltips.
import { elementOf, refOf } from "../refs";
import { nameOf } from "../see/name";
import { isShown } from "../see/shown";
import { clip, squeeze } from "../see/strings";
import { visibleText } from "../see/text";
import { noteTooltip, tooltipOf } from "../see/tooltips";
import { queryAll, referencedBy } from "../see/walk";
import { elementAt } from "../tree";
import { floats, lineage, rectOf } from "../widget/parts";
import { appeared, watchForPopup } from "../widget/popup";

const LONGEST = 80;

function isInSight(element: Element): boolean {
  const { x, y, width, height } = rectOf(element);
  return element.contains(elementAt(x + width / 2, y + height / 2));
}

/** The next button in sight that has no name and has not been hovered, or 0. */
export function nextNameless(): number {
  const button = queryAll("button,a,[role=button]").find((each) =>
    !each.textContent.trim() && tooltipOf(each) === undefined && isInSight(each) && isShown(each) && !nameOf(each));
  if (!button) return 0;
  noteTooltip(button, "");
  watchForPopup({ ref: refOf(button) });
  return refOf(button);
}

/** Keeps the tooltip that the hovered button shows, and says whether there is one. */
export function readTooltip({ ref }: { ref: number }): boolean {
  const button = elementOf(ref);
  const isTip = (each: Element) => lineage(each, 3).some(floats) && !each.querySelector("a,button,input") && Math.abs(rectOf(each).top - rectOf(button).top) < 120;
  const tips = [...referencedBy(button, "aria-describedby"), ...appeared(button).filter(isTip)];
  const text = tips.map((each) => squeeze(visibleText(each))).find(Boolean);
  if (text) noteTooltip(button, clip(text, LONGEST));
  return text !== undefined;
}
