export { findLists } from "./list";
export { controlsNearRows } from "./pager";
export { peekRows, readRows } from "./read";
export { scrollRows } from "./scroll";
