// Timers. The page and this script draw their ids from one counter, which shows when the page has set one.

let ownTimers = 0;

/** The only way for this script to set a timer. */
export function later(run: () => void, ms = 0): number {
  ownTimers++;
  return setTimeout(run, ms);
}

function pageTimers(): number {
  const id = later(() => undefined);
  clearTimeout(id);
  return id - ownTimers;
}

const EDIT_EVENTS = ["keydown", "keyup", "input", "change", "blur", "focusout", "mousedown", "mouseup", "click"];

let watch: AbortController | undefined;
/** The page's count of timers as the event under way began. */
let beforeEvent: number | undefined;
let lastSet: number | undefined;

function endEvent(): void {
  if (beforeEvent !== undefined && pageTimers() > beforeEvent) lastSet = performance.now();
  beforeEvent = undefined;
}

function beginEvent({ type, currentTarget }: Event): void {
  endEvent();
  beforeEvent = pageTimers();
  // Added anew, it runs after the page's own. An event that is stopped on its way ends with the next, or at the next question.
  currentTarget?.removeEventListener(type, endEvent);
  currentTarget?.addEventListener(type, endEvent, { signal: watch?.signal });
}

/** Notes the timers that the page sets while it handles an edit. Its clocks and polls set theirs at other times. */
export function watchTimers(field: Element): void {
  watch ??= new AbortController();
  const root = field.getRootNode();
  // A change event does not leave its shadow root.
  if (root instanceof ShadowRoot) root.addEventListener("change", beginEvent, { capture: true, signal: watch.signal });
  for (const type of EDIT_EVENTS) addEventListener(type, beginEvent, { capture: true, signal: watch.signal });
}

// The events that this script and the spy of browser/timers.go exchange.
const FROM_SPY = "bobby-timer";
const TO_SPY = "bobby-timers-end";
const MAX_SPY_MS = 60_000;
/** How long after an edit a timer may undo it, and how long it may put off a list of suggestions. */
const UNDO_MS = 350;
const SUGGEST_MS = 1000;

/** What the page's count of timers is if the spy has seen them all, and when those that have yet to run are due. */
let spied: { count: number; due: Map<number, number>; expiry: number } | undefined;

function dismissSpy(): void {
  if (!spied) return;
  clearTimeout(spied.expiry);
  spied = undefined;
  dispatchEvent(new Event(TO_SPY));
}

function hearSpy(event: Event): void {
  const [what, ...numbers] = String((event as CustomEvent).detail).split(" ");
  const [id = 0, ms = 0] = numbers.map(Number);
  if (what === "begin") {
    dismissSpy();
    spied = { count: pageTimers(), due: new Map(), expiry: later(dismissSpy, MAX_SPY_MS) };
    // Without this answer the spy stays away, since nothing would dismiss it.
    event.preventDefault();
  }
  if (!spied) return;
  const { due } = spied;
  if (what === "clear") due.delete(id);
  if (what === "set") spied.count++;
  if (what === "set" && ms <= SUGGEST_MS) {
    due.set(id, performance.now() + ms);
    later(() => due.delete(id), ms); // it runs right after the page's own
  }
}

export function listenForSpy(): void {
  addEventListener(FROM_SPY, hearSpy, true);
}

/** When the last is due of the timers that run within a span of an edit that set one. If the spy missed any, that is the span's end. */
function lastDue(spanMs: number): number | undefined {
  endEvent();
  if (lastSet === undefined) return undefined;
  const end = lastSet + spanMs;
  const missedSome = spied?.count !== pageTimers() && performance.now() < end;
  const due = missedSome ? [end] : [...(spied?.due.values() ?? [])].filter((at) => at <= end);
  return due.length ? Math.max(...due) : undefined;
}

/** Whether an edit has made the page put off something that is still to come. */
export function timerIsPending(): boolean {
  return lastDue(SUGGEST_MS) !== undefined;
}

/** Whether the spy has seen every timer since the fill began, and each has run. */
export function timersHaveRun(): boolean {
  return spied?.count === pageTimers() && spied.due.size === 0;
}

/** Waits for the timers that could undo an edit and for the page's next frame, and ends the watch. */
export async function outlastTimers(): Promise<void> {
  let due = lastDue(UNDO_MS);
  watch?.abort();
  watch = undefined;
  do {
    const ms = (due ?? 0) - performance.now();
    if (ms > 0) await new Promise<void>((resolve) => later(resolve, ms));
    await afterFrame();
  } while ((due = lastDue(UNDO_MS)) !== undefined);
  lastSet = undefined;
  dismissSpy();
}

let ownFrames = 0;

/** How many frames the page has asked for. Their ids come from one counter too. */
export function pageFrames(): number {
  const id = requestAnimationFrame(() => undefined);
  cancelAnimationFrame(id);
  return id - ++ownFrames;
}

/** Resolves once the page's next frame has run, or soon after where no frame is drawn. */
export function afterFrame(): Promise<void> {
  // Where scripts are banned no timer ever runs, and nothing can react.
  if (matchMedia("(scripting: none)").matches) return Promise.resolve();
  return new Promise((resolve) => {
    const undrawn = later(resolve, 100);
    ownFrames++;
    requestAnimationFrame(() => {
      clearTimeout(undrawn);
      later(resolve);
    });
  });
}
