// Caches that last while one call looks at the page, which cannot change meanwhile.

const filled = new Set<Map<unknown, unknown>>();

function forget(): void {
  for (const cache of filled) cache.clear();
  filled.clear();
}

/** Remembers a function's answers until the running task next yields. */
export function memo<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined) return known;
    const value = compute(key);
    if (!filled.size) queueMicrotask(forget);
    filled.add(cache);
    cache.set(key, value);
    return value;
  };
}

/** The same for a function of no arguments. */
export function once<Value>(compute: () => Value): () => Value {
  const remembered = memo<null, Value>(compute);
  return () => remembered(null);
}
