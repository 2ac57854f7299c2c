// The lines of text that may say how a submit went. What they mean is decided in Go.
import { aftermath, writtenAt } from "../act/watch";
import { isShown } from "../see/shown";
import { clip, hasWords, squeeze } from "../see/strings";
import { textWithout } from "../see/text";
import { queryAll, styleOf } from "../see/walk";
import { childNodesOf, closest, contains, parentOf } from "../tree";
import { noticeClasses } from "../words";

export interface Message {
  text: string;
  markup: string;
  red: boolean;
  inForm: boolean;
  /** When it was written, in milliseconds since the watch began. */
  written?: number;
}

const NOTICES = ["[role=alert]", "[role=alertdialog]", "[role=status]", "[aria-live]", "output"]
  .concat(noticeClasses.map((part) => `[class*=${part} i]`))
  .join();
const CONTROLS = "button, a[href], option, [role=button], [role=option], [role=tab], [role=menuitem], [contenteditable], textarea, select, script, style, svg";
/** Where a page lists its data, whatever that says. */
const CONTENT = "nav, footer, td, th, pre, code, article, blockquote, [role=row], [role=log], [role=feed]";
const LONGEST = 400;
const MOST_MESSAGES = 60;
const MOST_NOTICES = 300;
/** Where more was written than this, it is a new view, and only its headings and its form may hold a message. */
const FEW_LINES = 12;
const MOST_LINES = 400;

const isInline = (element: Element) => /^(inline|contents)$/.test(styleOf(element).display) && !element.matches(NOTICES);
const isShort = (element: Element) => element.textContent.length < 4 * LONGEST && squeeze(element.textContent).length <= LONGEST;

/** One of several like entries with a link each, as in a feed of what others wrote. */
function isFeedEntry(element: Element): boolean {
  const isLike = (other: Element | null) => other?.localName === element.localName && other.className === element.className && other.querySelector("a[href]") !== null;
  const [before, after] = [element.previousElementSibling, element.nextElementSibling];
  const hasTwoMore = [before?.previousElementSibling, before, after, after?.nextElementSibling].filter((each) => isLike(each ?? null)).length >= 2;
  return element.className !== "" && hasTwoMore && isLike(element) && !element.closest("form") && !element.querySelector("input, textarea, select, h1");
}

/** The elements that hold the lines of text under some nodes. */
function linesUnder(nodes: Iterable<Node>): Set<Element> {
  const lines = new Set<Element>();
  const visit = (node: Node): void => {
    if (lines.size >= MOST_LINES) return;
    if (node instanceof Element) {
      if (!node.matches(CONTROLS) && styleOf(node).display !== "none") childNodesOf(node).forEach(visit);
    } else if (node instanceof Text && hasWords(node.data)) {
      const holder = parentOf(node);
      const line = closest(holder, (each) => !isInline(each) || isRed(each) || each.matches("body > *, form > *"));
      if (line && !closest(holder, (each) => each.matches(CONTROLS))) lines.add(line);
    }
  };
  for (const node of nodes) if (node.isConnected) visit(node);
  return lines;
}

function isRed(element: Element): boolean {
  const { color, backgroundColor } = styleOf(element);
  return [color, backgroundColor].some((value) => {
    const [first = 0, second = 0, third = 0, alpha = 1] = value.match(/[\d.]+/g)?.map(Number) ?? [];
    if (value.startsWith("oklch")) return second > 0.15 && third > 10 && third < 35;
    return value.startsWith("rgb") && alpha > 0.5 && first > 140 && second < first * 0.5 && third < first * 0.55;
  });
}

/** The roles and classes of a line and the small boxes around it. A class with a colon applies only in some state. */
function markupOf(line: Element): string {
  const words: string[] = [];
  for (let at: Element | null = line, depth = 0; at && depth < 6 && isShort(at) && !at.matches("body, main, form"); at = parentOf(at), depth++) {
    words.push(at.getAttribute("role") ?? "", at.hasAttribute("aria-live") || at.localName === "output" ? "live" : "", at.getAttribute("data-type") ?? "");
    words.push(...[...at.classList].filter((name) => !name.includes(":")));
  }
  return clip(squeeze(words.join(" ")), LONGEST);
}

function textOf(line: Element): string {
  const apart = (each: Element) => each !== line && (!isInline(each) || each.matches("button, label, [role=button]"));
  return squeeze(textWithout(line, apart, LONGEST));
}

/** The page's notices and, unless only those are wanted, the lines that were written or uncovered since the click. */
export function messagesOf(form: Element | null, noticesOnly = false): Message[] {
  const notices = linesUnder(queryAll(NOTICES).slice(0, MOST_NOTICES).filter(isShort));
  const changed = aftermath ? [...aftermath.written.keys(), ...[...aftermath.restyled].filter(isShort)] : [document.body as Element | null].flatMap((body) => body ?? []);
  const plain = noticesOnly ? [] : [...linesUnder(changed)].filter((line) => !closest(line, (each) => each.matches(CONTENT) || isFeedEntry(each)));
  const inForm = (line: Element) => form !== null && contains(form, line);
  const telling = plain.length <= FEW_LINES ? plain : plain.filter((line) => line.matches("h1, h2, h1 + *, h2 + *") || inForm(line) || line.nextElementSibling === form);
  // A label takes on the colour of its field's error, and is not the message.
  const lines = [...new Set([...notices, ...telling])].filter((line) => (line.localName !== "label" || line.matches(NOTICES)) && isShown(line));
  return lines
    .map((line) => ({ line, text: textOf(line) }))
    .filter(({ text }) => text.length > 1 && text.length <= LONGEST)
    .slice(0, MOST_MESSAGES)
    .map(({ line, text }) => ({ text, markup: markupOf(line), red: isRed(line), inForm: inForm(line), written: writtenAt(line) }));
}
