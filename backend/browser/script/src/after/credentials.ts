// What a document asks of its visitor, from which Go tells a sign-in page.
import { codeBoxes } from "../see/boxes";
import { fields } from "../see/caption";
import { controls } from "../see/controls";
import { scopeOf } from "../see/form";
import { nameOf } from "../see/name";
import { isTick, roleOf } from "../see/role";
import { isShown } from "../see/shown";
import { isSensitive } from "../see/state";
import { clip } from "../see/strings";
import { visibleText } from "../see/text";
import { queryAll } from "../see/walk";
import { closest, contains } from "../tree";

const MOST_INPUTS = 60;
// A name, and perhaps an organisation.
const MOST_NAME_FIELDS = 2;
// A card's security code and a one-time code are often masked too.
const LONGEST_CODE = 8;

function isPassword(field: Element): field is HTMLInputElement {
  if (!(field instanceof HTMLInputElement) || field.type !== "password" || codeBoxes(field)) return false;
  return !/one-time-code|cc-/.test(field.autocomplete) && (field.maxLength < 0 || field.maxLength > LONGEST_CODE);
}

const isName = (field: Element) => field instanceof HTMLInputElement && /^(text|email|tel)$/.test(field.type) && !isSensitive(field);
const isSearch = (field: Element) => roleOf(field) === "searchbox" || closest(field, (each) => each.matches("search, [role=search]")) !== null;

export function credentials() {
  // Judging every field of a huge form is slow, and it is no sign-in page.
  if (queryAll("input:not([type=hidden])").length > MOST_INPUTS) return { otherFields: MOST_INPUTS };
  const typed = fields().filter((each) => !isTick(each) && !isSearch(each));
  const around = (field: Element) => {
    const scope = scopeOf(field) ?? document.documentElement;
    return { scope, others: typed.filter((each) => each !== field && contains(scope, each)) };
  };
  const form = typed.filter(isPassword).slice(0, 10).map(around).find(({ others }) => others.length <= MOST_NAME_FIELDS && others.every(isName));
  const headings = queryAll("h1, h2").slice(0, 20).filter((each) => isShown(each)).slice(0, 2);
  const lone = typed.length === 1 && typed.every(isName);
  return {
    heading: clip([document.title, ...headings.map((each) => visibleText(each))].join(" | "), 300),
    password: form !== undefined,
    userName: form ? form.others.length > 0 : lone,
    button: form ? clip(controls(form.scope).filter((each) => roleOf(each) === "button").slice(0, 4).map(nameOf).join(" | "), 200) : "",
    otherFields: form ? typed.length - form.others.length - 1 : lone ? 0 : typed.length,
  };
}
