import { compareKeys, formatRecord, splitAtLastTab } from '../../runner/hadoop/streaming/records.ts';
import { sum } from '../../runner/utils/collections.ts';
import type { Lines } from './oracle.ts';

export interface Group {
  key: string;
  values: readonly string[];
}

/** Groups the values of `lines` by key, in the order of each key's first line. */
export function groupRecords(lines: Lines, splitLine = splitAtLastTab): Group[] {
  // Avoids groupPairs: allocating a pair per line makes a step about 10% slower.
  const valuesByKey = new Map<string, string[]>();
  let currentKey: string | undefined;
  let values: string[] = [];
  for (const line of lines) {
    const { key, value } = splitLine(line);
    // Input is usually sorted, and comparing a key is cheaper than hashing it.
    if (key !== currentKey) {
      currentKey = key;
      values = valuesByKey.get(key) ?? [];
      valuesByKey.set(key, values);
    }
    values.push(value);
  }
  return Array.from(valuesByKey, ([key, values]) => ({ key, values }));
}

/** Returns the records of `groups` sorted by key, as a reducer receives them. */
export function toSortedLines(groups: readonly Group[]): Lines {
  // Avoids flatMap, which is several times slower.
  const lines: string[] = [];
  for (const { key, values } of groups.toSorted((a, b) => compareKeys(a.key, b.key))) {
    const prefix = `${key}\t`;
    for (const value of values) lines.push(prefix + value);
  }
  return lines;
}

export function getKey(line: string): string {
  return splitAtLastTab(line).key;
}

export function listDistinctKeys(lines: Lines): string[] {
  return [...new Set(lines.map(getKey))];
}

export function sumByKey(records: Lines): Lines {
  return groupRecords(records).map(({ key, values }) =>
    formatRecord({ key, value: String(sum(values.map(Number))) }),
  );
}

export function mapValues(lines: Lines, transform: (value: string) => string): Lines {
  return lines.map((line) => {
    const { key, value } = splitAtLastTab(line);
    return `${key}\t${transform(value)}`;
  });
}
