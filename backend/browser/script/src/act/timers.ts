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

/** Whether an edit has made the page set a timer since the watch began. */
export function timerWasSet(): boolean {
  endEvent();
  return lastSet !== undefined;
}

/** Ends the watch, and returns how many milliseconds ago an edit last made the page set a timer, or null. */
export function endTimerWatch(): number | null {
  endEvent();
  const age = lastSet === undefined ? null : performance.now() - lastSet;
  watch?.abort();
  watch = lastSet = undefined;
  return age;
}

/** Resolves once the page's next frame has run, or soon after where no frame is drawn. */
export function afterFrame(): Promise<void> {
  // Where scripts are banned no timer ever runs, and nothing can react.
  if (matchMedia("(scripting: none)").matches) return Promise.resolve();
  return new Promise((resolve) => {
    const undrawn = later(resolve, 100);
    requestAnimationFrame(() => {
      clearTimeout(undrawn);
      later(resolve);
    });
  });
}
