// A calendar: runs of day numbers under the name of a month, and the controls that turn its pages.
import { announce } from "../act/set";
import { elementOf, refOf } from "../refs";
import { isDisabled } from "../see/state";
import { attributesOf } from "../see/strings";
import { styleOf } from "../see/walk";
import { closest, contains } from "../tree";
import { ownText } from "./chips";
import { monthNames } from "./date";
import { rectOf } from "./parts";
import { elementsUnder, popupOf, presenceOf } from "./popup";

const SHORTEST_MONTH = 28;

function drawnIn(root: Element): Element[] {
  return elementsUnder(root).flatMap((each) => (presenceOf(each) === "absent" ? [] : [each, ...drawnIn(each)]));
}

/** The day cells of each month that is drawn, less the days of its neighbours. */
function monthsAmong(parts: Element[]): Element[][] {
  const runs: Element[][] = [];
  for (const part of parts) {
    const day = /^\d\d?$/.test(ownText(part)) && !part.closest("th,[role=rowheader],select") ? Number(ownText(part)) : 0;
    const run = runs.at(-1);
    if (day === 1) runs.push([part]);
    else if (run && day === run.length + 1 && day <= 31) run.push(part);
  }
  return runs.filter((run) => run.length >= SHORTEST_MONTH);
}

function monthNamed(text: string): number {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  return words.map((word) => monthNames().findIndex((names) => names.includes(word))).find((month) => month >= 0) ?? -1;
}

function shownIn(part: Element): string {
  if (part instanceof HTMLSelectElement) return part.selectedOptions[0]?.label ?? "";
  return part instanceof HTMLInputElement ? part.value : ownText(part);
}

/** The first month that a heading names, counted from the year 0. */
function monthOf(heading: Element[]): number | undefined {
  const text = heading.map(shownIn).join(" ");
  const year = /(?<!\d)\d{4}(?!\d)/.exec(text)?.[0];
  const numbered = /\d{4}\s*[年년./-]\s*(\d\d?)(?!\d)/.exec(text)?.[1];
  const month = numbered ? Number(numbered) - 1 : monthNamed(text);
  return year && month >= 0 ? Number(year) * 12 + month : undefined;
}

function calendarOf(element: Element) {
  const popup = popupOf(element);
  const parts = popup ? [popup, ...drawnIn(popup)] : [];
  const months = monthsAmong(parts);
  const firstDay = months[0]?.[0];
  if (!firstDay) return undefined;
  const heading = parts.filter((each) => rectOf(each).bottom <= rectOf(firstDay).top + 1 || (contains(each, firstDay) && ownText(each).length > 2));
  const first = monthOf(heading);
  return first === undefined ? undefined : { parts, months, heading, first };
}

/** The arrows that turn back and forward, those for one month first. */
function arrowsIn(heading: Element[]): { back: Element[]; forward: Element[] } {
  const pressable = heading.filter((each) => (each.matches("button,a,[role=button]") || styleOf(each).cursor === "pointer") && rectOf(each).width <= 64 && rectOf(each).width > 4);
  const arrows = pressable.filter((each) => !pressable.some((outer) => outer !== each && contains(outer, each)) && !isDisabled(each) && !/\d/.test(each.textContent) && monthNamed(each.textContent) < 0)
    .sort((a, b) => rectOf(a).x - rectOf(b).x);
  const saying = (words: RegExp) => arrows.filter((each) => words.test(`${attributesOf(each, ["aria-label", "title", "class"])} ${each.textContent}`));
  const [back, forward] = [saying(/prev|[‹«<]/i), saying(/next|[›»>]/i)];
  if (back.length || forward.length) return { back: back.reverse(), forward };
  // Nameless arrows point away from the middle, and the outer ones go further.
  const half = arrows.length === 4 ? 2 : 1;
  return { back: arrows.slice(0, half).reverse(), forward: arrows.slice(half).slice(-half) };
}

/** The months that are drawn, and the cell of a day if its month is one of them; null with no calendar. */
export function viewCalendar({ ref, month, day }: { ref: number; month: number; day: number }) {
  const calendar = calendarOf(elementOf(ref));
  if (!calendar) return null;
  const { parts, months, heading, first } = calendar;
  const number = months[month - first]?.[day - 1];
  // The number itself may let the pointer through to its cell.
  const cell = number && (closest(number, (each) => styleOf(each).pointerEvents !== "none" && ownText(each).length + each.textContent.trim().length <= 4) ?? number);
  const { back, forward } = arrowsIn(heading);
  const confirm = parts.find((each) => each.matches("button,[role=button]") && /^(ok|apply|done|confirm|select)$/i.test(each.textContent.trim()));
  return {
    first,
    cell: cell ? refOf(cell) : 0,
    disabled: number !== undefined && isDisabled(number),
    back: back.map(refOf),
    forward: forward.map(refOf),
    confirm: confirm ? refOf(confirm) : 0,
  };
}

/** Sets one of the calendar's own year and month fields towards a month, and says whether there was one to set. */
export function jumpCalendar({ ref, month }: { ref: number; month: number }): boolean {
  const year = String(Math.floor(month / 12));
  const fields = calendarOf(elementOf(ref))?.parts.flatMap((each) => [...each.querySelectorAll<HTMLSelectElement | HTMLInputElement>(":scope > select, :scope > input")]) ?? [];
  const yearField = fields.find((each) => /^\d{4}$/.test(shownIn(each)));
  const monthField = fields.find((each) => monthNamed(shownIn(each)) >= 0);
  const set = (field: HTMLSelectElement | HTMLInputElement | undefined, wanted: (label: string) => boolean): boolean => {
    if (!field || wanted(shownIn(field))) return false;
    const value = field instanceof HTMLSelectElement ? [...field.options].find(({ label }) => wanted(label))?.value : field === yearField ? year : undefined;
    if (value === undefined) return false;
    field.value = value;
    announce(field, "input", "change", "keyup");
    return true;
  };
  if (!yearField || shownIn(yearField) === year) return set(monthField, (label) => monthNamed(label) === month % 12);
  // A list may offer only the years around the one on show, and then offers more from its end.
  const offered = yearField instanceof HTMLSelectElement ? [...yearField.options].map(({ label }) => label).filter((label) => /^\d{4}$/.test(label)) : [year];
  const [nearest] = offered.sort((a, b) => Math.abs(Number(a) - Number(year)) - Math.abs(Number(b) - Number(year)));
  return set(yearField, (label) => label === nearest);
}
