// Inputs for a program whose constants may be a batch size, a cap or a buffer size.
import { cycle } from '../../../../runner/utils/collections.ts';
import { memoizeByKey } from '../../../../runner/utils/memoize.ts';
import type { Lines } from '../../../oracle/oracle.ts';
import { INPUT_LIMITS } from '../../../search/source-hints.ts';
import { type LineBuilder, limitInput } from './line-builder.ts';

/** Above Python's recursion limit, which a program depends on without a constant. */
const DEFAULT_RUN_LENGTH = 1100;
/** Smaller numbers are usually column indexes, and the fixed inputs exceed them. */
const MIN_SIZE = 11;
const MAX_SMALL_SIZE = 5000;
const MAX_SMALL_SIZE_COUNT = 3;
const MAX_DOUBLED_SIZE = 25_000;
/** Up to this length, each kind of broken line gets a whole run. */
const MAX_RUN_PER_KIND = 600;
const MIN_BUFFER_BYTES = 2000;
/** A larger buffer gets only two block boundaries. */
const MAX_RECUT_BYTES = 1 << 20;
const MAX_OUTPUT_BUFFER_BYTES = 2 << 20;
const TIME_UNITS = new Set([3600, 86_400]);

/** Returns the `integers` to test as line counts, ascending. A size is omitted if a selected one is its multiple. */
export function selectLineCounts(integers: readonly number[]): number[] {
  const sizes = integers.filter(
    (size) => size >= MIN_SIZE && size <= INPUT_LIMITS.lineCount && !TIME_UNITS.has(size),
  );
  const smallSizes = sizes.filter((size) => size <= MAX_SMALL_SIZE);
  const indivisible = smallSizes.filter(
    (size) => !smallSizes.some((other) => other > size && other % size === 0),
  );
  const largeSizes = sizes.filter((size) => size > MAX_SMALL_SIZE);
  // Exceeding a limit on the largest input is only advice, so a smaller one is tested too.
  const mediumSizes = largeSizes.filter((size) => size <= MAX_DOUBLED_SIZE);
  return [
    ...new Set([
      ...indivisible.slice(-MAX_SMALL_SIZE_COUNT),
      ...mediumSizes.slice(-1),
      ...largeSizes.slice(-1),
    ]),
  ];
}

/** Returns the two largest `integers` that can be a buffer size in bytes, ascending. Round ones have priority. */
export function selectByteCounts(integers: readonly number[]): number[] {
  const isRound = (size: number): boolean => size % 500 === 0 || size % 512 === 0 || size % 512 === 511;
  const sizes = integers.filter(
    (size) => size >= MIN_BUFFER_BYTES && size < INPUT_LIMITS.totalBytes - INPUT_LIMITS.lineBytes,
  );
  const otherSizes = sizes.filter((size) => !isRound(size) && size > MAX_SMALL_SIZE && !TIME_UNITS.has(size));
  return [...otherSizes, ...sizes.filter(isRound)].slice(-2).sort((left, right) => left - right);
}

export function repeatLines(lines: Lines, count: number): Lines {
  return lines.length === 0 ? [] : Array.from({ length: count }, (_, index) => cycle(lines, index));
}

/** Returns the factories of the size inputs for a program with `integers`, smallest first. */
export function listSizeInputs(builder: LineBuilder, integers: readonly number[]): (() => Lines)[] {
  const { baseline } = builder;
  const brokenKinds = builder.listBrokenKinds();
  const buildBrokenRuns = (count: number): Lines => {
    const runLength = count <= MAX_RUN_PER_KIND ? count : Math.ceil(count / brokenKinds.length);
    const lines = brokenKinds.flatMap((line) => repeatLines([line], runLength));
    return count <= MAX_RUN_PER_KIND ? lines : lines.slice(0, count);
  };

  const lineInputs = selectLineCounts(integers).flatMap((size) => {
    // Twice the size exceeds it, and ends exactly at the end of a batch.
    const count = size <= MAX_DOUBLED_SIZE ? 2 * size : Math.min(size + 2, INPUT_LIMITS.lineCount);
    const validInputs =
      size <= MAX_SMALL_SIZE
        ? [() => [...buildDistinctLines(builder, count), ...repeatLines([baseline], count)]]
        : [() => repeatLines([baseline], count), () => buildDistinctLines(builder, count)];
    const buildBrokenInput = (): Lines => [
      ...buildBrokenRuns(Math.min(count, INPUT_LIMITS.lineCount - 1)),
      baseline,
    ];
    return [...validInputs, ...(brokenKinds.length > 0 ? [buildBrokenInput] : [])];
  });
  // A buffer of output fills much more slowly than one of input, so it takes the greatest line count.
  const hasLargeBuffer = selectByteCounts(integers).some(
    (size) => size > INPUT_LIMITS.lineCount && size <= MAX_OUTPUT_BUFFER_BYTES,
  );
  const guidedInputs = [
    ...lineInputs,
    // The last batch has one line, and the first lines return after a cache of this size has evicted them.
    ...selectLineCounts(integers)
      .filter((size) => size <= MAX_DOUBLED_SIZE)
      .slice(-1)
      .map((size) => () => repeatLines(buildVariedLines(builder, size + 2), 2 * size + 1)),
    ...selectByteCounts(integers).map((size) => () => buildBufferInput(builder, size)),
    ...(hasLargeBuffer ? [() => repeatLines([baseline], INPUT_LIMITS.lineCount)] : []),
  ].map((buildInput) => () => limitInput(buildInput()));
  return [() => getExtremeInput(builder), ...guidedInputs];
}

/** Returns long runs of lines and the longest lines, which need no constant of the program. */
const getExtremeInput = memoizeByKey((builder: LineBuilder): Lines => {
  const brokenKinds = builder.listBrokenKinds();
  return limitInput([
    ...repeatLines(brokenKinds, DEFAULT_RUN_LENGTH),
    ...repeatLines([builder.baseline], 300),
    ...brokenKinds.flatMap((line) => [...repeatLines([line], 40), builder.baseline]),
    ...listLongestLines(builder),
  ]);
});

/** Returns lines of the greatest graded length: long at the end, in the middle and at the start, and broken ones. */
function listLongestLines(builder: LineBuilder): Lines {
  const { baseline, rules } = builder;
  const byteCount = INPUT_LIMITS.lineBytes - 10;
  const [wideLine] = builder.generatePaddedLines(byteCount, '한');
  // Any part of this line that is read as a line of its own is valid.
  const column = ` ${builder.listStrictFields()[0]?.values[0] ?? 'x'}`;
  const manyColumns =
    rules.cases.columns && baseline + column.repeat((byteCount - baseline.length - 1) / column.length);
  const paddedFields = builder.fields
    .filter(({ isText }) => isText)
    .toReversed()
    .filter((_, index) => index % 3 === 0);
  const paddedLines = builder.generatePaddedLines(byteCount, 'x', paddedFields);
  const brokenLines = builder
    .listBrokenKinds()
    .slice(0, 2)
    .map((line) => line.padEnd(byteCount, 'x'));
  const otherLines = [manyColumns, ...brokenLines].filter(
    (line) => line && builder.classifyLine(line) !== 'ungraded',
  );
  return [wideLine, ...paddedLines, ...otherLines, baseline].filter((line) => line !== undefined);
}

/** Returns `count` lines. They differ in the first text field too, and the last ones repeat the first, as after a cache eviction. */
function buildDistinctLines(builder: LineBuilder, count: number): Lines {
  const { rules, fields, baseline } = builder;
  const [base] = fields.find(({ isText }) => isText)?.values ?? [];
  const distinctCount = count > 2 * MAX_DOUBLED_SIZE ? count : Math.ceil(count * 0.75);
  const lines = Array.from({ length: distinctCount }, (_, index) => {
    const line = rules.cases.nth?.(index) ?? baseline;
    const variant = base === undefined ? line : line.replace(base, (text) => text + index);
    return builder.isValid(variant) ? variant : line;
  });
  return repeatLines(lines, count);
}

/** Returns `count` valid lines in which every field varies, and is distinct if it can be. */
export function buildVariedLines({ fields, format, baseline, isValid }: LineBuilder, count: number): Lines {
  return Array.from({ length: count }, (_, index) => {
    const entries = fields.map(
      ({ name, values, isText, getDistinctValue }) =>
        [
          name,
          getDistinctValue?.(index) ?? (isText ? `${values[0]}${index}` : cycle(values, index)),
        ] as const,
    );
    const line = format.build(Object.fromEntries(entries));
    return isValid(line) ? line : baseline;
  });
}

/** Returns valid lines of exactly `byteCount` bytes in all. They are long, to keep their number small. */
export function fillBytes(builder: LineBuilder, byteCount: number, filler = 'x'): Lines {
  const lineBytes = Math.max(2 * builder.baseline.length + 50, Math.ceil(byteCount / 5000));
  const lineCount = Math.max(Math.floor(byteCount / lineBytes) - 1, 0);
  const [line] = builder.generatePaddedLines(lineBytes - 1, filler);
  const [lastLine] = builder.generatePaddedLines(byteCount - lineCount * lineBytes - 1, filler);
  return line === undefined || lastLine === undefined ? [] : [...repeatLines([line], lineCount), lastLine];
}

/** Returns an input in which consecutive blocks of `size` bytes end at different positions of a line. */
function buildBufferInput(builder: LineBuilder, size: number): Lines {
  const { baseline } = builder;
  const [wideLine = baseline] = builder.generatePaddedLines(2 * baseline.length + 60, '한');
  const [markedLine = baseline] = builder.generatePaddedLines(
    2 * baseline.length,
    builder.getMarker() || 'x',
  );
  const baselineBytes = Buffer.byteLength(baseline);
  // Before the line feed, before and after a separator, and before a marker inside a line.
  const innerCuts = [
    { line: baseline, offset: baselineBytes },
    ...[0, 1].map((shift) => ({ line: baseline, offset: baseline.indexOf(' ') + shift })),
    { line: markedLine, offset: markedLine.lastIndexOf(builder.getMarker()) },
  ];
  // The cut inside a character is last, because offsets in characters and bytes differ after it.
  const cuts = [
    { line: baseline, offset: baselineBytes + 1 },
    ...(size <= MAX_RECUT_BYTES ? innerCuts : []),
    { line: wideLine, offset: Math.max(Buffer.from(wideLine).indexOf('한'), 0) + 1 },
  ];
  let position = 0;
  const lines = cuts.flatMap(({ line, offset }, index) => {
    const start = (index + 1) * size - offset;
    const filler = fillBytes(builder, start - position);
    position = start + Buffer.byteLength(line) + 1;
    return [...filler, line];
  });
  return [...lines, baseline];
}
