// Where an element sits: its row or card, column, group, heading and landmark.
import { closest, contains, parentOf } from "../tree";
import { siblingsOf, textOfNode } from "./caption";
import { usable } from "./controls";
import { memo } from "./memo";
import { nameOf } from "./name";
import { isHeading, roleOf } from "./role";
import { clip, hasWords, squeeze } from "./strings";
import { lineOf, textWithout } from "./text";
import { isLateInCrowd, twinsOf, withRole } from "./twins";
import { byAncestor, inDocumentOrder } from "./walk";

const maxItemText = 400;
const itemRoles = new Set(["row", "listitem", "article", "treeitem"]);
const groupRoles = new Set(["group", "radiogroup", "region", "dialog", "alertdialog", "tabpanel", "toolbar", "menu", "navigation", "form", "search", "table"]);
const landmarks = new Set(["banner", "navigation", "main", "contentinfo", "complementary", "search", "dialog", "alertdialog"]);

/** Text as the markup has it, hidden or not: cheap, and good enough to narrow a search. */
export const rawTextOf = memo((element: Element): string => {
  const text = element.textContent;
  return text.length > 50 * maxItemText ? text : squeeze(text);
});

const twinsBelow = memo(byAncestor);

/** The row, card or line that an element belongs to: the nodes around it that hold none of its twins. */
export function itemOf(element: Element): Node[] {
  const cell = parentOf(element);
  // A long table's row is known without a search for twins.
  if (cell?.localName === "td" && cell.parentElement && isLateInCrowd(element)) return [cell.parentElement];
  const twins = twinsOf(element);
  const below = twins.length > 1 ? twinsBelow(twins) : null;
  const own = rawTextOf(element).length;
  let item = element;
  for (let parent; (parent = parentOf(item)) && parent !== document.body; item = parent) {
    const role = roleOf(parent);
    if (role === "row") return roleOf(item) === "columnheader" ? [] : [parent];
    if ((below?.get(parent)?.length ?? 1) > 1 || landmarks.has(role)) break;
    const length = rawTextOf(parent).length;
    if (!below && (length > maxItemText || role === "list" || role === "form")) break;
    if (itemRoles.has(role) && length > own) return [parent];
  }
  if (!below || rawTextOf(item).length > own) return item === element ? [] : [item];
  return runBefore(item, below);
}

// In a flat list, what belongs to a control is what came since its last twin.
function runBefore(item: Element, below: Map<Element, Element[]>): Node[] {
  const run: Node[] = [];
  for (const node of siblingsOf(item, -1)) {
    if (run.length > 12 || (node instanceof Element && below.has(node))) break;
    run.unshift(node);
    if (node instanceof Element && isHeading(node)) break;
  }
  return run;
}

// Buttons, and links that every row repeats, say what can be done and not which row this is.
function isRowAction(element: Element): boolean {
  const role = roleOf(element);
  return role === "button" || (role === "link" && (isLateInCrowd(element) || (twinsOf(element).length > 1 && !isTitle(element))));
}

// A card's picture and title often link to the same place under one name.
function isTitle(link: Element): boolean {
  return twinsOf(link).length <= 4 && twinsOf(link).every((twin) => twin.getAttribute("href") === link.getAttribute("href"));
}

/** The cells or lines of an item that tell what an element in it belongs to. */
export function partsOf(item: Node[], element: Element): string[] {
  const omit = (each: Element) => each === element || isRowAction(each);
  const text = item.map((node) => (node instanceof Element ? textWithout(node, omit) : textOfNode(node))).join("\n");
  return clip(text, maxItemText).split(/[\n\t]+/).map(squeeze).filter(Boolean);
}

const cellAround = memo((element: Element): Element | null => {
  if (/^(cell|gridcell|rowheader|columnheader)$/.test(roleOf(element))) return element;
  const parent = parentOf(element);
  return parent && cellAround(parent);
});

const headerRowOf = memo((table: Element): Element[] => {
  const header = table.querySelector("thead tr:last-child > *, tr:first-child > th + th");
  const cells = header?.closest("table") === table ? [...(header.parentElement?.children ?? [])] : [];
  return cells.flatMap((cell) => Array<Element>(spanOf(cell)).fill(cell));
});

const spanOf = (cell: Element) => (cell instanceof HTMLTableCellElement ? cell.colSpan : 1);

/** The header of the table column that an element is in. */
export function columnHeaderOf(element: Element): Element | null {
  const cell = cellAround(element);
  return cell && roleOf(cell) !== "columnheader" ? headerOf(cell) : null;
}

/** The words over an element's column. A grid may hide its header, and draw a copy that stays put. */
export function columnOf(element: Element): string {
  const header = columnHeaderOf(element);
  return header ? clip(lineOf(header) || squeeze(header.textContent), 80) : "";
}

const headerOf = memo((cell: Element): Element | null => {
  const table = closest(cell, (each) => each.localName === "table" || /^(table|grid|treegrid)$/.test(roleOf(each)));
  if (!table) return null;
  if (table.localName !== "table") return headerAbove(cell, table);
  let index = 0;
  for (let before = cell.previousElementSibling; before; before = before.previousElementSibling) index += spanOf(before);
  const header = headerRowOf(table)[index];
  if (header && hasWords(header.textContent)) return header === cell ? null : header;
  // A header that stays put while the rows scroll is a table of its own.
  const outer = header || !table.querySelector("th") ? parentOf(parentOf(table) ?? table) : null;
  return outer?.querySelectorAll("table").length === 2 ? headerAbove(cell, outer) : null;
});

const headerBoxesIn = memo((grid: Element) => [...grid.querySelectorAll("thead th, [role=columnheader]")].map((header) => ({ header, box: header.getBoundingClientRect() })));

// Grids draw their cells in any order, and in several containers.
function headerAbove(cell: Element, grid: Element): Element | null {
  const { x, width, top } = cell.getBoundingClientRect();
  const middle = x + width / 2;
  const above = headerBoxesIn(grid).filter(({ box }) => box.left <= middle && middle < box.right && box.height > 1 && (box.top < top || grid.matches("[role]")));
  return above.findLast(({ header }) => hasWords(header.textContent))?.header ?? null;
}

/** The names of the fieldsets, dialogs and labelled regions around an element, innermost first. */
export function groupsOf(element: Element): string[] {
  const names: string[] = [];
  for (let at = parentOf(element); at && names.length < 3; at = parentOf(at)) {
    const name = groupRoles.has(roleOf(at)) ? nameOf(at) : "";
    if (name) names.push(clip(name, 120));
  }
  return names;
}

const headings = () => withRole("heading");

export function levelOf(heading: Element): number {
  return Number(heading.getAttribute("aria-level") ?? /^h(\d)$/.exec(heading.localName)?.[1] ?? 2) || 2;
}

/** The index of the last heading that starts before an element. */
function headingBefore(element: Element): number {
  const all = headings();
  let [low, high] = [0, all.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (inDocumentOrder(all[middle] ?? element, element) < 0) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

// A heading speaks for its own section, and not for what follows that section.
const sectionOf = memo((heading: Element) =>
  closest(parentOf(heading), (each) => /^(section|fieldset|form|tr)$/.test(each.localName) || itemRoles.has(roleOf(each)) || landmarks.has(roleOf(each))),
);

/** The heading that an element comes under, then the one above that. */
export function headingsOver(element: Element): Element[] {
  const found: Element[] = [];
  const landmark = landmarkOf(element);
  const start = headings().length ? headingBefore(element) : -1;
  for (let at = start, level = 7; at >= 0 && at > start - 40 && found.length < 2; at--) {
    const heading = headings()[at];
    if (!heading || levelOf(heading) >= level || heading.contains(element)) continue;
    const section = sectionOf(heading);
    if (section ? !section.contains(element) && !contains(section, element) : /^(contentinfo|navigation|dialog)$/.test(landmark)) continue;
    if (!usable(heading)) continue;
    found.push(heading);
    level = levelOf(heading);
  }
  return found;
}

export function headingTexts(element: Element): string[] {
  return headingsOver(element).map((heading) => clip(lineOf(heading), 120));
}

const outerLandmarks = memo((element: Element): string => {
  const parent = parentOf(element);
  const outer = parent ? outerLandmarks(parent) : "";
  const role = roleOf(element);
  if (!landmarks.has(role)) return outer;
  // A menu in the footer is in the footer, first of all.
  return outer === "contentinfo" && role === "navigation" ? outer : role.replace("alertdialog", "dialog");
});

/** The role of the nearest landmark or dialog around an element. */
export function landmarkOf(element: Element): string {
  const parent = parentOf(element);
  return parent ? outerLandmarks(parent) : "";
}
