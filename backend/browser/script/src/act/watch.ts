// Noticing that the page changed.
import { liveElement } from "../refs";
import { rootsIn } from "../see/walk";
import { contains, parentOf } from "../tree";
import { finishBrief, runningAnimations } from "./animations";
import { afterFrame, later, pageFrames, timersHaveRun } from "./timers";

const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true };

let nextMutation: Promise<void> | undefined;

/**
 * Resolves at the next mutation or finished animation, or at once if there may have been one since the
 * last call. The observer ends with the first one, so an unwatched page pays nothing.
 */
export async function awaitMutation({ ms }: { ms: number }): Promise<void> {
  if (finishBrief(runningAnimations())) return afterFrame();
  if (nextMutation) return Promise.race([nextMutation, new Promise<void>((resolve) => later(resolve, ms))]);
  nextMutation = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      nextMutation = undefined;
      resolve();
    }).observe(document, EVERYTHING);
  });
}

/** Lets the page draw a frame, and finishes what then fades or slides in. */
export async function afterAppearing(): Promise<void> {
  await afterFrame();
  finishBrief(runningAnimations());
}

/** Whether a frame passes in which the page asks for no other, and leaves no timer and no animation. */
export async function isAtRest(): Promise<boolean> {
  if (!timersHaveRun()) return false;
  const frames = pageFrames();
  await afterFrame();
  return pageFrames() === frames && timersHaveRun() && runningAnimations().length === 0;
}

/** What the page did since a click. Its times count from `began`. */
interface Aftermath {
  began: number;
  /** When each node was last added or rewritten, and when any was. */
  written: Map<Node, number>;
  lastWritten?: number;
  /** The elements that may have been uncovered. */
  restyled: Set<Element>;
  /** The controls for which the browser's own validation stopped the form. */
  stopped: Set<Element>;
  /** A form was reset. */
  reset: boolean;
  /** The controls that the browser or the page found invalid. */
  flagged: Set<Element>;
  /** When each changed node last changed. */
  changes: Map<Node, number>;
  /** The part of the page that held the control was drawn anew. */
  redrawn: boolean;
  control?: Element;
  stop: () => void;
}

// Hover and focus restyle things whether or not a click did anything, so `class` is not here.
const MEANINGFUL = /^(hidden|open|disabled|style|aria-(hidden|invalid|expanded|busy|disabled))$/;
const MAX_WRITTEN = 5000;
const MAX_RESTYLED = 200;
const MAX_WATCH_MS = 310_000;

export let aftermath: Aftermath | undefined;

function record(into: Aftermath, { type, target, attributeName, addedNodes, removedNodes }: MutationRecord): void {
  const element = target instanceof Element ? target : target.parentElement;
  const onControl = into.control !== undefined && contains(into.control, element);
  const now = performance.now() - into.began + 1;
  const noteChange = () => (into.changes.has(target) || into.changes.size < MAX_WRITTEN) && into.changes.set(target, now);
  if (type === "attributes") {
    if (attributeName === "aria-invalid" && element) into.flagged.add(element);
    if (element && !onControl && /^(class|style|hidden|open)$/.test(attributeName ?? "") && into.restyled.size < MAX_RESTYLED) into.restyled.add(element);
    if (!onControl && MEANINGFUL.test(attributeName ?? "")) noteChange();
    return;
  }
  const nodes = type === "characterData" ? [target] : [...addedNodes];
  // A ripple inside the button is no effect; new words on it are.
  if (!onControl || nodes.some((node) => node.textContent?.trim())) noteChange();
  into.redrawn ||= addedNodes.length > 0 && [...removedNodes].some((node) => node.contains(into.control ?? null));
  for (const node of nodes) if (into.written.size < MAX_WRITTEN) into.written.set(node, now);
  into.lastWritten = now;
}

/** Starts recording the aftermath of a click on `ref`, which may be in another frame. */
export function beginWatch(ref: number): void {
  aftermath?.stop();
  const listening = new AbortController();
  const observer = new MutationObserver((records) => records.forEach((each) => record(watch, each)));
  const expiry = later(() => watch.stop(), MAX_WATCH_MS);
  const watch: Aftermath = {
    began: performance.now(),
    written: new Map(),
    restyled: new Set(),
    stopped: new Set(),
    reset: false,
    flagged: new Set(),
    changes: new Map(),
    redrawn: false,
    control: liveElement(ref),
    stop() {
      observer.disconnect();
      listening.abort();
      clearTimeout(expiry);
    },
  };
  for (const root of rootsIn(document)) {
    observer.observe(root, EVERYTHING);
    const flag = ({ target, isTrusted }: Event) => isTrusted && target instanceof Element && watch.flagged.add(target) && watch.stopped.add(target);
    root.addEventListener("invalid", flag, { capture: true, signal: listening.signal });
    root.addEventListener("reset", () => (watch.reset = true), { capture: true, signal: listening.signal });
  }
  aftermath = watch;
}

/** Whether the element came into being, or had its content written, after the click. */
export function isFresh(element: Element): boolean {
  if (!aftermath) return true; // the whole document came after it
  return writtenAt(element) !== undefined;
}

/** When, after the click, the element came into being or had its text written. */
export function writtenAt(element: Element): number | undefined {
  const around: Node[] = [...element.childNodes].filter((node) => node instanceof Text);
  for (let at: Element | null = element; at; at = parentOf(at)) around.push(at);
  const times = around.flatMap((node) => aftermath?.written.get(node) ?? []);
  return times.length ? Math.max(...times) : undefined;
}
