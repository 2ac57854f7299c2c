// Timers. The page and this script draw their ids from one counter, which shows when the page has set one.

let ownTimers = 0;
let pageTimersBeforeInput: number | undefined;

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

export function watchTimers(): void {
  pageTimersBeforeInput ??= pageTimers();
}

/** Whether the page has set a timer since the watch began. */
export function timerWasSet(): boolean {
  return pageTimersBeforeInput !== undefined && pageTimers() > pageTimersBeforeInput;
}

/** Ends the watch, and says whether the page set a timer during it. */
export function pageSetTimer(): boolean {
  const set = timerWasSet();
  pageTimersBeforeInput = undefined;
  return set;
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
