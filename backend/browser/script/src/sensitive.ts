// Whether a field's value must never leave the page.
import { codeBoxes } from "./see/boxes";
import { captionOf, fields } from "./see/caption";
import { once } from "./see/memo";
import { labelText, nameOf } from "./see/name";
import { isField } from "./see/role";
import { attributesOf } from "./see/strings";
import { styleOf } from "./see/walk";
import { cardNumberWords, expiryWords, secretWords, spelling } from "./words";

const sensitiveAutocomplete = /password|one-time-code|cc-(number|csc|exp)/i;

const marked = new WeakSet<Node>();

// A "show password" button turns the field into plain text; it is a password still.
const typeWatcher = new MutationObserver(noteFormerPasswords);
typeWatcher.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });

function noteFormerPasswords(changes: MutationRecord[]): void {
  for (const { target, oldValue } of changes) if (oldValue?.toLowerCase() === "password") marked.add(target);
}

// Or it puts a text field with the same value in the password's place.
const mostPasswords = 16;
let passwords: HTMLInputElement[] = [];
for (const type of ["input", "pointerdown", "keydown", "click"]) addEventListener(type, notePasswords, true);

function notePasswords(event: Event): void {
  const root = (event.composedPath()[0] as Partial<Node> | undefined)?.getRootNode?.();
  if (!(root instanceof Document || root instanceof ShadowRoot)) return;
  passwords = [...new Set([...passwords, ...root.querySelectorAll<HTMLInputElement>("input[type=password]")])].slice(-mostPasswords);
}

function standsInForPassword(element: Element): boolean {
  const value = element instanceof HTMLInputElement ? element.value : "";
  return value !== "" && passwords.some((password) => password.value === value && !password.checkVisibility({ visibilityProperty: true }));
}

/** Makes a field sensitive for as long as it exists, as when a secret is typed into it. */
export function markSensitive(element: Element): void {
  marked.add(element);
}

/** Whether it holds a password, a one-time code, card data or a secret. */
export function isSensitive(element: Element): boolean {
  noteFormerPasswords(typeWatcher.takeRecords());
  if (!marked.has(element) && looksSensitive(element)) marked.add(element);
  return marked.has(element);
}

function looksSensitive(element: Element): boolean {
  const type = element instanceof HTMLInputElement ? element.type : "";
  if (type === "password") return true;
  if (!isField(element) || /^(checkbox|radio|file)$/.test(type) || element.hasAttribute("aria-checked")) return false;
  if (sensitiveAutocomplete.test(element.getAttribute("autocomplete") ?? "") || codeBoxes(element) || standsInForPassword(element)) return true;
  if (/disc|circle|square/.test(styleOf(element).getPropertyValue("-webkit-text-security"))) return true;
  return says(element, secretWords) || (says(element, expiryWords) && takesCard());
}

const takesCard = once(() => fields().some((each) => says(each, cardNumberWords) || each.getAttribute("autocomplete")?.includes("cc-number")));

function says(element: Element, words: RegExp): boolean {
  const ids = ["name", "id"].map((name) => attributesOf(element, [name]).replace(/([a-z])([A-Z])/g, "$1 $2"));
  const texts = [...ids, nameOf(element), labelText(element) || captionOf(element), element.getAttribute("placeholder") ?? ""];
  return texts.some((text) => words.test(spelling(text)));
}
