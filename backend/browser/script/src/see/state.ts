// Whether a control is locked, and whether its value must never leave the page.
import { closest } from "../tree";
import { codeBoxes } from "./boxes";
import { captionOf, fields } from "./caption";
import { once } from "./memo";
import { labelText, nameOf } from "./name";
import { isField } from "./role";
import { attributesOf, fold } from "./strings";
import { styleOf } from "./walk";

export function isDisabled(element: Element): boolean {
  return element.matches(":disabled") || closest(element, (each) => each.getAttribute("aria-disabled") === "true") !== null;
}

export function isReadOnly(element: Element): boolean {
  const native = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  if (native && element.readOnly && !/^(checkbox|radio|file|range|color)$/.test(element.type)) return true;
  return element.getAttribute("aria-readonly") === "true";
}

const sensitiveAutocomplete = /password|one-time-code|cc-(number|csc|exp)/i;

// This guard runs in the page, before any text leaves it, so it cannot use the ranker's vocabulary.
const cardNumberWords = /(card|\bcc) ?(num|no\b)|(credit|debit) ?card$|kartennummer|kaartnummer|カード番号|卡号|卡號|numero d\w* (la )?(carte|tarjeta|cartao|carta)/;
const expiryWords = /expir|\bexp\b|valid (thru|until)|mm ?\/ ?yy|gultig|ablauf|caducidad|validade|scadenza|verval|有効期限|有效期/;
const sensitiveWords = new RegExp(
  [
    "pass ?(word|wort|code|phrase|wd)|kennwort|mot de passe|contrasena|wachtwoord|パスワード|暗証|密码|密碼|비밀번호|пароль",
    "\\b(pwd?|pin|senha|secret|[th]?otp|2fa|mfa|cv[vcn] ?2?|csc|ssn|ccn)\\b|api ?key|(access|auth|api) ?token|private key|social security",
    "(one ?time|verification|security|auth\\w*|sms|recovery|backup|confirmation|login|access|factor|digit) ?code",
    "(bestatigungs|sicherheits|verifizierungs|verificatie|beveiligings|einmal)code|prufnummer|prufziffer|cryptogramme",
    "(code|codigo|codice) d[ei] (verifica|securite|segur|sicurezza)|認証コード|確認コード|セキュリティコード|验证码|驗證碼|安全码",
    "(card|\\bcc) ?(code|verif|exp)",
    cardNumberWords.source,
  ].join("|"),
);

const marked = new WeakSet<Node>();

// A "show password" button turns the field into plain text; it is a password still.
const typeWatcher = new MutationObserver(noteFormerPasswords);
typeWatcher.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });

function noteFormerPasswords(changes: MutationRecord[]): void {
  for (const { target, oldValue } of changes) if (oldValue?.toLowerCase() === "password") marked.add(target);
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
  if (sensitiveAutocomplete.test(element.getAttribute("autocomplete") ?? "") || codeBoxes(element)) return true;
  if (/disc|circle|square/.test(styleOf(element).getPropertyValue("-webkit-text-security"))) return true;
  return says(element, sensitiveWords) || (says(element, expiryWords) && takesCard());
}

const takesCard = once(() => fields().some((each) => says(each, cardNumberWords) || each.getAttribute("autocomplete")?.includes("cc-number")));

function says(element: Element, words: RegExp): boolean {
  const ids = attributesOf(element, ["name", "id"]).replace(/([a-z])([A-Z])/g, "$1 $2");
  const texts = [ids, nameOf(element), labelText(element) || captionOf(element), element.getAttribute("placeholder") ?? ""];
  return texts.some((text) => words.test(fold(text).replace(/[-_.[\]\s*:]+/g, " ").trim()));
}
