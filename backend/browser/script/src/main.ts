// The page script's entry: the global `bobby`, which drivers call in an isolated world.
import { listenForPresses, releaseClick } from "./act/click";
import { listenForSpy } from "./act/timers";
import { listenForTyping, releaseTyping } from "./act/typing";
import * as methods from "./methods";
import { Detached, elementOf, hold, refOf } from "./refs";
import { BadSelector } from "./see/find";
import { addClosedRoot } from "./tree";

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
  listenForSpy();
}
