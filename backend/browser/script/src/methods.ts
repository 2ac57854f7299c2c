// The page script's interface: every function that Go may call, by its name here.
// A method takes one object and returns JSON. TestGoCallsTheScriptAsDeclared holds each call against these types.
export * from "./act";
export * from "./after";
export * from "./owner";
export * from "./rows";
export * from "./uncover";
export * from "./view";
export * from "./vision";
export * from "./widget";
export { likenessOf, lookalikes, targetByPlace } from "./likeness";
export { heldTexts, sensitiveBoxes } from "./mask";
export { pin } from "./pins";
export { collect } from "./see/collect";
export { collectNamed } from "./see/exact";
