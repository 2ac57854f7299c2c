// Enter makes a tag or ends a cell's edit, and must not also send the form around it.

const GUARD_MS = 5000;

let guard: AbortController | undefined;

export function holdSubmits(): void {
  guard?.abort();
  guard = new AbortController();
  const until = performance.now() + GUARD_MS;
  const swallow = (event: Event) => {
    if (performance.now() > until) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  // Enter presses the form's default button with a click that counts no presses.
  const isImplied = (event: MouseEvent) => event.isTrusted && event.detail === 0;
  addEventListener("submit", swallow, { capture: true, signal: guard.signal });
  addEventListener("click", (event) => isImplied(event) && swallow(event), { capture: true, signal: guard.signal });
}

export function releaseSubmits(): void {
  guard?.abort();
}
