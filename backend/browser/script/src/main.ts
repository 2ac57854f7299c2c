// The page script's entry: the global `bobby`, which drivers call in an isolated world.
import { endClick, listenForPresses, pointerArrived, prepareClick, releaseClick } from "./act/click";
import { activatedBy, focus, focused } from "./act/focus";
import { boxesThroughFrame, reachThroughFrame, viewFrameOwners } from "./act/frames";
import { probe, stillShown } from "./act/probe";
import { reach, scroll } from "./act/reach";
import { afterFrame } from "./act/timers";
import { listenForTyping, releaseTyping } from "./act/typing";
import { awaitMutation } from "./act/watch";
import * as likeness from "./likeness";
import * as owner from "./owner";
import { pin } from "./pins";
import * as after from "./after";
import * as rows from "./rows";
import { heldTexts, sensitiveBoxes } from "./mask";
import { Detached, elementOf, hold, refOf } from "./refs";
import { collect } from "./see/collect";
import { collectNamed } from "./see/exact";
import { BadSelector } from "./see/find";
import { addClosedRoot } from "./tree";
import { extract, pageText } from "./view/content";
import { viewControl } from "./view/control";
import { glance, noteFields, revealedFields } from "./view/glance";
import { forms, snapshot } from "./view/snapshot";
import * as view from "./view";
import * as uncover from "./uncover";
import * as vision from "./vision";
import * as widget from "./widget";

const methods = {
  collect, collectNamed, pin,
  title: () => document.title,
  // Reaching and clicking.
  reach, scroll, prepareClick, pointerArrived, endClick, activatedBy, focus, focused,
  viewFrameOwners, reachThroughFrame, boxesThroughFrame,
  // Waiting.
  afterFrame, awaitMutation, probe, stillShown,
  // Looking.
  glance, noteFields, revealedFields, viewControl, snapshot, forms, pageText, extract, heldTexts, sensitiveBoxes,
  ...after,
  ...owner,
  ...rows,
  ...view,
  ...uncover,
  ...likeness,
  ...vision,
  ...widget,
};

/** A guard set for input that was never sent must not swallow the input that these methods lead to. */
const BEGINS_INPUT = new Set<keyof typeof methods>(["reach", "prepareClick", "focus", "focused", "beginTyping", "prepareField", "setPicker"]);

/**
 * Runs a method. The JSON reply is {value}, {detached: true} for an element that
 * is gone, or {invalid} with what is wrong with the arguments.
 */
async function call(method: keyof typeof methods, args: string): Promise<string> {
  if (BEGINS_INPUT.has(method)) {
    releaseClick();
    releaseTyping();
  }
  try {
    const run = methods[method] as (args: unknown) => unknown;
    return JSON.stringify({ value: await run(JSON.parse(args)) });
  } catch (error) {
    if (error instanceof Detached) return JSON.stringify({ detached: true });
    if (error instanceof BadSelector) return JSON.stringify({ invalid: `${error.message} is not a valid CSS selector` });
    throw error;
  }
}

// An own property: `bobby` alone could be an element that the page gave that id.
if (!Object.hasOwn(globalThis, "bobby")) {
  Object.defineProperty(globalThis, "bobby", { value: { call, adopt: refOf, hold, element: elementOf, addClosedRoot } });
  listenForPresses();
  listenForTyping();
}
