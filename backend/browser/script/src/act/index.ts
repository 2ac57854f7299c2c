// The methods that reach a control, click it and wait for the page.
export { endClick, pointerArrived, prepareClick } from "./click";
export { activatedBy, focus, focused } from "./focus";
export { boxesThroughFrame, reachThroughFrame, viewFrameOwners } from "./frames";
export { probe, stillShown } from "./probe";
export { reach, scroll } from "./reach";
export { afterFrame } from "./timers";
export { afterAppearing, awaitMutation, isAtRest } from "./watch";
