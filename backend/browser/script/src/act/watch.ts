// Noticing that the page changed.
import { liveElement } from "../refs";
import { rootsIn } from "../see/walk";
import { contains } from "../tree";

const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true };

/** Resolves once the page's next frame has run, or soon after where no frame is drawn. */
export function afterFrame(): Promise<void> {
  return new Promise((resolve) => {
    const undrawn = setTimeout(resolve, 100);
    requestAnimationFrame(() => {
      clearTimeout(undrawn);
      setTimeout(resolve);
    });
  });
}

let nextMutation: Promise<void> | undefined;

/**
 * Resolves at the next mutation, or at once if there may have been one since the
 * last call. The observer ends with the first one, so an unwatched page pays nothing.
 */
export async function awaitMutation({ ms }: { ms: number }): Promise<void> {
  if (nextMutation) return Promise.race([nextMutation, new Promise<void>((resolve) => setTimeout(resolve, ms))]);
  nextMutation = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      nextMutation = undefined;
      resolve();
    }).observe(document, EVERYTHING);
  });
}

/** What the page did since a click. */
interface Aftermath {
  /** The nodes that were added or rewritten. */
  written: Set<Node>;
  /** The controls that the browser or the page found invalid. */
  flagged: Set<Element>;
  changed: boolean;
  control?: Element;
  stop: () => void;
}

// Hover and focus restyle things whether or not a click did anything, so `class` is not here.
const MEANINGFUL = /^(hidden|open|disabled|style|aria-(hidden|invalid|expanded|busy|disabled))$/;
const MAX_WRITTEN = 5000;
const MAX_WATCH_MS = 310_000;

export let aftermath: Aftermath | undefined;

function record(into: Aftermath, { type, target, attributeName, addedNodes }: MutationRecord): void {
  const element = target instanceof Element ? target : target.parentElement;
  const onControl = into.control !== undefined && contains(into.control, element);
  if (type === "attributes") {
    if (attributeName === "aria-invalid" && element) into.flagged.add(element);
    into.changed ||= !onControl && MEANINGFUL.test(attributeName ?? "");
    return;
  }
  const nodes = type === "characterData" ? [target] : [...addedNodes];
  // A ripple inside the button is no effect; new words on it are.
  into.changed ||= !onControl || nodes.some((node) => node.textContent?.trim());
  for (const node of nodes) if (into.written.size < MAX_WRITTEN) into.written.add(node);
}

/** Starts recording the aftermath of a click on `ref`, which may be in another frame. */
export function beginWatch(ref: number): void {
  aftermath?.stop();
  const listening = new AbortController();
  const observer = new MutationObserver((records) => records.forEach((each) => record(watch, each)));
  const expiry = setTimeout(() => watch.stop(), MAX_WATCH_MS);
  const watch: Aftermath = {
    written: new Set(),
    flagged: new Set(),
    changed: false,
    control: liveElement(ref),
    stop() {
      observer.disconnect();
      listening.abort();
      clearTimeout(expiry);
    },
  };
  for (const root of rootsIn(document)) {
    observer.observe(root, EVERYTHING);
    const flag = ({ target, isTrusted }: Event) => isTrusted && target instanceof Element && watch.flagged.add(target);
    root.addEventListener("invalid", flag, { capture: true, signal: listening.signal });
  }
  aftermath = watch;
}

/** Whether the element came into being, or had its content written, after the click. */
export function isFresh(element: Element): boolean {
  if (!aftermath) return true; // the whole document came after it
  for (const node of aftermath.written) {
    if (node.contains(element) || (node instanceof Text && node.parentElement === element)) return true;
  }
  return false;
}
