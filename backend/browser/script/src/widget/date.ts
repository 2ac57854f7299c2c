// A date field that a script runs: what it says of its format, its two ends, or its segments.
import { elementOf, refOf } from "../refs";
import { once } from "../see/memo";
import { labelText } from "../see/name";
import { isDrawn } from "../see/shown";
import { referencedBy } from "../see/walk";
import { contains, descendants } from "../tree";
import { leadsAway, lineage, partsOf, rectOf, valueOf } from "./parts";

/** Each month's names, long and short, in lower case, in the languages that the page may use. */
export const monthNames = once((): string[][] => {
  const declared = /^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0] ?? "en";
  const formats = [declared, navigator.language, "en"].flatMap((language) =>
    (["long", "short"] as const).map((month) => new Intl.DateTimeFormat(language, { month, calendar: "gregory" })));
  return Array.from({ length: 12 }, (_, month) => {
    const day = new Date(2001, month, 15);
    const names = formats.map((format) => format.format(day).toLowerCase().replace(/\.$/, ""));
    return [...new Set([...names, ...names.slice(-2, -1).map((name) => name.slice(0, 3))])].filter((name) => !/\d/.test(name));
  });
});

/** The text boxes of a range that share one frame, or the element alone. */
export function endsOf(element: Element): Element[] {
  const ends = descendants(partsOf(element).box, (each) => each.localName === "input" && isDrawn(each));
  return ends.length === 2 ? ends : [element];
}

type Unit = "year" | "month" | "day" | "hour" | "minute" | "";

function unitOf(segment: Element): Unit {
  const said = /year|month|day(?!period)|hour|minute/i.exec(`${segment.getAttribute("data-type") ?? ""} ${segment.ariaLabel?.split(",")[0] ?? ""}`)?.[0];
  const most = Number(segment.ariaValueMax);
  return (said?.toLowerCase() ?? (most > 999 ? "year" : most === 12 ? "month" : most >= 28 && most <= 31 ? "day" : "")) as Unit;
}

/** The segments of a date that is edited a number at a time, or none. */
export function segmentsOf(element: Element): { segment: Element; unit: Unit }[] {
  if (element.matches("input:not([role=spinbutton]):not([aria-hidden=true]),textarea")) return [];
  for (const holder of lineage(element, element.matches("[role=spinbutton],input") ? 5 : 1)) {
    const segments = [...holder.querySelectorAll("[role=spinbutton]")].map((segment) => ({ segment, unit: unitOf(segment) }));
    const units = segments.map(({ unit }) => unit);
    if (units.includes("year") && units.includes("month") && units.includes("day")) return rectOf(holder).height < 120 ? segments : [];
  }
  return [];
}

export function viewSegments({ ref }: { ref: number }): { ref: number; unit: Unit }[] {
  return segmentsOf(elementOf(ref)).map(({ segment, unit }) => ({ ref: refOf(segment), unit }));
}

export function viewDate({ ref }: { ref: number }) {
  const element = elementOf(ref);
  const { area } = partsOf(element);
  const declared = [...element.attributes].filter(({ name }) => /placeholder|format|^title$/.test(name)).map(({ value }) => value);
  const notes = referencedBy(element, "aria-describedby").map((note) => note.textContent);
  const isIcon = (each: Element) => each.matches("button,[role=button],img") && !contains(each, element) && isDrawn(each) && !leadsAway(each) &&
    rectOf(each).width < 64 && (each.ariaHasPopup === "dialog" || /calendar|\bdate|picker/i.test(each.outerHTML)) && !/clear|reset|remove|delete|today/i.test(each.outerHTML);
  const icon = descendants(area, isIcon).at(-1);
  return {
    hints: [...declared, ...notes, labelText(element)],
    text: valueOf(element),
    ends: endsOf(element).map(refOf),
    icon: icon ? refOf(icon) : 0,
    months: monthNames(),
  };
}
