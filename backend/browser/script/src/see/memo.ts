// Caches that last for one look at the page, which cannot change meanwhile.

const filled = new Set<Map<unknown, unknown>>();
/** A look ends when the running task next yields. One that is "kept" can be resumed until another begins. */
let look: "running" | "over" | "kept" = "over";
let keeps = false;

function runLook(): void {
  look = "running";
  keeps = false;
  queueMicrotask(endLook);
}

function endLook(): void {
  look = keeps ? "kept" : "over";
  if (!keeps) forget();
}

function forget(): void {
  for (const cache of filled) cache.clear();
  filled.clear();
}

/** Lets the next call resume this look. */
export function keepLook(): void {
  keeps = true;
}

/** Goes on with what a kept look saw. It is for a call that describes the page, never for one that acts on it. */
export function resumeLook(): void {
  if (look === "kept") runLook();
}

/** Remembers a function's answers until the look ends. */
export function memo<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  return (key) => {
    if (look !== "running") {
      forget();
      runLook();
    }
    const known = cache.get(key);
    if (known !== undefined) return known;
    const value = compute(key);
    if (!cache.size) filled.add(cache);
    cache.set(key, value);
    return value;
  };
}

/** The same for a function of no arguments. */
export function once<Value>(compute: () => Value): () => Value {
  const remembered = memo<null, Value>(compute);
  return () => remembered(null);
}
