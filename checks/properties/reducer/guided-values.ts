import { sum } from '../../../runner/utils/collections.ts';
import { INPUT_LIMITS, type SourceHints } from '../../search/source-hints.ts';
import { getValueRange } from './legality.ts';
import type { ValueCases } from './rules.ts';

/** The fixed inputs already have smaller values, sums and sizes. */
export const MIN_GUIDED_INTEGER = 4;

const LARGE_VALUE = 234_567_890_123;

/** Each list follows the one before it, so that a value can equal the previous key's sum or last value. */
const VALUE_PATTERNS = [
  ...[[2, 3, 5], [4, 4], [8], [8, 1], [9, 6, 2], [1, 2, 3, 4], [3, 8, 3], [0], [0], [2], [3], [4], [1, 1, 1]],
  ...[[11, 1], [1, 10], [9, 10, 100], [10, 20, 70], [1000], [1_000_000], [1_234_567], [123_456_789_012]],
  // The same relations between large values, and zeros beside other values.
  ...[[LARGE_VALUE, LARGE_VALUE], [2 * LARGE_VALUE], [2 * LARGE_VALUE], [LARGE_VALUE, 1, LARGE_VALUE + 1]],
  ...[
    [5, 0, 5],
    [0, 0, 4],
    [3, 0],
    [6, 6, 6],
  ],
  ...[999, 999_999, 10 ** 12].map((value) => [value, 1]),
  ...[7, 8, 15, 16, 31, 32].map((exponent) => [2 ** exponent - 1, 1]),
  ...[
    [2 ** 24, 1],
    [1, 10 ** 12],
  ],
];

/** Returns the `lists` that are in the range of `values`, as text. Returns none if it has no range. */
export function selectGradedLists(lists: readonly (readonly number[])[], values: ValueCases): string[][] {
  const range = getValueRange(values);
  if (!range) return [];
  return lists
    .filter(
      (list) => list.every((value) => value >= range.min && value <= range.max) && sum(list) <= range.maxSum,
    )
    .map((list) => list.map(String));
}

/** Returns value lists that relate to each other, and that sum to the limits of number types and formats. */
export function listValuePatterns(values: ValueCases): string[][] {
  return selectGradedLists(VALUE_PATTERNS, values);
}

/** Returns long lists of 1 with one other value, at each end and inside, for a shortcut that samples a group. */
export function listMostlyUniformValues(values: ValueCases): string[][] {
  const lists = [40, 300].flatMap((length) =>
    [0, Math.floor(length / 3), length - 1].map((index) => Array<number>(length).fill(1).with(index, 7)),
  );
  return selectGradedLists(lists, values);
}

/** Returns value lists that have each number of the program, and its neighbors, as a value and as a sum. */
export function listGuidedValues(
  hints: SourceHints,
  values: ValueCases,
  maxIntegerCount: number,
): string[][] {
  const lists = selectIntegers(
    hints,
    MIN_GUIDED_INTEGER,
    getValueRange(values)?.max ?? 0,
    maxIntegerCount,
  ).flatMap((n) => [[n - 1], [n], [n + 1], [n - 1, 1], [n, 1], [1, n], [1, n + 1, 1], [n, n]]);
  return selectGradedLists(lists, values);
}

/** Returns `items` without each one that would take the sum of `getSize` above `maxTotal`. */
export function takeWithinTotal<Item>(
  items: readonly Item[],
  maxTotal: number,
  getSize: (item: Item) => number = Number,
): Item[] {
  let total = 0;
  return items.filter((item) => {
    const fits = total + getSize(item) <= maxTotal;
    if (fits) total += getSize(item);
    return fits;
  });
}

/** Returns at most `maxCount` of the program's numbers from `min` to `max`. Round ones come first, as likely sizes. */
export function selectIntegers(
  { integers }: SourceHints,
  min: number,
  max: number,
  maxCount: number,
): number[] {
  const isRound = (value: number): boolean => value % 10 === 0 || Number.isInteger(Math.log2(value));
  return integers
    .filter((value) => value >= min && value <= max)
    .sort((left, right) => Number(isRound(right)) - Number(isRound(left)))
    .slice(0, maxCount);
}

/** Returns the fewest values that add up to `total`, or none if they would be too many for one input. */
export function splitSum(total: number, values: ValueCases): number[] {
  const max = getValueRange(values)?.max ?? 1;
  const count = Math.floor(total / max);
  return count < INPUT_LIMITS.lineCount / 20 ? [...Array<number>(count).fill(max), total % max] : [];
}

/** Returns the number that ends `key`, or 0 if there is none. */
export function parseKeyNumber(key: string): number {
  return Number(/\d*$/.exec(key)?.[0]);
}
