import { splitAtLastTab } from '../../../runner/hadoop/streaming/records.ts';
import { sum } from '../../../runner/utils/collections.ts';
import { groupRecords, listDistinctKeys, mapValues, toSortedLines } from '../../oracle/groups.ts';
import type { Lines } from '../../oracle/oracle.ts';
import { MAX_SHORT_INPUT_LINES } from '../../search/dimension.ts';
import { MAX_SMALL_INPUT_LINES } from '../../search/shrink.ts';
import { splitSum } from './guided-values.ts';
import { getValueRange } from './legality.ts';
import type { KeyCases, ValueCases } from './rules.ts';

export const MAX_SHORT_KEY_LENGTH = 40;

/** Yields sorted variants of `input` whose keys and values are closer to the baseline ones. */
export function* generateRecordShrinks(input: Lines, keys: KeyCases, values: ValueCases): Iterable<Lines> {
  const groups = groupRecords(input);
  const [baselineValue] = values.plain;
  if (input.length > MAX_SHORT_INPUT_LINES) return void (yield* generateUniformInputs(input, keys, values));
  yield withBaselineKeys(input, keys);
  yield mapValues(input, () => baselineValue);
  for (const { key } of groups) {
    const unusedKey = keys.plain.find((candidate) => !groups.some((group) => group.key === candidate));
    const replacementKeys = [
      ...(keys.plain.includes(key) || unusedKey === undefined ? [] : [unusedKey]),
      ...(key.length > MAX_SHORT_KEY_LENGTH
        ? [key.replace(/(.)\1{15,}/u, (run) => run.slice(run.length >> 1))]
        : []),
    ];
    for (const replacementKey of replacementKeys)
      yield toSortedLines(
        groups.map((group) => (group.key === key ? { ...group, key: replacementKey } : group)),
      );
  }
  for (const [lineIndex, line] of input.entries()) {
    const { key, value } = splitAtLastTab(line);
    const valueIndex = values.plain.indexOf(value);
    for (const replacementValue of values.plain.slice(0, valueIndex < 0 ? 2 : valueIndex))
      yield input.with(lineIndex, `${key}\t${replacementValue}`);
  }
}

/** Yields inputs of the size of a long `input` that a short command can print. */
function* generateUniformInputs(input: Lines, keys: KeyCases, values: ValueCases): Iterable<Lines> {
  const [baselineValue] = values.plain;
  const [firstKey, secondKey] = keys.plain;
  const formatLine = (key: string): string => `${key}\t${baselineValue}`;
  const oneGroup = input.map(() => formatLine(firstKey));
  yield oneGroup;
  yield input.map((_, index) => formatLine(keys.nth(index)));
  yield oneGroup.with(-1, formatLine(secondKey));
  // Has the same key count, not line count, for a batch of keys that ends inside a group.
  const keyCount = listDistinctKeys(input).length;
  if (keyCount > MAX_SMALL_INPUT_LINES)
    yield Array.from({ length: 2 * keyCount }, (_, index) => formatLine(keys.nth(index >> 1)));
  yield mapValues(input, () => baselineValue);
  // Has the same sum, for a failure that depends on it.
  if (keyCount === 1 && getValueRange(values)) {
    const total = sum(input.map((line) => Number(splitAtLastTab(line).value)));
    yield splitSum(total, values).map((value) => `${firstKey}\t${value}`);
  }
}

/** Returns `input` with every key replaced by a baseline key. */
export function withBaselineKeys(input: Lines, keys: KeyCases): Lines {
  return toSortedLines(
    groupRecords(input).map(({ values }, index) => ({ key: keys.plain[index] ?? keys.nth(index), values })),
  );
}
