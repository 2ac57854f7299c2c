// A first look at a document: its main form and whatever is in the way.
import { codeBoxes } from "../see/boxes";
import { allControls, controls, usable } from "../see/controls";
import { formOf, scopeOf, submits } from "../see/form";
import { memo } from "../see/memo";
import { nameOf } from "../see/name";
import { obstructions, pressablesIn } from "../see/obstruction";
import { isField, roleOf } from "../see/role";
import { isShown } from "../see/shown";
import { clip } from "../see/strings";
import { lineOf } from "../see/text";
import { queryAll, styleOf } from "../see/walk";
import { closest, contains, parentOf } from "../tree";
import { consentWords } from "../words";
import { BRIEF, type Control, controlsOf, withoutRepeats } from "./control";

const MOST_FIELDS = 60;
const MOST_IN_OBSTRUCTION = 12;
const LONG_TABLE_ROWS = 12;

/** Whether it is in a menu, header or footer. */
const inSurround = memo((element: Element): boolean => {
  const role = roleOf(element);
  if (role === "main") return false;
  const parent = parentOf(element);
  return /^(navigation|banner|contentinfo|menubar|complementary)$/.test(role) || (parent !== null && inSurround(parent));
});

/** A row of code boxes shows as its first, and a radio group as its radios. */
const standsAlone = (field: Element) => roleOf(field) !== "radiogroup" && (codeBoxes(field)?.[0] ?? field) === field;

const hasName = (control: Element) => nameOf(control) !== "" || lineOf(control) !== "";

const TOOLBAR = /toolbar/i;

/** Whether it is one of the buttons, such as Bold, over a text editor. */
const inEditorToolbar = memo((element: Element): boolean => {
  const parent = parentOf(element);
  if (!parent || element.localName === "form") return false;
  const isToolbar = TOOLBAR.test(`${element.localName} ${element.getAttribute("role") ?? ""} ${element.getAttribute("class") ?? ""}`);
  return (isToolbar && parent.parentElement?.querySelector("textarea,[contenteditable]") != null && !element.querySelector("textarea,[contenteditable],[type=submit]")) || inEditorToolbar(parent);
});

const MESSAGES = "[role=alert],[role=status],.alert,.flash,.flash-message,.toast,.notice,.messagelist>li,.messages li";

/** A message that can be closed is not in the way, unless it asks for something. */
function isMessage(notice: Element): boolean {
  if (/dialog/.test(roleOf(notice)) || consentWords.test(notice.textContent)) return false;
  const floats = closest(notice, (each) => /^(fixed|absolute)$/.test(styleOf(each).position)) !== null;
  return (notice.matches(MESSAGES) || notice.querySelector(MESSAGES) !== null || !floats) && pressablesIn(notice).filter((each) => roleOf(each) !== "link").length <= 1;
}

function messageNotes(notices: Element[], blockers: Element[]): string[] {
  const all = [...notices, ...queryAll(MESSAGES).slice(0, 50)].filter((each) => isShown(each) && !blockers.some((blocker) => contains(blocker, each)));
  const innermost = all.filter((each) => !all.some((other) => other !== each && contains(each, other)));
  const notes = innermost.filter(lineOf).map((each) => `${roleOf(each) === "alert" ? "alert" : "message"}: ${clip(lineOf(each), 200)}`);
  return [...new Set(notes)].slice(0, 3);
}

function foldedTables(): { tables: Element[]; notes: string[] } {
  const long = queryAll("table").filter((table) => (table as HTMLTableElement).rows.length > LONG_TABLE_ROWS && table.querySelector("th") && isShown(table));
  const notes = long.slice(0, 3).map((table) => {
    const { rows } = table as HTMLTableElement;
    const cellsOf = (index: number) => [...(rows[index]?.cells ?? [])].slice(0, 12).map((cell) => clip(lineOf(cell), 30)).join(" | ");
    return `table of ${String(rows.length - 1)} rows: ${cellsOf(0)}; first row: ${cellsOf(1)}`;
  });
  return { tables: long, notes };
}

/** The fields with their buttons, then as many other controls as `mostOthers` allows. */
function mainControls(apart: Element[], mostOthers: number): { chosen: Element[]; left: number } {
  const free = allControls().filter((each) => !apart.some((part) => part.contains(each)));
  const content = free.filter((each) => !inSurround(each));
  const fieldsOf = (pool: Element[]) => pool.filter((each) => isField(each) && usable(each) && standsAlone(each));
  const own = fieldsOf(content);
  const scopes = new Set(own.map(scopeOf));
  const sends = (each: Element) => roleOf(each) === "button" && (formOf(each) ? scopes.has(formOf(each)) : own.length > 0);
  const pressable = content.filter((each) => !isField(each) && !(own.length && inEditorToolbar(each)));
  const senders = withoutRepeats(pressable.filter((each) => sends(each) && usable(each) && (submits(each) || hasName(each))));
  const buttons = [...senders.filter(submits), ...senders.filter((each) => !submits(each))].slice(0, 8);
  const rest = pressable.filter((each) => !buttons.includes(each));
  const others = [...rest.filter((each) => roleOf(each) === "button"), ...rest.filter((each) => roleOf(each) !== "button")];
  const usableOthers = others.slice(0, 400).filter(usable);
  const shownOthers = withoutRepeats(usableOthers.filter(hasName));
  // With no form of its own, a page's search box is the nearest thing to one.
  const fields = own.length ? own : fieldsOf(free).slice(0, 2);
  const room = own.length ? mostOthers / 4 : mostOthers;
  const picked = new Set([...withoutRepeats(fields).slice(0, MOST_FIELDS), ...buttons, ...shownOthers.slice(0, room)]);
  return { chosen: free.filter((each) => picked.has(each)), left: fields.length + buttons.length + usableOthers.length - picked.size };
}

export function glance({ mostOthers }: { mostOthers: number }) {
  const messages = obstructions().filter(isMessage);
  const blockers = obstructions().filter((each) => !messages.includes(each));
  const { tables, notes } = foldedTables();
  const { chosen, left } = mainControls([...obstructions(), ...tables], mostOthers);
  const heading = queryAll("h1").find(isShown);
  return {
    title: document.title,
    heading: heading ? clip(lineOf(heading), 120) : "",
    obstructions: blockers.slice(0, 3).map((each) => ({
      name: clip(nameOf(each) || lineOf(each), 100),
      controls: controlsOf(pressablesIn(each).slice(0, each.querySelector("input,select,textarea") ? MOST_FIELDS : MOST_IN_OBSTRUCTION), BRIEF),
    })),
    controls: controlsOf(chosen, BRIEF),
    notes: [...messageNotes(messages, blockers), ...notes],
    left,
    blank: !chosen.length && !heading && !blockers.length && !lineOf(document.documentElement),
  };
}

const shownFields = () => controls().filter((each) => isField(each) && standsAlone(each));
let knownFields: WeakSet<Element> | undefined;
let knownNames = new Set<string>();

/** Notes the fields now in view, for revealedFields. */
export function noteFields(): void {
  const fields = shownFields();
  knownFields = new WeakSet(fields);
  knownNames = new Set(fields.map(nameOf).filter(Boolean));
}

/** The fields that came into view since noteFields; one that was merely drawn again is not new. */
export function revealedFields(): Control[] {
  const known = knownFields;
  if (!known) return []; // this is another document
  const revealed = shownFields().filter((field) => !known.has(field) && !knownNames.has(nameOf(field))).slice(0, MOST_FIELDS);
  return controlsOf(revealed, BRIEF);
}
