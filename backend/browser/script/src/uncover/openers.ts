// What makes a control appear: the row or menu to hover over, and the menu, tab or section to open.
import { elementOf, refOf } from "../refs";
import { nameOf } from "../see/name";
import { isDrawn, isShown, isUsable } from "../see/shown";
import { queryAll, referencedBy } from "../see/walk";
import { closest, contains, parentOf } from "../tree";
import { floats, leadsAway, rectOf } from "../widget/parts";

const TOGGLES = "summary,[role=tab],[aria-expanded=false],[aria-haspopup]:not([aria-haspopup=false],[aria-haspopup=dialog])";
const ROWS = "tr,li,article,[role=row],[role=listitem],[role=article]";

const isShut = (toggle: Element) => toggle.ariaExpanded !== "true" && toggle.ariaSelected !== "true" && !toggle.matches("details[open] > summary");
const mayOpen = (toggle: Element) => isShut(toggle) && !leadsAway(toggle) && !toggle.matches("input,select,[role=combobox]");

/** The outermost element that keeps this one out of sight. */
function veilOf(element: Element): Element {
  let veil = element;
  for (let at = parentOf(element); at && at !== document.body; at = parentOf(at)) if (!isDrawn(at)) veil = at;
  return veil;
}

function pointsAt(veil: Element): Element[] {
  const ids = [veil, veil.firstElementChild, parentOf(veil)].flatMap((each) => (each?.id && !isDrawn(each) ? CSS.escape(each.id) : []));
  const selectors = ids.flatMap((id) => [`[aria-controls~="${id}"]`, `[popovertarget="${id}"]`, ...["href", "data-target", "data-bs-target"].map((name) => `[${name}="#${id}"]`)]);
  return selectors.length ? queryAll(selectors.join()) : [];
}

function openerOf(veil: Element): Element | undefined {
  // A dialog's buttons belong to whatever opens it, which is a step of its own.
  if (veil.matches("dialog,[role$=dialog],[aria-modal]") || veil.querySelector(":scope > dialog,:scope > [role$=dialog]") || getComputedStyle(veil).position === "fixed" && !veil.matches("[role=menu],[popover]")) return undefined;
  const parent = parentOf(veil);
  const labelling = veil.matches("[role=tabpanel],[role=menu],[role=region]") ? referencedBy(veil, "aria-labelledby") : [];
  const before = veil.previousElementSibling;
  const beside = [parent?.querySelector(":scope > summary"), before, ...(before?.querySelectorAll(TOGGLES) ?? []), parent].filter((each) => each?.matches(TOGGLES));
  // With no ARIA, a floating menu hangs from a focusable box or follows a bare icon.
  const plain = floats(veil) ? [parent?.matches("div[tabindex]") ? parent : null, before?.matches("button,a") && !/\p{L}/u.test(before.textContent) ? before : null] : [];
  return [...pointsAt(veil), ...labelling, ...beside, ...plain].filter((each) => each !== null && each !== undefined).find((each) => mayOpen(each) && each.checkVisibility());
}

/** What to hover over, and then what to press, for a hidden control to show; each may be 0. Veil tells one step from the next. */
export function viewVeil({ ref }: { ref: number }): { veil: number; hover: number; press: number } | null {
  const element = elementOf(ref);
  if (isUsable(element)) return null;
  const veil = veilOf(element);
  const opener = openerOf(veil);
  if (opener && !isDrawn(opener)) return viewVeil({ ref: refOf(opener) });
  const around = closest(parentOf(veil), (each) => rectOf(each).width > 1 && rectOf(each).height > 1);
  const hovers = around && around !== document.body && !opener?.matches("summary,[role=tab]");
  return { veil: refOf(veil), hover: hovers ? refOf(around) : 0, press: opener ? refOf(opener) : 0 };
}

const wordsOf = (text: string) => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;

/** Of those whose words stand together in the phrase, the one with the most; none if two tie. */
function bestNamed(elements: Element[], phrase: string, textsOf: (element: Element) => string[]): Element | undefined {
  const said = wordsOf(phrase);
  const lengthOf = (each: Element) => Math.max(0, ...textsOf(each).map(wordsOf).filter((words) => words.length > 3 && said.includes(words)).map(({ length }) => length));
  const named = elements.map((element) => ({ element, length: lengthOf(element) })).filter(({ element, length }) => length && isShown(element));
  const most = Math.max(...named.map(({ length }) => length));
  const best = named.filter(({ length }) => length === most).map(({ element }) => element);
  const innermost = best.filter((each) => !best.some((inner) => inner !== each && contains(each, inner)));
  return innermost.length === 1 ? innermost[0] : undefined;
}

/** The shut menu, tab or section that a phrase names. A link to another page is only hovered. */
export function namedOpener({ phrase }: { phrase: string }): { hover: number; press: number } {
  const opener = bestNamed(queryAll(`${TOGGLES},nav li > a`).filter(isShut), phrase, (each) => [nameOf(each)]);
  const ref = opener ? refOf(opener) : 0;
  return { hover: ref, press: opener?.matches(TOGGLES) && mayOpen(opener) ? ref : 0 };
}

/** The row that a phrase names by one of its texts, or 0. */
export function namedRow({ phrase }: { phrase: string }): number {
  const textsOf = (row: Element) => [row, ...row.querySelectorAll("*")].slice(0, 60).flatMap((each) => (each.firstChild instanceof Text ? each.firstChild.data : []));
  const row = bestNamed(queryAll(ROWS).slice(0, 1000), phrase, textsOf);
  return row ? refOf(row) : 0;
}
