// The short cut for the commonest call: a name that one control has.
import { codeBoxes } from "./boxes";
import { rawTextOf } from "./context";
import { usable } from "./controls";
import { type Candidate, describe, describeAlone } from "./describe";
import { hidingOf } from "./hidden";
import { isBehindModal } from "./modal";
import { nameOf } from "./name";
import { isField, roleOf } from "./role";
import { isLaidOut } from "./shown";
import { attributesOf } from "./strings";
import { withRole } from "./twins";

// Naming more than these takes longer than the long way.
const mostLinks = 1000;

/** The part of a Scan that the short cut needs. */
export interface Named {
  want: string;
  /** A name that settles the query if one control has exactly it, and the roles that this control may have. */
  exact?: string;
  exactRoles?: string[];
}

function namesakes({ want, exact: name = "", exactRoles = [] }: Named): Element[] {
  if (want === "activate" && document.links.length > mostLinks) return [];
  const serving = exactRoles.flatMap(withRole);
  return want === "activate" ? pressablesNamed(name.toLowerCase(), serving) : serving.filter((each) => nameOf(each) === name && usable(each));
}

// A twin that waits for the pointer counts, since each row may have one.
function pressablesNamed(lowerName: string, pressables: Element[]): Element[] {
  // Most purposes are no name, and the markup shows that before any name is worked out.
  const spellsIt = (each: Element) => `${rawTextOf(each)} ${attributesOf(each, ["aria-label", "title", "value"])}`.toLowerCase().includes(lowerName);
  if (!pressables.some(spellsIt)) return [];
  return pressables.filter((each) => isLaidOut(each) && nameOf(each).toLowerCase() === lowerName && hidingOf(each) !== "closed");
}

/** The one control that the ranker would choose by its name alone, or null. */
function soleChoice(named: Element[], want: string): Element | null {
  const [only] = named;
  if (!only || named.length > 1 || !usable(only) || isField(only) === (want === "submit" || want === "activate") || isBehindModal(only) || codeBoxes(only)) return null;
  // A custom choice may be only the wrapper or the list of a control.
  if (/^(combo|list)box$/.test(roleOf(only)) && only.localName !== (want === "text" ? "input" : "select")) return null;
  return only;
}

export function exactlyNamed(scan: Named): Candidate[] | null {
  const only = soleChoice(namesakes(scan), scan.want);
  if (!only) return null;
  // Its surroundings matter only if another frame has a control of that name too.
  return window === top && !window.length ? [describeAlone(only)] : describe([only]);
}

/** Like collect, for a caller that counts the name's bearers in all frames before it asks for more. */
export function collectNamed(scan: Named): { candidates: Candidate[]; matched: number } {
  const named = namesakes(scan);
  const only = soleChoice(named, scan.want);
  return { candidates: only ? [describeAlone(only)] : [], matched: named.length };
}
