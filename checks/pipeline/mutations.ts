// Proposes changes to an input file. None is known to be legal.
import { encodeAsLatin1 } from '../../runner/hadoop/streaming/utf8.ts';
import { cycle, groupPairs } from '../../runner/utils/collections.ts';
import type { Lines } from '../oracle/oracle.ts';
import { listBoundaryValues, type SourceHints } from '../search/source-hints.ts';

/** The new text of the line at `index`. */
export interface LineEdit {
  index: number;
  line: string;
}

/** Returns values to try in a column that has `values`. */
type ValueSource = (values: readonly string[]) => string[];

/** Splitting at this leaves the columns at the even indexes. */
const SEPARATOR = /([\t ,;|]+)/;
const NUMBER = /^-?\d+(\.\d+)?$/;
const MAX_COLUMN_COUNT = 8;
const MAX_SAMPLE_LINES = 200;
const MAX_VALUE_COUNT = 40;
/** Larger sums overflow the integers of awk and C. */
const MAX_NUMBER = 1_000_000;

/** Values that cause ties, zeros, comparisons of numbers as text, and keys that differ only in case. */
export const listCommonValues: ValueSource = (values) => {
  const [first = '', second = first] = values;
  if (NUMBER.test(first))
    return [first, first, second, ...[0, 1, 9, 10, 100, -1].map((number) => formatLike(number, first))];
  const toUpperCase = (text: string): string => text.replace(/[a-z]/g, (letter) => letter.toUpperCase());
  return [first, first, second, toUpperCase(first), first + first, first.slice(0, -1)];
};

/** Returns the source of the constants in `hints`: numbers for a numeric column, and strings for any other. */
export function createHintValues({ strings, regexMatches, integers }: SourceHints): ValueSource {
  const texts = [...strings, ...regexMatches]
    .filter((text) => !SEPARATOR.test(text) && !/[\r\n]/.test(text))
    .map(encodeAsLatin1);
  return (values) => {
    const [first = ''] = values;
    const candidates = NUMBER.test(first)
      ? listBoundaryValues(integers, 3, MAX_NUMBER).map((number) => formatLike(number, first))
      : texts.map((text) => (/^[a-z\d\x80-\xff]/i.test(text) || text.length > 1 ? text : first + text));
    return candidates.filter((value) => !values.includes(value)).slice(0, MAX_VALUE_COUNT);
  };
}

function formatLike(number: number, example: string): string {
  return number.toFixed(Math.min(example.split('.')[1]?.length ?? 0, 20));
}

/**
 * Returns edits that put the values of `listValues` into each column, on different lines. A group has one column
 * and values of one shape, so a validator usually accepts all of it or none. Shapes that the column has come first.
 */
export function listEditGroups(lines: Lines, listValues: ValueSource): LineEdit[][] {
  const rows = lines
    .slice(0, MAX_SAMPLE_LINES)
    .map((line, index) => ({ index, parts: line.split(SEPARATOR) }));
  const [likelyGroups, otherGroups]: [LineEdit[][], LineEdit[][]] = [[], []];
  let editCount = 0;
  for (let column = 0; column < MAX_COLUMN_COUNT; column++) {
    // Reversed, so that a header line is used last.
    const columnRows = rows.filter(({ parts }) => parts[2 * column]).reverse();
    if (columnRows.length === 0) continue;
    const values = columnRows.map(({ parts }) => parts[2 * column] ?? '');
    const shapes = new Set(values.map(getShape));
    for (const [shape, group] of groupPairs(listValues(values).map((value) => [getShape(value), value]))) {
      const edits = group.map((value) => {
        const { index, parts } = cycle(columnRows, 2 + editCount++);
        return { index, line: parts.with(2 * column, value).join('') };
      });
      (shapes.has(shape) ? likelyGroups : otherGroups).push(edits);
    }
  }
  return [...likelyGroups, ...otherGroups];
}

function getShape(value: string): string {
  return value
    .replace(/[a-z\x80-\xff]+/g, 'a')
    .replace(/[A-Z]+/g, 'A')
    .replace(/\d+/g, '9');
}

/** Repeats `lines` up to `lineCount`. If `column` is given, each copy has a new value in it. */
export function repeatLines(lines: Lines, lineCount: number, column?: number): Lines {
  return Array.from({ length: lineCount }, (_, index) => {
    const parts = cycle(lines, index).split(SEPARATOR);
    const value = column === undefined || index < lines.length ? undefined : parts[2 * column];
    // A number after the first column is seldom a key, and may be added up.
    if (!value || (column !== 0 && NUMBER.test(value))) return parts.join('');
    const serial = String(index).padStart(5, '0');
    const letters = serial.replace(/\d/g, (digit) => String.fromCharCode(0x61 + Number(digit)));
    return parts
      .with(2 * (column ?? 0), /\d$/.test(value) ? value.replace(/\d+$/, `1${serial}`) : value + letters)
      .join('');
  });
}
