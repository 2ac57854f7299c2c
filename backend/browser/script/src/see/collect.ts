// The candidates for one query.
import { elementOf, refOf } from "../refs";
import { closest } from "../tree";
import { fold } from "../words";
import { codeBoxes } from "./boxes";
import { captionOf } from "./caption";
import { columnHeaderOf, headingsOver, itemOf, landmarkOf, rawTextOf } from "./context";
import { allControls, checkboxesOf, optionsWith, radiosOf, usable } from "./controls";
import { type Candidate, describe, describeChoices, opens } from "./describe";
import { exactlyNamed, type Named } from "./exact";
import { findAll, identifies, type Target } from "./find";
import { isInFilledForm, submits } from "./form";
import { hidingOf } from "./hidden";
import { iconOf, tipOf } from "./icon";
import { layoutOf, type Part } from "./layout";
import { keepLook, memo } from "./memo";
import { nearMentions } from "./mention";
import { nameOf } from "./name";
import { obstructions, pressablesIn } from "./obstruction";
import { isField, isRealLink, roleOf } from "./role";
import { patternsOf, shortlist, type Texts, type Words } from "./shortlist";
import { attributesOf, clip, hasWords } from "./strings";
import { placeAmongTwins } from "./target";
import { lineOf } from "./text";
import { gridCells, isPickerButton, nativeFields, plainTexts, toggleGroups, unmarkedPressables, withoutWrappers } from "./unmarked";
import { describeValues, values } from "./values";
import { elementsIn, inDocumentOrder } from "./walk";

export { controls } from "./controls";
export { type Candidate, describe } from "./describe";
export { noteFilled } from "./form";

/** What resolve.Scan makes of a query. */
export interface Scan extends Named {
  want: "any" | "text" | "select" | "check" | "file" | "clear" | "submit" | "activate" | "dismiss" | "value";
  hints?: Target;
  words?: Words;
  /** The spellings of a name or number that the control or its surroundings must have. */
  literal?: string[];
  /** The attribute that an extraction reads. */
  attribute?: string;
}

export interface Collection {
  candidates: Candidate[];
  layout?: Part;
  /** How many elements the hints matched before their ordinal chose one. */
  matched: number;
}

// Up to these many, everything is sent; past them, only what mentions the purpose's words.
const mostDescribed = 400;
const mostHinted = 300;
const mostShortlisted = 45;
const mostSenders = 25;
const mostLongShots = 24;

export function collect(scan: Scan): Collection {
  const collection = collectionFor(scan);
  keepLook(); // for likenessOf
  return collection;
}

function collectionFor(scan: Scan): Collection {
  const hints = scan.hints ?? {};
  if (identifies(hints)) return laidOut(hinted(scan, hints), scan);
  const narrowed = Boolean(hints.role) || Boolean(hints.shadowPath?.length);
  const named = scan.exact && !narrowed ? exactlyNamed(scan) : null;
  if (named) return { candidates: named, matched: named.length };
  const allowed = narrowed ? findOffered(hints, scan).map((each) => (wantsField(scan) && each.localName === "fieldset" ? fieldMeantBy(each, scan) : each)) : null;
  const candidates = unhinted(scan, allowed);
  return laidOut({ candidates, matched: candidates.length }, scan);
}

// A bare target that names one element leaves nothing to weigh or remember.
function laidOut(found: Collection, { words, want }: Scan): Collection {
  const isNeeded = want !== "dismiss" && found.candidates.length > (words?.length ? 0 : 1);
  return isNeeded ? { ...found, layout: layoutOf(found.candidates.map((each) => elementOf(each.ref))) } : found;
}

const isOffered = (element: Element) => hidingOf(element) !== "closed";

/** The usable elements that match or, with none, those that can be brought out. */
function findOffered(hints: Target, scan: Scan): Element[] {
  const shown = findAll(hints);
  if (shown.length) return shown;
  // A widget is often known by the hidden field that holds its value, and a target with a name was given out by a ranking.
  const mayBeClosed = Boolean(hints.css) && (wantsField(scan) || Boolean(hints.accessibleName));
  return findAll(hints, { hidden: true }).filter((each) => isOffered(each) || mayBeClosed);
}

function hinted(scan: Scan, hints: Target): Collection {
  // A link that says "Email us" must not hide the field that is near "Email".
  const fields = wantsField(scan) && !hints.role ? findAll(hints, { only: isField }) : [];
  const found = fields.length ? fields : findOffered(hints, scan);
  let chosen = atOrdinal(found, hints, scan);
  // The ranker applies a regex, so it must see every element.
  if (chosen.length > mostHinted && hints.nearText?.kind !== "regex") {
    const mentioned = shortlist(chosen, scan.words ?? [], textsOf, mostShortlisted, usable);
    chosen = mentioned.length > 1 ? mentioned : [...new Set([...mentioned, ...chosen.slice(0, mostShortlisted)])];
  }
  if (scan.want === "value") return { candidates: describeValues(chosen), matched: found.length };
  if (scan.want === "dismiss") return { candidates: hintedDismissers(chosen), matched: found.length };
  if (wantsField(scan)) chosen = [...new Set(chosen.map((each) => fieldMeantBy(each, scan)))];
  return { candidates: describeFor(scan, chosen), matched: found.length };
}

// An ordinal counts among the same role and name. When the hints give no name, the purpose is to supply it.
function atOrdinal(found: Element[], { ordinal, ...others }: Target, scan: Scan): Element[] {
  if (ordinal === undefined) return found;
  const amongTwins = scan.words?.length && !identifies(others) ? found.filter((each) => placeAmongTwins(each) === ordinal) : [];
  return amongTwins.length ? amongTwins : found.slice(ordinal, ordinal + 1);
}

const wantsField = ({ want }: Scan) => /^(text|select|check|file|clear)$/.test(want);

// A label stands for its control, a fieldset for its radios, and a web component for the one field inside.
function fieldMeantBy(element: Element, scan: Scan): Element {
  if (isField(element)) return element;
  const control = element instanceof HTMLLabelElement ? element.control : null;
  if (control && usable(control)) return control;
  const inside = elementsIn(element).filter((each) => isField(each) && usable(each));
  const [first] = inside;
  if (!first) return element;
  const members = codeBoxes(first) ?? (scan.want === "select" ? optionsWith(first) : null) ?? [first];
  return members.length === inside.length ? first : element;
}

function unhinted(scan: Scan, allowed: Element[] | null): Candidate[] {
  if (scan.want === "value") return describeValues(values(allowed, scan.words ?? [], scan.attribute));
  if (scan.want === "dismiss") {
    const refs = new Set(allowed?.map(refOf));
    return dismissers().filter((each) => !allowed || refs.has(each.ref));
  }
  const pool = allowed ?? allControls();
  const replaced = new Set(allowed ? [] : nativeFields().values());
  const fields = pick(pool.filter((each) => isField(each) && !replaced.has(each) && standsForItself(each, scan)), scan);
  const others = pick(allowed?.filter((each) => !isField(each)) ?? othersFor(scan), scan);
  const more = [...(wantsField(scan) ? [] : senders(pool)), ...(allowed ? [] : longShots(scan))];
  const elements = withoutWrappers([...new Set([...fields, ...others, ...more])].sort(inDocumentOrder));
  return describeFor(scan, elements);
}

function describeFor({ want }: Scan, elements: Element[]): Candidate[] {
  if (want === "select") return describeChoices(elements);
  return describe(elements, (element) => (want === "text" && isPickerButton(element) ? "picker" : undefined));
}

// A row of code boxes is one candidate, and so is a group of radios or checkboxes when an option is to be chosen.
function standsForItself(field: Element, { want }: Scan): boolean {
  const role = roleOf(field);
  if (role === "radiogroup") return want !== "check";
  if (role === "checkbox") return want !== "select" || (checkboxesOf(field)[0] ?? field) === field;
  if (role !== "radio") return (codeBoxes(field)?.[0] ?? field) === field;
  if (want !== "select") return true;
  return radiosOf(field)[0] === field && !closest(field, (each) => roleOf(each) === "radiogroup");
}

/** What may serve besides the fields: widgets are built of buttons, cells and plain elements. */
function othersFor({ want }: Scan): Element[] {
  if (want === "clear") return gridCells();
  if (want === "text") return [...allControls().filter(isPickerButton), ...gridCells()];
  const pressables = [...allControls().filter((each) => !isField(each)), ...unmarkedPressables()];
  if (want === "select") return [...pressables.filter((each) => staysOnPage(each) && !isBareIcon(each)), ...toggleGroups(), ...gridCells()];
  if (want === "check") return pressables.filter((each) => each.hasAttribute("aria-pressed") || roleOf(each).startsWith("menuitem") || !roleOf(each));
  return [...new Set(want === "file" ? pressables.filter(staysOnPage) : pressables)];
}

/** What is in a closed menu, and plain text that may have a listener, as far as they have the purpose's words. */
function longShots({ want, words = [] }: Scan): Element[] {
  if (!words.length || !/^(any|activate|submit|file)$/.test(want) || allControls().length > 5 * mostDescribed) return [];
  const closed = want === "file" ? [] : allControls().filter((each) => !isField(each) && !isOffered(each));
  const ownText = (element: Element): Texts => ({ own: `${rawTextOf(element).slice(0, 200)} ${attributesOf(element, ["aria-label", "title"])}`, around: () => "" });
  const withRow = (element: Element): Texts => ({ ...ownText(element), around: () => spacedText(element.closest("tr, [role=row]") ?? element) });
  const patterns = patternsOf(words);
  const saysAny = (element: Element) => patterns.some((pattern) => pattern.test(fold(ownText(element).own)));
  const plain = want === "submit" ? [] : plainTexts();
  return [...shortlist(closed.filter(saysAny), words, withRow, mostLongShots, () => true), ...shortlist(plain, words, ownText, mostLongShots / 4, usable)];
}

const staysOnPage = (element: Element) => !isRealLink(element);

// Such as a chip's cross, which a choice must never press.
const isBareIcon = (element: Element) => !nameOf(element) && !lineOf(element) && !opens(element);

// "Submit the form" names no button, so those that send a form are always there.
function senders(pool: Element[]): Element[] {
  const all = pool.filter((each) => roleOf(each) === "button" && !isField(each) && (submits(each) || isInFilledForm(each)));
  return [...all.filter(isInFilledForm), ...all].slice(0, mostSenders).filter(usable);
}

function pick(all: Element[], scan: Scan): Element[] {
  const { words = [], literal } = scan;
  // Most controls of a page are often in closed menus, but judging thousands is slow.
  const pool = all.length <= 5 * mostDescribed ? all.filter(isOffered) : all;
  if (pool.length <= mostDescribed) return pool;
  const near = literal ? nearMentions(pool, literal) : null;
  if (near && near.length <= mostShortlisted) return near.filter(isOffered);
  return shortlist(near ?? pool, words, textsOf, words.length ? mostShortlisted : mostDescribed, isOffered);
}

function textsOf(element: Element): Texts {
  const name = nameOf(element) || rawTextOf(element);
  const icon = hasWords(name) ? "" : `${iconOf(element)} ${tipOf(element)} ${attributesOf(element, ["class", "href"])}`;
  const caption = isField(element) && !name ? captionOf(element) : "";
  const marks = `${attributesOf(element, ["name", "id", "data-testid", "placeholder", "title", "autocomplete", "type"])} ${icon} ${caption}`;
  const around = () => [...itemOf(element), columnHeaderOf(element), ...headingsOver(element)].map((node) => (node ? spacedText(node) : ""));
  return { own: `${name} ${marks}`, around: () => `${around().join(" ")} ${landmarkOf(element)}` };
}

// Cells have no white space between them, and "7" then "12" must not read as "712".
const spacedText = memo((node: Node): string => {
  let text = "";
  for (let child = node.firstChild; child && text.length < 600; child = child.nextSibling) text += ` ${child.textContent ?? ""}`;
  return clip(text || (node.nodeValue ?? ""), 600);
});

function dismissers(): Candidate[] {
  return obstructions().flatMap((obstruction) => inObstruction(pressablesIn(obstruction).filter((each) => !isField(each)).slice(0, 60), obstruction));
}

function inObstruction(elements: Element[], obstruction: Element): Candidate[] {
  const about = `${nameOf(obstruction)} ${attributesOf(obstruction, ["id", "class"])} ${lineOf(obstruction)}`;
  return describe(elements).map((each) => ({ ...each, obstruction: refOf(obstruction), scopeText: clip(about, 500) }));
}

// Hints may name the obstruction itself, or a control of something that was not taken for one.
function hintedDismissers(elements: Element[]): Candidate[] {
  return elements.flatMap((element) => {
    const holder = closest(element, (each) => obstructions().includes(each));
    const inside = allControls().includes(element) ? [] : pressablesIn(element).filter((each) => !isField(each));
    return inside.length ? inObstruction(inside, holder ?? element) : inObstruction([element], holder ?? element);
  });
}
