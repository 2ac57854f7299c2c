// The methods that say what a page shows.
export { noteView, showsBusy, viewChanges } from "./changes";
export { extract, pageText, title } from "./content";
export { viewControl } from "./control";
export { glance, noteFields, revealedFields } from "./glance";
export { controlsAbout } from "./goal";
export { controlAtPoint, reachPoint } from "./point";
export { hideSensitive, showSensitive } from "./print";
export { forms, snapshot } from "./snapshot";
