import type { CompareConfig } from '../../runner/config/lab.ts';
import { groupPairs } from '../../runner/utils/collections.ts';
import { diffLines } from '../oracle/difference.ts';
import type { Lines } from '../oracle/oracle.ts';

/** Both lists are empty if only the order differs. */
export interface OutputDifference {
  missing: Lines;
  extra: Lines;
}

interface Row {
  line: string;
  /** The line without its numeric columns. */
  textColumns: string;
  numbers: number[];
}

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** Bounds the quadratic search for a pairing that sorting does not find. */
const MAX_COMPARISONS = 20_000_000;
const MAX_PATH_LENGTH = 500;

/** Returns undefined if `actual` is an acceptable output. */
export function compareOutput(
  expected: Lines,
  actual: Lines,
  { order, tolerance }: CompareConfig,
): OutputDifference | undefined {
  const isSameLine = (line: string, other: string): boolean =>
    line === other || (tolerance !== undefined && isSameRow(parseRow(line), parseRow(other), tolerance));
  if (
    expected.length === actual.length &&
    expected.every((line, index) => isSameLine(line, actual[index] ?? ''))
  )
    return undefined;
  const difference =
    tolerance === undefined ? diffLines(expected, actual) : diffRows(expected, actual, tolerance);
  return difference.missing.length + difference.extra.length > 0 || order === 'exact'
    ? difference
    : undefined;
}

function diffRows(expected: Lines, actual: Lines, tolerance: number): OutputDifference {
  const groupRows = (lines: Lines): Map<string, Row[]> =>
    groupPairs(lines.map(parseRow).map((row) => [row.textColumns, row]));
  const actualGroups = groupRows(actual);
  const missing: string[] = [];
  const budget = { comparisonCount: MAX_COMPARISONS };
  for (const [textColumns, rows] of groupRows(expected)) {
    const candidates = actualGroups.get(textColumns) ?? [];
    sortRows(rows, candidates);
    const partners = pairRows(rows, candidates, tolerance, budget);
    const pairedRows = new Set(partners.values());
    for (const row of rows) if (!pairedRows.has(row)) missing.push(row.line);
    actualGroups.set(
      textColumns,
      candidates.filter((candidate) => !partners.has(candidate)),
    );
  }
  return { missing, extra: [...actualGroups.values()].flat().map(({ line }) => line) };
}

/** Sorts both lists in place. Columns of integers, such as ids, move to the front, because rounding cannot reorder them. */
function sortRows(expected: Row[], actual: Row[]): void {
  const ranks = (expected[0]?.numbers ?? []).map((_, column) =>
    Number(expected.some(({ numbers }) => !Number.isInteger(numbers[column]))),
  );
  const columns = [...ranks.keys()].sort((left, right) => (ranks[left] ?? 0) - (ranks[right] ?? 0));
  for (const rows of [expected, actual]) {
    for (const row of rows) row.numbers = columns.map((column) => row.numbers[column] ?? 0);
    rows.sort(compareNumbers);
  }
}

/** Returns a maximum matching, as the row of `expected` for each paired row of `actual`. Both must be sorted. */
function pairRows(
  expected: readonly Row[],
  actual: readonly Row[],
  tolerance: number,
  budget: { comparisonCount: number },
): Map<Row, Row> {
  const partners = new Map<Row, Row>();
  const unpaired: Row[] = [];
  // A merge of the sorted rows pairs almost all of them in linear time.
  let index = 0;
  for (const row of expected) {
    let candidate = actual[index];
    while (candidate && compareNumbers(candidate, row, tolerance) < 0) candidate = actual[++index];
    if (candidate && isSameRow(row, candidate, tolerance)) partners.set(actual[index++] as Row, row);
    else unpaired.push(row);
  }

  /** Searches for an augmenting path from `row`, and applies it. */
  const augmentMatching = (row: Row, visited: Set<Row>, depth: number): boolean => {
    if (depth > MAX_PATH_LENGTH || budget.comparisonCount < 0) return false;
    const firstColumn = { ...row, numbers: row.numbers.slice(0, 1) };
    const compareFirst = (other: Row): number => compareNumbers(other, firstColumn, tolerance);
    const candidates = actual.slice(
      findPartitionPoint(actual, (other) => compareFirst(other) < 0),
      findPartitionPoint(actual, (other) => compareFirst(other) <= 0),
    );
    budget.comparisonCount -= candidates.length;
    const matches = candidates.filter((other) => isSameRow(row, other, tolerance) && !visited.has(other));
    for (const match of matches) visited.add(match);
    const partner =
      matches.find((match) => !partners.has(match)) ??
      matches.find((match) => augmentMatching(partners.get(match) as Row, visited, depth + 1));
    if (partner) partners.set(partner, row);
    return partner !== undefined;
  };
  for (const row of unpaired) if (partners.size < actual.length) augmentMatching(row, new Set(), 0);
  return partners;
}

/** Returns the length of the prefix of `rows` for which `isInPrefix` is true, by binary search. */
function findPartitionPoint(rows: readonly Row[], isInPrefix: (row: Row) => boolean): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isInPrefix(rows[middle] as Row)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function parseRow(line: string): Row {
  const numbers: number[] = [];
  const columns = line.split('\t').map((column) => {
    if (!NUMBER.test(column) || !Number.isFinite(Number(column))) return column;
    numbers.push(Number(column));
    // No column contains a newline.
    return '\n';
  });
  return { line, textColumns: columns.join('\t'), numbers };
}

function isSameRow(expected: Row, actual: Row, tolerance: number): boolean {
  return expected.textColumns === actual.textColumns && compareNumbers(actual, expected, tolerance) === 0;
}

/** Orders rows by the first of their numbers that differs. With `tolerance`, it is relative to `reference`. */
function compareNumbers(row: Row, reference: Row, tolerance?: number): number {
  for (let index = 0; index < reference.numbers.length; index++) {
    const number = reference.numbers[index] ?? 0;
    const difference = (row.numbers[index] ?? 0) - number;
    // The epsilon accepts a difference of exactly `tolerance` between two decimal numbers.
    const limit =
      tolerance === undefined ? 0 : (tolerance + 4 * Number.EPSILON) * Math.max(1, Math.abs(number));
    if (Math.abs(difference) > limit) return difference;
  }
  return 0;
}
