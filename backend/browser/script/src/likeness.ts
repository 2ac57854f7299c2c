// Controls as a routine remembers them. A description never holds what was typed.
import { elementOf, refOf } from "./refs";
import { captionOf } from "./see/caption";
import { groupsOf, headingTexts, itemOf, partsOf } from "./see/context";
import { allControls, usable } from "./see/controls";
import { type Target, testIdAttributes } from "./see/find";
import { formOf, submits } from "./see/form";
import { memo, resumeLook } from "./see/memo";
import { nameOf } from "./see/name";
import { isField, roleOf } from "./see/role";
import { isSensitive } from "./see/state";
import { clip, squeeze } from "./see/strings";
import { placedTarget, targetOf } from "./see/target";
import { lineOf } from "./see/text";
import { crowdOf, usableTwinsOf } from "./see/twins";
import { inDocumentOrder, queryAll, rootOf } from "./see/walk";
import { roles } from "./words";

/** likeness.Control, which documents each field. */
interface Control {
  target?: Target;
  kind: string;
  role: string;
  name: string;
  type: string;
  marks: string[];
  href: string;
  icon: string;
  classes: string;
  submits: boolean;
  sensitive: boolean;
  form: string;
  section: string;
  row: string[];
  at: [number, number];
}

/** likeness.Seen. */
interface Seen extends Control {
  ref: number;
  twins?: number;
  mateNames: string[];
  otherNames?: string[];
  namesakes?: Control[];
}

// Every command describes its control, so only this many on each side of it are looked at.
const othersEachSide = 25;
const matesEachSide = 4;
const twinsEachSide = 6;
const mostCompared = 400;
const neighbourSelector = "a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable], [role=button], [role=link], [role=tab], [role=menuitem], [role=combobox], [role=textbox], [role=checkbox], [role=switch]";

function kindOf(element: Element): string {
  if (!isField(element)) return "press";
  const type = element instanceof HTMLInputElement ? element.type : "";
  if (type === "file" || type === "password") return type;
  if (/checkbox|^radio$|switch/.test(roleOf(element))) return "tick";
  return roles.choice.includes(roleOf(element)) ? "choice" : "text";
}

const calledOf = memo((element: Element): string => clip(nameOf(element) || (isField(element) ? captionOf(element) : lineOf(element)), 80));

function marksOf(element: Element): string[] {
  // Buttons and ticks share a name, and differ in their value, which nobody typed.
  const value = element.matches("button, [type=submit], [type=radio], [type=checkbox]") ? element.getAttribute("value") : null;
  return ["name", "id", "formcontrolname", "data-action", ...testIdAttributes].flatMap((attribute) => {
    const mark = element.getAttribute(attribute);
    return mark ? [clip(`${attribute}=${mark}${attribute === "name" && value ? `:${value}` : ""}`, 100)] : [];
  });
}

// An address with a query is left out, since it may hold a token.
function hrefOf(element: Element): string {
  const href = element.getAttribute("href") ?? "";
  return /^(#!?$|javascript:|data:)/.test(href) || href.includes("?") ? "" : clip(href, 200);
}

function iconOf(element: Element): string {
  const drawing = element.matches("i, svg, img") ? element : element.querySelector("i, svg, img");
  const marks = [drawing?.getAttribute("class"), drawing?.getAttribute("data-icon"), drawing?.querySelector("use")?.getAttribute("href")];
  return clip(squeeze(marks.join(" ")), 100);
}

function formNameOf(form: Element | null): string {
  if (!form) return "";
  const action = form.getAttribute("action")?.split(/[?#;]/)[0];
  return clip([form.getAttribute("id"), form.getAttribute("name"), action].find(Boolean) ?? "form", 100);
}

function controlOf(element: Element, hasTwins: boolean): Control {
  const { x, y, width, height } = element.getBoundingClientRect();
  const row = hasTwins ? itemOf(element) : [element.closest("tr, li, [role=row]") ?? []].flat();
  return {
    kind: kindOf(element),
    role: roleOf(element),
    name: calledOf(element),
    type: element instanceof HTMLInputElement ? element.type : element.localName,
    marks: marksOf(element),
    href: hrefOf(element),
    icon: iconOf(element),
    classes: clip(squeeze(element.getAttribute("class") ?? ""), 100),
    submits: submits(element),
    sensitive: isField(element) && isSensitive(element),
    form: formNameOf(formOf(element)),
    section: groupsOf(element)[0] ?? headingTexts(element)[0] ?? "",
    row: hasTwins ? partsOf(row, element) : row.flatMap((each) => cellsOf(each as Element, element)),
    at: [Math.round(x + scrollX + width / 2), Math.round(y + scrollY + height / 2)],
  };
}

// Unlike partsOf, it needs no search of the page for twins.
function cellsOf(row: Element, element: Element): string[] {
  if (row.textContent.length > 400) return [];
  const cells = [...row.childNodes].filter((cell) => !cell.contains(element) && !(cell instanceof Element && cell.querySelector("select, textarea, [contenteditable]")));
  return cells.map((cell) => (cell instanceof Element ? lineOf(cell) : squeeze(cell.nodeValue ?? ""))).filter(Boolean);
}

const neighboursIn = memo((root: Document | ShadowRoot) => (root instanceof Document ? [...root.querySelectorAll(neighbourSelector)] : queryAll(neighbourSelector)));

/** The nearest of a list in document order, on each side of an element, that pass a test. */
function around(list: Element[], element: Element, eachSide: number, test: (each: Element) => boolean): Element[] {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (inDocumentOrder(list[middle] ?? element, element) < 0) low = middle + 1;
    else high = middle;
  }
  const reach = 8 * eachSide;
  const passes = (each: Element) => each !== element && test(each);
  return [...list.slice(Math.max(low - reach, 0), low).filter(passes).slice(-eachSide), ...list.slice(low, low + reach).filter(passes).slice(0, eachSide)];
}

function mateNamesOf(element: Element): string[] {
  const form = formOf(element);
  return around(neighboursIn(rootOf(element)), element, matesEachSide, (each) => formOf(each) === form && usable(each)).map(calledOf);
}

/** A control, with what tells it from those around it. Its target has an ordinal, or is a selector, if it may have twins. */
export function likenessOf({ ref, mayHaveTwins }: { ref: number; mayHaveTwins: boolean }): Seen {
  resumeLook();
  const element = elementOf(ref);
  const crowd = mayHaveTwins ? (crowdOf(element) ?? []) : [];
  const shown = mayHaveTwins && crowd.length <= mostCompared ? usableTwinsOf(element) : crowd;
  const others = around(neighboursIn(rootOf(element)), element, othersEachSide, (each) => isField(each) === isField(element));
  const namesakes = around(shown, element, twinsEachSide, (each) => calledOf(each) === calledOf(element));
  return {
    ...controlOf(element, namesakes.length > 0),
    ref,
    twins: namesakes.length && shown.length - 1,
    mateNames: mateNamesOf(element),
    otherNames: others.map(calledOf),
    namesakes: namesakes.map((twin) => controlOf(twin, true)),
  };
}

/** The controls that could be a saved one. On a crowded page, only those that share something with it. */
export function lookalikes({ saved }: { saved: Partial<Control> }): Seen[] {
  const plain = saved.kind === "press" && saved.type && /^[a-z][\w-]*$/.test(saved.type) && !saved.role ? queryAll(saved.type).filter((each) => calledOf(each) === saved.name) : [];
  let pool = [...new Set([...allControls(), ...plain])].filter((each) => isField(each) === (saved.kind !== "press")).sort(inDocumentOrder);
  if (pool.length > mostCompared) {
    const sharesSomething = (each: Element) => calledOf(each) === saved.name || marksOf(each).some((mark) => saved.marks?.includes(mark)) || hrefOf(each) === saved.href;
    pool = pool.filter((each) => sharesSomething(each) && (!saved.row?.[0] || itemOf(each).some((node) => squeeze(node.textContent ?? "").includes(saved.row?.[0] ?? ""))));
  }
  const shown = pool.filter(usable).slice(0, mostCompared);
  return shown.map((element) => ({
    ...controlOf(element, usableTwinsOf(element).length > 1),
    target: targetOf(element),
    ref: refOf(element),
    mateNames: mateNamesOf(element),
  }));
}

/** A target that says where an element is, for one whose text will be another next time. */
export function targetByPlace({ ref }: { ref: number }): Target {
  return placedTarget(elementOf(ref));
}
