// What a control says without words: its icon, its tooltip and the attributes that its script reads.
import { attributesOf, clip, squeeze } from "./strings";
import { tooltipOf } from "./tooltips";
import { referencedBy } from "./walk";

const mostIcons = 3;

/** The classes, ids and file names of the drawings in a control, or of the control if it is one. */
export function iconOf(control: Element): string {
  const inside = [...control.querySelectorAll("i, svg, img, use, span:empty, div:empty, [class*=icon i], [icon]")].slice(0, mostIcons);
  const marks = [...(control.matches("i, svg, img") ? [control] : []), ...inside].flatMap((icon) => [
    attributesOf(icon, ["class", "data-icon", "icon", "data-testid", "aria-label", "name", "alt"]),
    fileNameIn(attributesOf(icon, ["src", "href", "xlink:href"])),
    // An icon font may spell its glyph as a word.
    icon.getAttribute("aria-hidden") === "true" && !icon.firstElementChild ? icon.textContent : "",
  ]);
  return clip(squeeze([control.getAttribute("icon"), control.getAttribute("data-icon"), ...marks].join(" ")), 200);
}

function fileNameIn(address: string): string {
  return address.startsWith("data:") ? "" : (/([\w-]+)(\.\w+)?(\?.*)?$/.exec(address)?.[1] ?? "");
}

/** The text that a control shows on hover, from its markup or from an earlier hover. */
export function tipOf(control: Element): string {
  const holders = [control, control.childElementCount === 1 ? control.firstElementChild : null, control.parentElement?.childElementCount === 1 ? control.parentElement : null];
  const tips = holders.flatMap((each) => (each ? [...each.attributes].filter(({ name }) => isTip(name) || (each !== control && name === "aria-label")) : []));
  const described = referencedBy(control, "aria-describedby").map((each) => each.textContent);
  return clip(squeeze([...new Set([tooltipOf(control), ...tips.map(({ value }) => value), ...described])].join(" ")), 120);
}

const isTip = (attribute: string) => /(^|-)(title|tooltip|tip|(tooltip|tippy)-(content|text))$/.test(attribute);

/** What scripts bind a button by, such as data-action="archive". A field's may hold its value, so it has none. */
export function hooksOf(control: Element): string {
  const hooks = [...control.attributes].filter(({ name, value }) => /^(data-|hx-|ng-click|onclick|aria-controls|formaction|value$)/.test(name) && !isTip(name) && value.length <= 80);
  return clip(hooks.map(({ value }) => value).join(" ").trim(), 160);
}
