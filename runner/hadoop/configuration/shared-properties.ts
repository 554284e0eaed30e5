import type { Lookup } from './parse-configuration.ts';

/** Two jobs of one cluster differ in a few dozen properties. */
const MAX_DIFFERENCES = 200;

/** The properties of an earlier job. Never modified, because lookups refer to it. */
let baseline: ReadonlyMap<string, string> = new Map();

/**
 * Returns a lookup for `properties` that retains only their differences from an earlier job's. The strings of
 * `properties` are slices of a 300 KB file, which would otherwise stay in memory for each job of a history.
 */
export function shareProperties(properties: ReadonlyMap<string, string>): Lookup {
  const differences = findDifferences(properties, baseline);
  if (differences) return createLookup(structuredClone(differences), baseline);
  baseline = properties;
  return createLookup(new Map(), baseline);
}

/** Maps a key that only `base` has to undefined. Returns undefined if there are more than MAX_DIFFERENCES. */
function findDifferences(
  properties: ReadonlyMap<string, string>,
  base: ReadonlyMap<string, string>,
): Map<string, string | undefined> | undefined {
  if (Math.abs(properties.size - base.size) > MAX_DIFFERENCES) return undefined;
  const differences = new Map<string, string | undefined>();
  properties.forEach((value, key) => {
    if (base.get(key) !== value) differences.set(key, value);
  });
  base.forEach((_, key) => {
    if (!properties.has(key)) differences.set(key, undefined);
  });
  return differences.size > MAX_DIFFERENCES ? undefined : differences;
}

/** A separate function, so that the closure cannot retain the caller's variables. */
function createLookup(
  differences: ReadonlyMap<string, string | undefined>,
  base: ReadonlyMap<string, string>,
): Lookup {
  return (key) => (differences.has(key) ? differences.get(key) : base.get(key));
}
