// Text and attributes that are read out of the page.
import { readingOf } from "../act/read";
import { elementOf } from "../refs";
import { isField } from "../see/role";
import { isShown } from "../see/shown";
import { isSensitive } from "../see/state";
import { visibleText } from "../see/text";
import { elementsIn, queryAll } from "../see/walk";
import { closest } from "../tree";

/** The text of an element, of the whole page or, with `mainOnly`, of its main part and its messages. */
export function pageText({ ref, mainOnly }: { ref?: number; mainOnly?: boolean }) {
  const main = mainOnly ? queryAll("main,[role=main]").find(isShown) : undefined;
  const messages = main ? queryAll("[role=alert],[role=status],[role=dialog],dialog").filter((each) => !main.contains(each)) : [];
  const root = ref ? elementOf(ref) : (main ?? document.querySelector("body"));
  return { title: document.title, text: [...messages, ...(root ? [root] : [])].map(visibleText).filter(Boolean).join("\n") };
}

function textValue(element: Element): string {
  if (!isField(element)) return visibleText(element);
  const { kind, text, checked, items } = readingOf(element);
  return kind === "checkbox" || kind === "radio" ? String(checked) : text || items.join(", ");
}

function linkOf(element: Element): string | null {
  const isLink = (each: Element) => each.matches("a[href],area[href]");
  const inside = elementsIn(element).filter(isLink);
  const link = closest(element, isLink) ?? (inside.length === 1 ? inside[0] : undefined);
  const href = link?.getAttribute("href");
  return href == null ? null : URL.canParse(href, document.baseURI) ? new URL(href, document.baseURI).href : href;
}

export function extract({ ref, kind, attribute = "" }: { ref: number; kind: string; attribute?: string }) {
  const element = elementOf(ref);
  // Frameworks copy a field's value into its attributes, so a sensitive field gives up nothing.
  if (isSensitive(element)) return { sensitive: true, value: null };
  if (kind === "attribute") return { value: element.getAttribute(attribute) };
  return { value: kind === "href" ? linkOf(element) : textValue(element) };
}

export const title = () => document.title;
