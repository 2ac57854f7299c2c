// Menus and dialogs take a moment to slide or fade into place, and only a person needs to see that.
import { isDrawn } from "../see/shown";
import { contains } from "../tree";

/** A longer animation may time something, such as how long a message stays. */
const BRIEF_MS = 500;

const targetOf = ({ effect }: Animation) => (effect instanceof KeyframeEffect ? effect.target : null);

/** The animations that are under way and will end: all of them, or those of an element and its ancestors. */
export function runningAnimations(around?: Element): Animation[] {
  return document.getAnimations().filter((each) => {
    const target = targetOf(each);
    return each.playState === "running" && target && each.effect?.getTiming().iterations !== Infinity && (!around || contains(target, around));
  });
}

const endOf = (animation: Animation) => Number(animation.effect?.getComputedTiming().endTime);

/**
 * Takes the brief ones to their end, and says whether there were any. The page hears of it in its next frame.
 * What is on its way out keeps its pace: a page often removes it by a timer, and it would seem gone before then.
 */
export function finishBrief(animations: Animation[]): boolean {
  const brief = animations.filter((each) => each.timeline === document.timeline && each.playbackRate > 0 && endOf(each) <= BRIEF_MS);
  const starts = brief.map((each) => each.startTime);
  for (const each of brief) each.currentTime = Math.max(endOf(each) - 1, 0);
  const staying = brief.filter((each) => staysInSight(targetOf(each)));
  brief.forEach((each, index) => {
    if (staying.includes(each)) each.finish();
    else each.startTime = starts[index] ?? document.timeline.currentTime;
  });
  return staying.length > 0;
}

const staysInSight = (element: Element | null) => element !== null && isDrawn(element) && Number(getComputedStyle(element).opacity) > 0.1;
