// The short cut for the commonest call: a name that one control has, letter for letter.
import { codeBoxes } from "./boxes";
import { usable } from "./controls";
import { type Candidate, describe, describeAlone } from "./describe";
import { isBehindModal } from "./modal";
import { nameOf } from "./name";
import { isField, roleOf } from "./role";
import { withRole } from "./twins";

// The roles that serve each want; any other want goes the long way.
const servingRoles = new Map([
  ["text", ["textbox", "searchbox", "spinbutton", "combobox"]],
  ["select", ["combobox", "listbox"]],
  ["check", ["checkbox", "radio", "switch"]],
  ["submit", ["button"]],
]);

function namesakes(name: string, want: string): Element[] {
  return (servingRoles.get(want) ?? []).flatMap(withRole).filter((each) => nameOf(each) === name && usable(each));
}

/** The one control that the ranker would choose by its name alone, or null. */
function soleChoice(named: Element[], want: string): Element | null {
  const [only] = named;
  if (!only || named.length > 1 || isField(only) === (want === "submit") || isBehindModal(only) || codeBoxes(only)) return null;
  // A custom choice may be only the wrapper or the list of a control.
  if (/^(combo|list)box$/.test(roleOf(only)) && only.localName !== (want === "text" ? "input" : "select")) return null;
  return only;
}

export function exactlyNamed(name: string, want: string): Candidate[] | null {
  const only = soleChoice(namesakes(name, want), want);
  if (!only) return null;
  // Its surroundings matter only if another frame has a control of that name too.
  return window === top && !window.length ? [describeAlone(only)] : describe([only]);
}

/** Like collect, for a caller that counts the name's bearers in all frames before it asks for more. */
export function collectNamed({ exact, want }: { exact: string; want: string }): { candidates: Candidate[]; matched: number } {
  const named = namesakes(exact, want);
  const only = soleChoice(named, want);
  return { candidates: only ? [describeAlone(only)] : [], matched: named.length };
}
