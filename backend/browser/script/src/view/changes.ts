// What a click brought into view, or took out of it.
import { liveElement } from "../refs";
import { controls } from "../see/controls";
import { opens } from "../see/describe";
import { nameOf } from "../see/name";
import { isRealLink, roleOf } from "../see/role";
import { isShown } from "../see/shown";
import { squeeze } from "../see/strings";
import { visibleText } from "../see/text";
import { queryAll } from "../see/walk";
import { closest, contains } from "../tree";
import { BRIEF, controlsOf } from "./control";

const MOST_CONTROLS = 25;
const MOST_LINES = 8;

interface View {
  controls: Element[];
  keys: string[];
  lines: Set<string>;
  clicked?: Element;
  state: string;
}

let before: View | undefined;

const keyOf = (control: Element) => `${roleOf(control)} ${nameOf(control)}`;

function linesNow(): string[] {
  const body = document.querySelector("body");
  return body ? visibleText(body).split("\n").map(squeeze).filter(Boolean) : [];
}

function stateOf(element: Element | undefined): string {
  if (!element?.isConnected) return "";
  const open = element.localName === "summary" ? String(element.parentElement?.hasAttribute("open")) : element.ariaExpanded;
  const checked = element.matches("input[type=checkbox],input[type=radio]") ? String(element.matches(":checked")) : element.ariaChecked;
  const flags = { expanded: open, selected: element.ariaSelected, pressed: element.ariaPressed, checked };
  return Object.entries(flags).flatMap(([state, value]) => (value === "true" ? state : value === "false" ? `not ${state}` : [])).join(", ");
}

/** Notes what is in view before a click on `ref`, which may be in another frame. A link to an expected address needs no note. */
export function noteView({ ref, expectsAddress }: { ref: number; expectsAddress: boolean }): void {
  const clicked = liveElement(ref);
  before = undefined;
  if (expectsAddress && clicked && isRealLink(clicked) && !opens(clicked)) return;
  const shown = controls();
  before = { controls: shown, keys: shown.map(keyOf), lines: new Set(linesNow()), clicked, state: stateOf(clicked) };
}

/** Those of `now` that are not in `then`, as an element or, since pages draw things again, by role and name. */
function absentFrom(then: Pick<View, "controls" | "keys">, now: Pick<View, "controls" | "keys">): Element[] {
  const [known, kept] = [new Set(then.controls), new Set(now.controls)];
  const replaced = Map.groupBy(then.keys.filter((_, at) => !kept.has(then.controls[at] as Element)), (key) => key);
  return now.controls.filter((control, at) => !known.has(control) && replaced.get(now.keys[at] ?? "")?.pop() === undefined);
}

/** wire.Changes, and whether they show that the click did something. Text alone may be a clock's. */
export function viewChanges() {
  const then = before;
  if (!then) return {};
  const shown = controls();
  const now = { controls: shown, keys: shown.map(keyOf) };
  const [came, gone] = [absentFrom(then, now), absentFrom(now, then)];
  const names = new Set(came.map(nameOf));
  const lines = linesNow().filter((line) => !then.lines.has(line) && !names.has(line));
  const state = stateOf(then.clicked) === then.state ? "" : stateOf(then.clicked);
  // A row shows its buttons to a pointer that merely passes over it.
  const isRow = (each: Element) => roleOf(each) === "row";
  const byHover = (control: Element) => closest(control, isRow) !== null && !closest(control, (each) => /absolute|fixed/.test(getComputedStyle(each).position));
  const row = then.clicked ? closest(then.clicked, isRow) : null;
  return {
    controls: controlsOf(came.slice(0, MOST_CONTROLS), BRIEF),
    text: lines.slice(0, MOST_LINES),
    state,
    more: Math.max(came.length - MOST_CONTROLS, 0) + Math.max(lines.length - MOST_LINES, 0),
    gone: gone.length,
    acted: Boolean(state) || came.some((each) => !(row && contains(row, each) && byHover(each))) || gone.some((each) => !each.isConnected || !byHover(each)),
  };
}

/** Whether the page shows a spinner, or says that it is loading. */
export function showsBusy(): boolean {
  const marked = queryAll("[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:indeterminate,[class*=spinner i],[class*=skeleton i],.loading,.is-loading,.loader");
  return marked.slice(0, 50).some((each) => isShown(each) && each.textContent.trim().length < 40);
}
