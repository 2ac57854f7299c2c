export { noteView, showsBusy, viewChanges } from "./changes";
export { controlsAbout } from "./goal";
export { controlAtPoint, reachPoint } from "./point";
export { hideSensitive, showSensitive } from "./print";
