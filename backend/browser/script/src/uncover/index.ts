// The methods that intent/steps/find/uncover.go calls.
export { endTour, visitDormant } from "./dormant";
export { scrollList, scrollListBack } from "./endless";
export { namedOpener, namedRow, viewVeil } from "./openers";
export { nextNameless, readTooltip } from "./tooltips";
