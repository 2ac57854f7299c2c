// Which way of operating fits an element, and which element of its widget that way works on.
import { kindOf } from "../act/kind";
import { refOf, elementOf } from "../refs";
import { checkboxesOf, togglesIn } from "../see/controls";
import { labelsOf, nameOf } from "../see/name";
import { isEditor, roleOf } from "../see/role";
import { isDrawn, isKeyCatcher, isUsable, replacementOf } from "../see/shown";
import { styleOf } from "../see/walk";
import { closest, contains, descendants } from "../tree";
import { chipsOf } from "./chips";
import { segmentsOf } from "./date";
import { offersList } from "./options";
import { holdsClosedList, inputOf, leadsAway, measureParts, OPENERS, partsOf, rectOf, valueOf } from "./parts";
import { isStepper } from "./stepper";

export type Way = "text" | "picker" | "code" | "frame" | "slider" | "stepper" | "segments" | "cell" | "toggle" | "select" | "datalist" | "group" | "list" | "button" | "files" | "none";
type Action = "setText" | "selectOne" | "selectMany" | "setChecked" | "setFiles" | "clear";

function isCode(element: Element): boolean {
  const { fontFamily, whiteSpace } = styleOf(element);
  return isKeyCatcher(element) || (isEditor(element) && fontFamily.includes("mono") && whiteSpace !== "normal");
}

/** Whether a press on it can only be a press on its text. */
const isPlainText = (element: Element) => !descendants(element, (each) => each.matches("a[href],button,[role=button]") && isDrawn(each)).length;

const isCell = (element: Element) => /^(grid)?cell$/.test(roleOf(element)) && isPlainText(element);

/** A button or a plain element opens a list if it says so, holds one, or ends in an arrow. */
function opensList(element: Element): boolean {
  const { box } = partsOf(element);
  if (box.matches(OPENERS) || holdsClosedList(box)) return true;
  const last = box.lastElementChild;
  const hasArrow = parseFloat(getComputedStyle(box, "::after").borderTopWidth) > 2 || /[▾▼⌄]\s*$/.test(box.textContent) ||
    (last !== null && !last.textContent.trim() && /caret|down(?!load)|expand|unfold|chevron(?!.?(right|left))/i.test(last.outerHTML));
  // A plain element that shows the pointer is no command, as a button may be, unless it is a bare icon such as a chip's cross.
  const isIcon = !box.textContent.trim() && rectOf(box).width < 40;
  return !leadsAway(element) && (hasArrow || (!roleOf(element) && !isIcon && (element.hasAttribute("tabindex") || styleOf(element).cursor === "pointer")));
}

function wayToChoose(element: Element): Way {
  const kind = kindOf(element);
  if (kind === "select") return partsOf(element).backing ? "list" : "select";
  if (element instanceof HTMLInputElement && element.list) return "datalist";
  if (kind === "radio" || kind === "radiogroup" || (kind === "listbox" && !element.hasAttribute("aria-expanded"))) return "group";
  if (togglesIn(element).length) return "group";
  if (kind === "checkbox") return checkboxesOf(element).length ? "group" : "none";
  if (kind === "text") return element.matches("[type=password]") || isCode(element) ? "none" : "list";
  if (kind === "combobox" || kind === "listbox") return "list";
  if (isCell(element)) return "cell";
  return kind === "other" && opensList(element) ? "list" : "none";
}

/** A button that opens a calendar is labelled as a field is, says that it has a popup, or speaks of a date. */
function looksLikeDateField(button: Element): boolean {
  return labelsOf(button).length > 0 || button.matches(OPENERS) || /\d{4}|\bdate|calendar/i.test(`${nameOf(button)} ${button.className}`);
}

function wayToWrite(element: Element): Way {
  const kind = kindOf(element);
  if (kind === "picker") return "picker";
  if (roleOf(element) === "slider") return "slider";
  if (segmentsOf(element).length) return "segments";
  if (isStepper(element)) return "stepper";
  if (isCode(element)) return "code";
  if (kind === "text") return "text";
  if (element.localName === "iframe") return "frame";
  if (isCell(element)) return "cell";
  if (kind === "combobox" || partsOf(element).backing) return "list";
  if (kind !== "other" || leadsAway(element)) return "none";
  // Text that turns into a field when it is clicked is edited as a cell is.
  if (roleOf(element) !== "button" || element.localName === "input") return isPlainText(element) && rectOf(element).height < 160 ? "cell" : "none";
  return looksLikeDateField(element) ? "button" : "none";
}

function wayToClear(element: Element): Way {
  const kind = kindOf(element);
  if (kind === "file") return "files";
  if (kind === "checkbox" || kind === "radio") return "toggle";
  if (kind === "text" && offersList(element) && (chipsOf(element).length || (!valueOf(element) && partsOf(element).box !== element))) return "list";
  return kind === "text" || kind === "picker" || kind === "other" ? wayToWrite(element) : wayToChoose(element);
}

function wayOf(element: Element, action: Action): Way {
  const kind = kindOf(element);
  switch (action) {
    case "setText":
      return wayToWrite(element);
    case "setChecked":
      return kind === "checkbox" || kind === "radio" ? "toggle" : "none";
    case "setFiles":
      return kind === "file" || kind === "other" || kind === "combobox" ? "files" : "none";
    case "clear":
      return wayToClear(element);
    default:
      return wayToChoose(element);
  }
}

/** A label, a wrapper or a hidden original stands for the one field inside what is drawn for it. */
function workedOn(element: Element, action: Action): Element {
  if (element instanceof HTMLLabelElement && element.control) return workedOn(element.control, action);
  const replacement = element.localName === "select" ? null : replacementOf(element);
  const writes = action === "setText" || action === "clear";
  if (!replacement && (kindOf(element) !== "other" || action === "setFiles" || (writes && segmentsOf(element).length))) return element;
  const fits = (each: Element) => {
    const kind = kindOf(each);
    if (action === "setChecked") return kind === "checkbox" || kind === "radio";
    if (writes) return kind === "text" || kind === "picker" || each.role === "slider" || isStepper(each) || each.localName === "iframe" || isKeyCatcher(each);
    return /^(text|select|combobox|listbox|radiogroup)$/.test(kind);
  };
  const holder = replacement ?? element;
  const inside = [holder, ...descendants(holder, fits)].filter((each) => fits(each) && isUsable(each));
  // Several handles are one slider, two ends one range, and a code editor may show its search box.
  const main = inside.find(isCode) ?? (inside.length === 1 || replacement || inside.every((each) => each.role === "slider") ? inside[0] : undefined);
  return main ?? element;
}

const isSearch = (input: Element) =>
  closest(input, (each) => roleOf(each) === "search") !== null || /^(q|s|query|search)$/.test(input.getAttribute("name") ?? "") || /^search\b/i.test(nameOf(input));

/** What text typed into this box may still need before it counts. */
function needsOf(input: Element) {
  if (!input.matches("input:not([type]),[type=text],[type=search],[type=email],[contenteditable]:not([aria-multiline=true])") || input.hasAttribute("list")) return {};
  const { box, backing } = partsOf(input);
  const mayBeTags = input.localName === "input" || backing !== undefined;
  const prompt = `${nameOf(input)} ${input.getAttribute("placeholder") ?? ""}`;
  return {
    suggests: offersList(input),
    // Scripts that suggest turn the browser's own suggestions off.
    maySuggest: input.getAttribute("autocomplete") === "off",
    searches: isSearch(input),
    tags: mayBeTags && (chipsOf(input).some(({ chip, remover }) => remover && contains(box, chip)) || backing?.matches("input,[multiple]") === true),
    mayTag: mayBeTags && /\b(tags|add (a )?tag)\b/i.test(prompt) && (box !== input || /\benter\b.* to add|(press|hit) enter/i.test(prompt)),
    framed: box !== input,
  };
}

export function survey({ ref, action }: { ref: number; action: Action }) {
  const element = workedOn(elementOf(ref), action);
  const { box } = measureParts(element);
  const way = wayOf(element, action);
  const input = way === "list" ? inputOf(element) : way === "text" ? element : undefined;
  return {
    way,
    ref: refOf(element),
    hidden: !isUsable(element) && !isDrawn(box),
    singleLine: element.localName === "input",
    // Nothing but its looks says that it is part of a field.
    guessed: kindOf(element) === "other" && !box.matches(OPENERS) && roleOf(element) !== "gridcell",
    ...(input && needsOf(input)),
  };
}
