import { useLayoutEffect, useSyncExternalStore, type ComponentProps } from "react";
import { Button } from "../../ui/Button";

// Longer than a double click, so that neither of its presses lands on what has just moved there.
const steadyMs = 700;

let moving: ReturnType<typeof setTimeout> | undefined;
const listeners = new Set<() => void>();

function setMoving(timer: typeof moving): void {
  clearTimeout(moving);
  moving = timer;
  for (const listener of listeners) listener();
}

function noteMove(): void {
  setMoving(setTimeout(() => setMoving(undefined), steadyMs));
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** A button that answers a question. When one comes or goes the others move, so all of them rest for a moment. */
export function AnswerButton({ onClick, busy = false, ...rest }: ComponentProps<typeof Button>) {
  const resting = useSyncExternalStore(subscribe, () => moving !== undefined);
  useLayoutEffect(() => {
    noteMove();
    return noteMove;
  }, []);
  return (
    <Button
      {...rest}
      busy={busy}
      aria-disabled={busy || resting || undefined}
      onClick={(event) => {
        if (!resting && event.detail <= 1) onClick?.(event);
      }}
    />
  );
}
