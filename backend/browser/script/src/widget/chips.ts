// What a closed widget shows of its choice: pieces of text, some of them drawn as chips.
import { isTextField } from "../act/kind";
import { elementOf, refOf } from "../refs";
import { labelsOf } from "../see/name";
import { isDrawn } from "../see/shown";
import { attributesOf, squeeze } from "../see/strings";
import { styleOf } from "../see/walk";
import { childNodesOf, contains, descendants, walk } from "../tree";
import { cross } from "../words";
import { FIELDS, floats, hasFill, hasOutline, inputOf, lineage, partsOf, rectOf } from "./parts";

const ASIDE = "[aria-invalid=true]:not(input,:has(input),[role=combobox]),[role=menu],select,style,textarea";
const MESSAGES = "[role=status],[role=log],[role=alert]";

export function ownText(element: Element): string {
  return squeeze(childNodesOf(element).map((node) => (node instanceof Text ? node.data : "")).join("").replaceAll("\u200b", ""));
}

/** The elements in the widget's area that show text of their own, less its label and its popup. */
function textHolders(element: Element): Element[] {
  const { box, area } = partsOf(element);
  const labels = labelsOf(element).filter((label) => !contains(label, box) && !contains(box, label));
  const hangs = (each: Element) => floats(each) && !contains(each, box) && (rectOf(each).top >= rectOf(box).bottom - 4 || rectOf(each).height > rectOf(box).height + 16);
  // A widget may announce its choice politely from where it shows it.
  const isMessage = (each: Element) => each.matches(MESSAGES) && !(each.ariaLive === "polite" && contains(box, each));
  const holders: Element[] = [];
  const visit = (each: Element): boolean => {
    if (labels.includes(each) || each.matches(ASIDE) || isMessage(each) || hangs(each) || (each.role === "listbox" && !contains(box, each))) return false;
    if (!each.checkVisibility() && styleOf(each).display !== "contents") return false;
    if (ownText(each) && !cross.test(ownText(each)) && isDrawn(each)) holders.push(each);
    return true;
  };
  if (visit(area)) walk(area, visit);
  return holders;
}

export function shownBy(element: Element): string[] {
  const { box } = partsOf(element);
  const typed = [box, ...descendants(box, isTextField)].filter(isTextField).filter((each) => each.type !== "hidden" && isDrawn(each)).map((each) => squeeze(each.value));
  return [...new Set([...typed, ...textHolders(element).map(ownText)].filter(Boolean))];
}

function removerIn(chip: Element, text: Element): Element | undefined {
  const isRemover = (each: Element) => !contains(each, text) && rectOf(each).width > 1 && rectOf(each).width <= 36 &&
    (each.matches("button,a,[role=button],svg,i") || cross.test(ownText(each)) || (!each.textContent.trim() && styleOf(each).cursor === "pointer"));
  const removers = descendants(chip, (each) => isRemover(each) && each.checkVisibility());
  return removers.findLast((each) => !removers.some((outer) => outer !== each && contains(outer, each)));
}

/** A chip is a small filled or outlined shape inside the widget, around one chosen thing. */
export function chipsOf(element: Element): { chip: Element; label: string; remover?: Element }[] {
  const { box, area } = partsOf(element);
  const input = inputOf(element);
  const chips = new Map<Element, { chip: Element; label: string; remover?: Element }>();
  for (const text of textHolders(element)) {
    if (input && contains(input, text)) continue;
    const shapes = lineage(text, 4).filter((each) => contains(area, each) && !contains(each, box) && !contains(each, element) && !each.matches(`label,${FIELDS}`) && !each.querySelector("input,[role=combobox]") &&
      rectOf(each).width < rectOf(area).width * 0.9 && rectOf(each).height < 48);
    const painted = shapes.find((each) => hasFill(each) || hasOutline(each));
    const chip = painted ?? shapes.find((each) => each.matches("[role=listitem],li") || (shapes.length > 1 && descendants(each, (part) => part.role === "button").length === 1));
    const remover = chip && removerIn(chip, text);
    // Beside the box, a button or a unit is painted too.
    if (chip && !chips.has(chip) && (remover ?? (painted && contains(box, chip)))) chips.set(chip, { chip, label: ownText(text), remover });
  }
  return [...chips.values()];
}

/** The control that takes a chip away, or 0. */
export function chipRemover({ ref, label }: { ref: number; label: string }): number {
  const remover = chipsOf(elementOf(ref)).find((each) => each.label === label)?.remover;
  return remover ? refOf(remover) : 0;
}

/** The control that empties the whole widget, or 0. */
export function clearButton({ ref }: { ref: number }): number {
  const says = (each: Element) => /clear/i.test(attributesOf(each, ["aria-label", "title", "class"])) || cross.test(ownText(each));
  const button = descendants(partsOf(elementOf(ref)).area, (each) => rectOf(each).width <= 48 && says(each) && isDrawn(each))[0];
  return button ? refOf(button) : 0;
}

/** The values that the widget has put into hidden inputs for its form. */
export function tokensOf(element: Element): string[] {
  return [...partsOf(element).area.querySelectorAll<HTMLInputElement>("input[type=hidden]")].flatMap(({ value }) => value.split(","));
}
