import type { Lines } from '../../oracle/oracle.ts';
import { MAX_SHORT_INPUT_LINES } from '../../search/dimension.ts';
import { columnsOf, keepColumns, withColumn } from './columns.ts';
import { listFieldDifferences } from './guided/condition.ts';
import type { LineFormat } from './guided/line-format.ts';
import type { MapperRules } from './rules.ts';

const MAX_SHORT_COLUMN_LENGTH = 24;

/** Yields variants of `input` that are closer to the baseline line, so that only the cause of a failure remains. */
export function* generateLineShrinks(input: Lines, rules: MapperRules): Iterable<Lines> {
  const { cases, judge } = rules;
  const [baseline] = cases.valid;
  yield input.map(() => baseline);
  if (input.length > MAX_SHORT_INPUT_LINES) {
    const broken = input.filter((line) => judge(line).kind === 'broken');
    yield [
      ...Array<string>(input.length - broken.length).fill(baseline),
      ...broken.map(() => broken[0] ?? ''),
    ];
    yield* generateNumberedInputs(input.length, rules);
    return;
  }
  if (cases.format && input.length > 1) yield* generateJointResets(input, rules);
  for (const original of new Set(input)) {
    for (const replacement of generateReplacements(original, rules))
      yield input.map((line) => (line === original ? replacement : line));
  }
}

/** Yields distinct lines that a short command can print: each input numbers one column that `cases.nth` varies. */
function* generateNumberedInputs(lineCount: number, { cases, judge }: MapperRules): Iterable<Lines> {
  if (!cases.nth) return;
  const [firstLine, secondColumns] = [cases.nth(0), columnsOf(cases.nth(1))];
  for (const [columnIndex, column] of columnsOf(firstLine).entries()) {
    const buildLine = (index: number): string =>
      withColumn(firstLine, columnIndex, column.replace(/\d+$/, String(index).padStart(6, '0')));
    if (column !== secondColumns[columnIndex] && /\d$/.test(column) && judge(buildLine(0)).kind === 'valid')
      yield Array.from({ length: lineCount }, (_, index) => buildLine(index));
  }
}

/** Yields simplified forms of `line`, largest simplification first. */
function* generateReplacements(line: string, rules: MapperRules): Iterable<string> {
  const { cases } = rules;
  const [baseline] = cases.valid;
  yield baseline;
  const baselineColumns = columnsOf(baseline);
  const columns = columnsOf(line);
  yield columns.join(baseline.includes('\t') ? '\t' : ' ');
  if (cases.format) yield* generateFieldResets(line, rules, cases.format);

  for (let dropCount = columns.length - baselineColumns.length; dropCount > 0; dropCount >>= 1)
    yield keepColumns(line, columns.length - dropCount);
  for (const [index, column] of columns.entries()) {
    const replacement = baselineColumns[index] ?? cases.columns?.blank ?? baselineColumns.at(-1) ?? column;
    if (column !== replacement) yield withColumn(line, index, replacement);
  }
  for (const [index, column] of columns.entries()) {
    const characters = [...column];
    if (characters.length <= MAX_SHORT_COLUMN_LENGTH || column === baselineColumns[index]) continue;
    // Removes the middle half, to keep the column's quotes and brackets.
    const quarter = characters.length >> 2;
    yield withColumn(line, index, characters.toSpliced(quarter, 2 * quarter).join(''));
  }
}

/** Yields `line` with half of its unusual fields reset to the baseline's, then a quarter, and so on down to one. */
function* generateFieldResets(line: string, rules: MapperRules, format: LineFormat): Iterable<string> {
  const entries = listFieldDifferences(rules, line, rules.cases.valid[0]).map(
    ({ field, value }) => [field.name, value] as const,
  );
  for (let count = entries.length >> 1; count > 0; count >>= 1) {
    for (let start = 0; start < entries.length; start += count)
      yield format.build(Object.fromEntries(entries.toSpliced(start, count)));
  }
}

/** Yields `input` with one field reset in all lines at once, for a failure that needs equal values in several lines. */
function* generateJointResets(input: Lines, rules: MapperRules): Iterable<Lines> {
  const differences = input.map((line) => listFieldDifferences(rules, line, rules.cases.valid[0]));
  for (const { field, value } of differences[0] ?? []) {
    const matches = differences.map((list) =>
      list.find((other) => other.field === field && other.value === value),
    );
    if (matches.filter(Boolean).length > 1)
      yield input.map((line, index) => matches[index]?.buildWith(matches[index].referenceValue) ?? line);
  }
}
