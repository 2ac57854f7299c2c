// The page script's entry: the global `bobby`, which drivers call in an isolated world.
import { Detached, elementOf, refOf } from "./refs";
import { addClosedRoot } from "./tree";

const methods = { title: () => document.title };

/** Runs a method. The JSON reply is {value}, or {detached: true} for an element that is gone. */
async function call(method: keyof typeof methods, args: string): Promise<string> {
  try {
    const run = methods[method] as (args: unknown) => unknown;
    return JSON.stringify({ value: await run(JSON.parse(args)) });
  } catch (error) {
    if (error instanceof Detached) return JSON.stringify({ detached: true });
    throw error;
  }
}

// An own property: `bobby` alone could be an element that the page gave that id.
if (!Object.hasOwn(globalThis, "bobby")) {
  Object.defineProperty(globalThis, "bobby", { value: { call, adopt: refOf, element: elementOf, addClosedRoot } });
}
