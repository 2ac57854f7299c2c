// The controls around a list, among which is the one that turns its page.
import { refOf } from "../refs";
import { nameOf } from "../see/name";
import { isShown } from "../see/shown";
import { isDisabled } from "../see/state";
import { attributesOf, clip, squeeze } from "../see/strings";
import { queryAll } from "../see/walk";
import { parentOf, walk } from "../tree";
import { type Handle, listAt, lookalikes } from "./list";
import { TABLES } from "./table";

const PRESSABLE = "a,button,[role=button],[role=link],[role=menuitem],input[type=submit],input[type=button],[onclick],li[tabindex]";
const MOST_CONTROLS = 200;

const follows = (a: Element, b: Element) => Boolean(b.compareDocumentPosition(a) & Node.DOCUMENT_POSITION_FOLLOWING);
const isMarked = (element: Element, mark: RegExp) => [element, element.parentElement].some((each) => mark.test(each?.getAttribute("class") ?? ""));

/** rows.Control, which documents each field. */
function describe(control: Element, lastRow: Element, distance: number) {
  const pressable = control.matches(PRESSABLE);
  const text = squeeze(control.textContent);
  const icon = control.querySelector("svg,i,[class*=icon]");
  const around = [control.parentElement, control.parentElement?.parentElement, control.parentElement?.parentElement?.parentElement];
  const form = control instanceof HTMLButtonElement || control instanceof HTMLInputElement ? (control.type === "submit" ? control.form : null) : null;
  return {
    ref: refOf(control),
    names: [text, pressable ? nameOf(control) : "", control.getAttribute("title") ?? control.parentElement?.getAttribute("title") ?? ""].map((each) => clip(each, 60)),
    marks: clip([control, control.parentElement?.localName === "li" ? control.parentElement : null, icon].map((each) => (each ? attributesOf(each, ["rel", "id", "class", "data-testid", "data-icon"]) : "")).join(" "), 300),
    around: clip(around.map((each) => (each ? attributesOf(each, ["id", "class", "aria-label"]) : "")).join(" "), 300),
    disabled: !pressable || isDisabled(control) || isMarked(control, /(^|[\s-])disabled(\s|$)/),
    current: control.closest("[aria-current]:not([aria-current=false])") !== null || isMarked(control, /active|current|selected/i) || (!pressable && /^\d+$/.test(text)),
    after: follows(control, lastRow),
    posts: form?.getAttribute("method")?.toLowerCase() === "post",
    opensMenu: control.hasAttribute("aria-haspopup") || control.hasAttribute("aria-expanded"),
    distance,
  };
}

/** The controls and page numbers near the list, the nearest first, without those that are nearer to another list. */
export function controlsNearRows({ handle }: { handle: Handle }) {
  const list = listAt(handle);
  const lastRow = list?.rows.at(-1);
  if (!list || !lastRow) return [];
  const { holder } = list;
  const rivals = [...queryAll(TABLES).filter((each) => each.querySelector("td,[role=gridcell],[role=cell]")), ...lookalikes(handle.place)].filter((each) => !each.contains(holder) && !holder.contains(each) && isShown(each));
  const passed = new Set<Element>([...list.rows, ...(list.table?.head ?? []), ...rivals]);
  const found: ReturnType<typeof describe>[] = [];
  for (let at: Element | null = holder, distance = 0; at && found.length < MOST_CONTROLS; at = parentOf(at), distance++) {
    const shared = rivals.filter((each) => at?.contains(each));
    const isOwn = (control: Element) => !shared.length || (follows(control, holder) && !shared.some((rival) => follows(rival, holder) && follows(control, rival)));
    walk(at, (element) => {
      if (passed.has(element) || found.length >= MOST_CONTROLS) return false;
      const isControl = element.matches(PRESSABLE) && !element.querySelector(PRESSABLE);
      if (!isControl && (element.firstElementChild || !/^\s*\d+\s*$/.test(element.textContent))) return true;
      if (element.textContent.trim().length < 60 && isShown(element) && isOwn(element)) found.push(describe(element, lastRow, distance));
      return false;
    });
    passed.add(at);
  }
  return found;
}
