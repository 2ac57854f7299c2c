// The candidates for one query.
import { refOf } from "../refs";
import { closest } from "../tree";
import { codeBoxes } from "./boxes";
import { captionOf } from "./caption";
import { columnHeaderOf, headingsOver, itemOf, landmarkOf, rawTextOf } from "./context";
import { allControls, checkboxesOf, optionsWith, plainButtons, radiosOf, usable } from "./controls";
import { type Candidate, classesOf, describe, describeChoices } from "./describe";
import { exactlyNamed } from "./exact";
import { findAll, identifies, type Target } from "./find";
import { isInFilledForm, submits } from "./form";
import { memo } from "./memo";
import { nearMentions } from "./mention";
import { nameOf } from "./name";
import { obstructions, pressablesIn } from "./obstruction";
import { isField, roleOf } from "./role";
import { shortlist, type Texts, type Words } from "./shortlist";
import { attributesOf, clip, hasWords } from "./strings";
import { placeAmongTwins } from "./target";
import { lineOf } from "./text";
import { describeValues, values } from "./values";
import { elementsIn, inDocumentOrder, queryAll } from "./walk";

export { controls } from "./controls";
export { type Candidate, describe } from "./describe";
export { noteFilled } from "./form";

/** What resolve.Scan makes of a query. */
export interface Scan {
  want: "any" | "text" | "select" | "check" | "file" | "clear" | "submit" | "activate" | "dismiss" | "value";
  hints?: Target;
  words?: Words;
  /** The spellings of a name or number that the control or its surroundings must have. */
  literal?: string[];
  /** A name that settles the query if one control has exactly it. */
  exact?: string;
  /** The attribute that an extraction reads. */
  attribute?: string;
}

// Up to these many, everything is sent; past them, only what mentions the purpose's words.
const mostFields = 150;
const mostButtons = 25;
const mostStyled = 3000;
const mostHinted = 300;
const mostShortlisted = 40;
// With no words to go by, as when a page is observed for memory, the first of them are sent.
const mostObserved = 300;

/** The candidates, and how many elements the hints matched before their ordinal chose one. */
export function collect(scan: Scan): { candidates: Candidate[]; matched: number } {
  const hints = scan.hints ?? {};
  if (identifies(hints)) return hinted(scan, hints);
  const narrowed = Boolean(hints.role) || Boolean(hints.shadowPath?.length);
  const allowed = narrowed ? findAll(hints).map((each) => (wantsField(scan) && each.localName === "fieldset" ? fieldMeantBy(each, scan) : each)) : null;
  const candidates = (scan.exact && !narrowed ? exactlyNamed(scan.exact, scan.want) : null) ?? unhinted(scan, allowed);
  return { candidates, matched: candidates.length };
}

function hinted(scan: Scan, hints: Target): { candidates: Candidate[]; matched: number } {
  // A link that says "Email us" must not hide the field that is near "Email".
  const fields = wantsField(scan) && !hints.role ? findAll(hints, { only: isField }) : [];
  const found = fields.length ? fields : findAll(hints);
  let chosen = atOrdinal(found, hints, scan);
  // The ranker applies a regex, so it must see every element.
  if (chosen.length > mostHinted && hints.nearText?.kind !== "regex") {
    const mentioned = shortlist(chosen, scan.words ?? [], textsOf, mostButtons, usable);
    chosen = mentioned.length > 1 ? mentioned : [...new Set([...mentioned, ...chosen.slice(0, mostButtons)])];
  }
  if (scan.want === "value") return { candidates: describeValues(chosen), matched: found.length };
  if (scan.want === "dismiss") return { candidates: hintedDismissers(chosen), matched: found.length };
  if (wantsField(scan)) chosen = [...new Set(chosen.map((each) => fieldMeantBy(each, scan)))];
  return { candidates: scan.want === "select" ? describeChoices(chosen) : describe(chosen), matched: found.length };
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
  const fields = pick(pool.filter((each) => isField(each) && standsForItself(each, scan)), scan, mostFields);
  const others = wantsField(scan) && !allowed ? toggles(pool, scan) : pressables(pool, scan, allowed === null);
  const elements = [...new Set([...fields, ...others])];
  if (others.length) elements.sort(inDocumentOrder);
  return scan.want === "select" ? describeChoices(elements) : describe(elements);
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

function toggles(pool: Element[], scan: Scan): Element[] {
  if (scan.want !== "check") return [];
  return pick(pool.filter((each) => each.hasAttribute("aria-pressed") || roleOf(each).startsWith("menuitem")), scan, mostButtons);
}

function pressables(pool: Element[], scan: Scan, withPlain: boolean): Element[] {
  const all = pool.filter((each) => !isField(each));
  const picked = pick(all, scan, mostButtons);
  // "Submit the form" names no button, so those that send a form are always there.
  const senders = all.filter((each) => roleOf(each) === "button" && (submits(each) || isInFilledForm(each)));
  const filledFirst = [...senders.filter(isInFilledForm), ...senders].slice(0, mostButtons).filter(usable);
  return [...picked, ...filledFirst, ...(withPlain ? mentionedPlainButtons(scan) : [])];
}

// Only a style says that these are buttons, and reading every style of a large page is slow.
function mentionedPlainButtons(scan: Scan): Element[] {
  if (document.getElementsByTagName("*").length > mostStyled) return [];
  return pick(plainButtons(queryAll("div, span, li, img, svg, i, td, tr")), scan, mostButtons);
}

function pick(all: Element[], { words = [], literal }: Scan, limit: number): Element[] {
  const elements = (literal && all.length > mostObserved ? nearMentions(all, literal) : null) ?? all;
  const [whole, part] = words.length ? [limit, Math.min(limit, mostShortlisted)] : [mostObserved, mostObserved];
  return elements.length <= whole ? elements.filter(usable) : shortlist(elements, words, textsOf, part, usable);
}

function textsOf(element: Element): Texts {
  const name = nameOf(element) || rawTextOf(element);
  const icon = hasWords(name) ? "" : `${classesOf(element)} ${element.getAttribute("href") ?? ""}`;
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
