/** Returns a function that calls `compute` on its first call, and returns that value on every call. */
export function memoizeOnce<Value>(compute: () => Value): () => Value {
  let cached: { value: Value } | undefined;
  return () => (cached ??= { value: compute() }).value;
}

/** Returns a function that calls `compute` once for each key. Object keys are compared by identity and held weakly. */
export function memoizeByKey<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const valuesByPrimitive = new Map<unknown, Value>();
  const valuesByObject = new WeakMap<object, Value>();
  return (key) => {
    const isObject = typeof key === 'function' || (typeof key === 'object' && key !== null);
    const values = isObject ? valuesByObject : valuesByPrimitive;
    if (!values.has(key as object)) values.set(key as object, compute(key));
    return values.get(key as object) as Value;
  };
}

export type Memo = <Value>(key: unknown, compute: () => Value) => Value;

/** Like memoizeByKey, but each caller passes its own `compute`. This is the `once` of a check's context. */
export function createMemo(): Memo {
  const values = new Map<unknown, unknown>();
  return <Value>(key: unknown, compute: () => Value) => {
    if (!values.has(key)) values.set(key, compute());
    return values.get(key) as Value;
  };
}

/** Like createMemo for promises, but a rejection is not retained: each caller that waited for it calls its own `compute`. */
export function createRetryingMemo(): <Value>(key: string, compute: () => Promise<Value>) => Promise<Value> {
  const promises = new Map<string, Promise<unknown>>();
  return function getValue<Value>(key: string, compute: () => Promise<Value>): Promise<Value> {
    const existing = promises.get(key) as Promise<Value> | undefined;
    if (existing) return existing.catch(() => getValue(key, compute));
    const promise = compute().catch((error: unknown) => {
      promises.delete(key);
      throw error;
    });
    promises.set(key, promise);
    return promise;
  };
}
