import type { Lines } from '../oracle/oracle.ts';
import { INPUT_LIMITS } from './source-hints.ts';

export type SizeKind =
  'lineCount' | 'prefix' | 'lineLength' | 'groupSize' | 'keyCount' | 'keyLength' | 'value' | 'sum';

/** A family of inputs that differ only in one size. */
export interface Dimension {
  kind: SizeKind;
  /** The parameter of the counterexample. */
  parameter: number;
  /** The range of the parameter. The program must pass at `min` for the failure to depend on the size. */
  min: number;
  max: number;
  buildInput: (parameter: number) => Lines;
  /** Converts a parameter to the size that is reported. By default they are equal. */
  toSize?: (parameter: number) => number;
}

/** A shorter input is read line by line, so its line count needs no explanation. */
export const MIN_REPORTED_LINE_COUNT = 4;
/** The lengths and values in an input are varied only if it has at most this many lines. */
export const MAX_SHORT_INPUT_LINES = 12;

const MIN_REPEAT_COUNT = 8;
const REPETITION = new RegExp(`(.{1,8}?)\\1{${MIN_REPEAT_COUNT - 1},}`, 'gu');

/** Returns the dimensions that any input has: its line count and its line length. */
export function listLineDimensions(input: Lines): Dimension[] {
  const lengthDimensions = listLengthDimensions('lineLength', input, (lines) => lines);
  return [...listLineCountDimensions(input), ...lengthDimensions];
}

/** Varies the longest run of equal lines if it is most of `input`, and otherwise the length of a prefix. */
export function listLineCountDimensions(input: Lines): Dimension[] {
  const { start, length } = findLongestRun(input);
  const otherCount = input.length - length;
  if (length >= MIN_REPORTED_LINE_COUNT && length > otherCount) {
    const buildInput = (lineCount: number): Lines => [
      ...input.slice(0, start),
      ...Array<string>(lineCount - otherCount).fill(input[start] ?? ''),
      ...input.slice(start + length),
    ];
    const range = { min: otherCount + 1, max: INPUT_LIMITS.lineCount };
    return [{ kind: 'lineCount', parameter: input.length, ...range, buildInput }];
  }
  if (input.length <= MAX_SHORT_INPUT_LINES) return [];
  const buildInput = (lineCount: number): Lines => input.slice(0, lineCount);
  return [{ kind: 'prefix', parameter: input.length, min: 1, max: input.length, buildInput }];
}

function findLongestRun(lines: Lines): { start: number; length: number } {
  let longest = { start: 0, length: 0 };
  for (let start = 0, end = 1; end <= lines.length; end++) {
    if (lines[end] === lines[start]) continue;
    if (end - start > longest.length) longest = { start, length: end - start };
    start = end;
  }
  return longest;
}

/** Varies the longest repetition in `texts`, in each text that has it. The size is the length of the longest text. */
export function listLengthDimensions(
  kind: SizeKind,
  texts: readonly string[],
  toInput: (texts: string[]) => Lines,
): Dimension[] {
  if (texts.length > MAX_SHORT_INPUT_LINES) return [];
  const [match] = texts
    .flatMap((text) => [...text.matchAll(REPETITION)])
    .sort((left, right) => right[0].length - left[0].length);
  if (!match) return [];
  const [repetition, unit = ''] = match;
  const resizeTexts = (repeatCount: number): string[] =>
    texts.map((text) => text.replace(repetition, () => unit.repeat(repeatCount)));
  const spareBytes =
    INPUT_LIMITS.lineBytes - Math.max(...toInput(resizeTexts(0)).map((line) => Buffer.byteLength(line)));
  return [
    {
      kind,
      parameter: repetition.length / unit.length,
      min: MIN_REPEAT_COUNT - 1,
      max: Math.floor(spareBytes / Buffer.byteLength(unit)),
      buildInput: (repeatCount) => toInput(resizeTexts(repeatCount)),
      toSize: (repeatCount) => Math.max(...resizeTexts(repeatCount).map((text) => [...text].length)),
    },
  ];
}
