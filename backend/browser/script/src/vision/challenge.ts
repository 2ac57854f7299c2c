// The page's own word on whether a verification widget is still waiting.
import { kindOf } from "../act/kind";
import type { Point } from "../act/reach";
import { elementOf, refOf } from "../refs";
import { controls, plainButtons } from "../see/controls";
import { type Candidate, describe } from "../see/describe";
import { formOf, submits } from "../see/form";
import { nameOf } from "../see/name";
import { isField, isPressable, roleOf } from "../see/role";
import { isShown } from "../see/shown";
import { isDisabled } from "../see/state";
import { attributesOf } from "../see/strings";
import { visibleText } from "../see/text";
import { elementsIn, queryAll } from "../see/walk";
import { closest, contains, focusedElement, parentOf } from "../tree";
import { aimed, controlAt, isPainted, thingAt } from "./pointed";

const marks = /captcha|turnstile|(human|robot|bot)[-_ ]?(check|verif)|(^| )challenge([-_](box|form|stage|widget))?( |$)/i;
/** Words that are a challenge wherever they stand. */
const claims =
  /not a robot|\bI(['’]| a)m (a )?human|kein Roboter|pas un robot|no soy un robot|não sou um robô|non sono un robot|geen robot|ロボットではありません|人机验证|checking your browser|(verification|captcha|challenge) failed/i;
/** Words that are one only beside something to operate, since a heading may outlast its widget. */
const requests =
  /are you (a )?(human|robot)|you(['’]| a)re (a )?human|human verification|select all (the )?(squares|images|pictures|tiles)|(type|enter) the (characters|letters) |(slide|drag|hold) to (verify|complete)/i;
const passedLine = /^[^\p{L}]*(verified|success|passed|solved|verification (complete|successful|passed))[^\p{L}]*$/imu;
const goodNews = /verified|success|passed|solved|thank|complete|[✓✔]/i;
const badNews = /\b(not|un\w+|fail\w*|again|wrong|incorrect|denied|expired)\b/i;
const responseFields = "[name$='captcha-response' i], [name='cf-turnstile-response']";

/** Widgets once seen waiting, which must then show success or go. */
const seenWaiting = new WeakSet<Element>();

const within = (root: Element) => [root, ...elementsIn(root)];

function operablesIn(root: Element): Element[] {
  const pictures = within(root).filter((each) => each.localName === "canvas" && isShown(each));
  const plain = plainButtons(within(root)).filter(isShown);
  return [...controls(root), ...plain, ...pictures].filter((each) => roleOf(each) !== "link" && !isDisabled(each));
}

/** The page's script said so. A native tick is no proof: any click sets it. */
function hasPassed(widget: Element): boolean {
  const ticks = within(widget).filter((each) => kindOf(each) === "checkbox");
  const ticked = ticks.length === 1 && ticks[0]?.matches("[aria-checked=true], :checked:disabled") === true;
  const text = visibleText(widget);
  return (ticked || passedLine.test(text)) && !badNews.test(text.replace(claims, "").replace(requests, ""));
}

function markedElements(): Element[] {
  // The badge of a check that runs unseen asks nothing of anyone.
  const badge = (each: Element) => each.matches(".grecaptcha-badge");
  const isMarked = (each: Element) => marks.test(attributesOf(each, ["id", "class", "title", "aria-label", "alt", "name"]));
  const isWidgetFrame = window !== top && marks.test(`${location.host}${location.pathname} ${document.title}`);
  if (isWidgetFrame) return location.href.includes("size=invisible") ? [] : [document.body];
  const marked = elementsIn(document.body).filter((each) => isMarked(each) && !closest(each, badge) && isShown(each));
  return marked.filter((each) => !closest(parentOf(each), (above) => marked.includes(above)));
}

function markedWaits(widget: Element, awaitsResponse: boolean): boolean {
  const text = visibleText(widget);
  if (operablesIn(widget).length || claims.test(text) || requests.test(text)) return true;
  if (within(widget).some((each) => each.localName === "iframe")) return awaitsResponse;
  if (!text) return within(widget).some((each) => isShown(each) && (each.localName === "img" || isPainted(each)));
  return seenWaiting.has(widget) && (!goodNews.test(text) || badNews.test(text));
}

/** The widgets that only their words give away. */
function wordedWidgets(): Element[] {
  const ownText = (each: Element) => [...each.childNodes].map((node) => (node instanceof Text ? node.data : "")).join("").trim();
  // The page's own fields and submit button are not what the words ask to operate.
  const isPuzzle = (root: Element) =>
    operablesIn(root).some((each) => !submits(each) && (kindOf(each) !== "text" || root.querySelector("img, canvas") !== null));
  return elementsIn(document.body).flatMap((element) => {
    const words = element.getAttribute("aria-label") ?? ownText(element);
    if (words.length > 120 || !(claims.test(words) || requests.test(words)) || !isShown(element)) return [];
    for (let at: Element | null = element, depth = 0; at && at !== document.body && depth < 3; at = parentOf(at), depth++) {
      if (isPuzzle(at) || hasPassed(at)) return [at];
    }
    return claims.test(words) ? [element] : [];
  });
}

function survey(): { waiting: Element[]; passed: boolean } {
  const responses = queryAll(responseFields) as HTMLInputElement[];
  if (responses.length && responses.every((each) => each.value)) return { waiting: [], passed: true };
  const marked = markedElements();
  const worded = wordedWidgets().filter((each) => !marked.some((widget) => contains(widget, each) || contains(each, widget)));
  const passed = [...marked, ...worded].filter(hasPassed);
  const waiting = [...marked.filter((each) => markedWaits(each, responses.length > 0)), ...worded].filter((each) => !passed.includes(each));
  for (const widget of waiting) seenWaiting.add(widget);
  return { waiting, passed: passed.length > 0 };
}

function typeOf(widget: Element): string {
  const parts = operablesIn(widget);
  if (parts.some((each) => roleOf(each) === "slider")) return "slider";
  if (parts.some((each) => kindOf(each) === "text")) return "text";
  if (parts.length > 3) return "imageGrid";
  if (parts.some((each) => kindOf(each) === "checkbox")) return "checkbox";
  return /checking your browser/i.test(visibleText(widget)) ? "interstitial" : "other";
}

/** The widgets that wait, and whether any shows that it was passed. */
export function challenges(): { waiting: { ref: number; type: string }[]; passed: boolean } {
  if (!(document.body instanceof HTMLElement)) return { waiting: [], passed: false };
  const { waiting, passed } = survey();
  return { waiting: waiting.map((widget) => ({ ref: refOf(widget), type: typeOf(widget) })), passed };
}

function belongsTo(widgets: Element[], control: Element): boolean {
  return widgets.some((widget) => contains(widget, control)) || /verif|human|robot|captcha/i.test(nameOf(control));
}

/** What a solver would press at a point on the element `ref`, or null if that is the page's own business. */
export function challengePart({ ref, point }: { ref: number; point: Point }): Candidate | null {
  const hit = elementOf(ref);
  const part = controlAt(hit) ?? thingAt(hit);
  if (!part || roleOf(part) === "link") return null;
  const { waiting } = survey();
  const form = formOf(part);
  if (submits(part) && form && controls(form).some((each) => isField(each) && !belongsTo(waiting, each))) return null;
  // A widget that was not recognised is made of pictures, plain boxes and nameless controls.
  const mayBeUnknown = !waiting.length && (!isPressable(part) && !isField(part) || !nameOf(part));
  return belongsTo(waiting, part) || mayBeUnknown ? aimed(part, point) : null;
}

/** The challenge's own text field: the focused one, or else the first. */
export function challengeField(): Candidate | null {
  const { waiting } = survey();
  const fields = controls().filter((each) => kindOf(each) === "text" && !each.matches("[type=password]") && belongsTo(waiting, each));
  const field = fields.find((each) => each === focusedElement()) ?? fields[0];
  return field ? (describe([field])[0] ?? null) : null;
}
