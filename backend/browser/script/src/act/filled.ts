// What was typed since the last button or key press, so that a submit can tell if the page has undone it.
import type { Target } from "../see/find";
import { targetOf } from "../see/target";
import { textOf } from "./read";

const MOST_FIELDS = 256;

/** Each field with the text that typing replaced. */
const replaced = new Map<Element, string>();

export function noteTyped(field: Element, before: string): void {
  if (textOf(field) === before || replaced.size >= MOST_FIELDS) replaced.delete(field);
  else replaced.set(field, before);
}

/** Any press may rightly reset a form. */
export function forgetTyped(): void {
  replaced.clear();
}

/** A field that is back to its old text. It is reported once, so the caller can overrule. */
export function undoneField(): Target | undefined {
  const undone = [...replaced].find(([field, before]) => field.isConnected && textOf(field) === before)?.[0];
  if (!undone) return undefined;
  replaced.delete(undone);
  return targetOf(undone);
}
