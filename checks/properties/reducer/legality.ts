import { compareKeys, splitAtLastTab } from '../../../runner/hadoop/streaming/records.ts';
import { type Group, toSortedLines } from '../../oracle/groups.ts';
import type { Lines } from '../../oracle/oracle.ts';
import { INPUT_LIMITS } from '../../search/source-hints.ts';
import type { IntegerRange, KeyCases, ValueCases } from './rules.ts';

/** The ranges and key tests that a generator implies. They follow it into a lab's copy of the cases that contain it. */
const rangesByGenerator = new WeakMap<ValueCases['random'], IntegerRange>();
const validatorsByGenerator = new WeakMap<KeyCases['random'], KeyValidator>();

export type KeyValidator = (key: string) => boolean;

/** Declares `range` for `values` and for each copy that keeps its generator. A copy with another generator may be narrower. */
export function withDefaultRange(range: IntegerRange, values: ValueCases): ValueCases {
  rangesByGenerator.set(values.random, range);
  return values;
}

/** Like `withDefaultRange`, for keys. */
export function withDefaultValidator(isValid: KeyValidator, keys: KeyCases): KeyCases {
  validatorsByGenerator.set(keys.random, isValid);
  return keys;
}

export function getValueRange(values: ValueCases): IntegerRange | undefined {
  return values.range ?? rangesByGenerator.get(values.random);
}

/** Whether `key` is graded. Always false if `keys` does not say, so that only the lab's own keys are used. */
export function isGradedKey(keys: KeyCases, key: string): boolean {
  const isValid = keys.isValid ?? validatorsByGenerator.get(keys.random);
  return isValid !== undefined && key.split('\t').every(isTextColumn) && isValid(key);
}

/** Rejects an empty column, spaces at its ends, other white space, and control, invisible or replacement characters. */
function isTextColumn(column: string): boolean {
  return !/^$|^ | $|(?! )[\p{Z}\p{C}\ufffd]/u.test(column);
}

/** Whether `input` is not empty, is sorted by key, and has only values and sums in the range of `values`. */
export function isGradedInput(input: Lines, values: ValueCases): boolean {
  const { min, max, maxSum } = getValueRange(values) ?? {};
  let previousKey = '';
  let total = 0;
  for (const line of input) {
    const { key, value } = splitAtLastTab(line);
    if (key !== previousKey && compareKeys(previousKey, key) > 0) return false;
    total = (key === previousKey ? total : 0) + Number(value);
    previousKey = key;
    if (
      Number(value) < (min ?? -Infinity) ||
      Number(value) > (max ?? Infinity) ||
      total > (maxSum ?? Infinity)
    )
      return false;
  }
  return input.length > 0;
}

/** Returns the sorted lines of `groups`, or none if they are not graded input. */
export function toGradedInput(groups: readonly Group[], values: ValueCases): Lines {
  const input = toSortedLines(groups);
  let totalBytes = 0;
  for (const line of input) {
    const lineBytes = Buffer.byteLength(line);
    if (lineBytes > INPUT_LIMITS.lineBytes) return [];
    totalBytes += lineBytes + 1;
  }
  const isWithinLimits = input.length <= INPUT_LIMITS.lineCount && totalBytes <= INPUT_LIMITS.totalBytes;
  return isWithinLimits && isGradedInput(input, values) ? input : [];
}
