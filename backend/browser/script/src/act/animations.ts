// Menus and dialogs take a moment to slide or fade into place, and only a person needs to see that.
import { contains } from "../tree";

/** A longer animation may time something, such as how long a message stays. */
const BRIEF_MS = 500;

/** The animations that are under way and will end: all of them, or those of an element and its ancestors. */
export function runningAnimations(around?: Element): Animation[] {
  return document.getAnimations().filter(({ playState, effect }) => {
    const target = effect instanceof KeyframeEffect ? effect.target : null;
    return playState === "running" && target && effect?.getTiming().iterations !== Infinity && (!around || contains(target, around));
  });
}

/** Takes the brief ones to their end, and says whether there were any. The page hears of it in its next frame. */
export function finishBrief(animations: Animation[]): boolean {
  const brief = animations.filter((each) => each.timeline === document.timeline && each.playbackRate !== 0 && Number(each.effect?.getComputedTiming().endTime) <= BRIEF_MS);
  for (const animation of brief) animation.finish();
  return brief.length > 0;
}
