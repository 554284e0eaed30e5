import { isDeepStrictEqual } from 'node:util';
import { splitAtLastTab } from '../../../runner/hadoop/streaming/records.ts';
import type { Text } from '../../../runner/messages/message.ts';
import { sum } from '../../../runner/utils/collections.ts';
import { quoteExcerpt, quotePair } from '../../messages/excerpts.ts';
import { recordTriggerMessages } from '../../messages/thresholds.ts';
import { type Group, groupRecords, listDistinctKeys, mapValues, toSortedLines } from '../../oracle/groups.ts';
import type { Lines } from '../../oracle/oracle.ts';
import {
  type Dimension,
  listLengthDimensions,
  listLineCountDimensions,
  MAX_SHORT_INPUT_LINES,
  MIN_REPORTED_LINE_COUNT,
} from '../../search/dimension.ts';
import { INPUT_LIMITS } from '../../search/source-hints.ts';
import { getValueRange } from './legality.ts';
import type { KeyCases, ValueCases } from './rules.ts';
import { MAX_SHORT_KEY_LENGTH, withBaselineKeys } from './shrink-candidates.ts';

/** A smaller value is reported as itself, not as a threshold. */
const MIN_REPORTED_VALUE = 10;

/** Returns the sizes of a reducer's input: its key count, group size or line count, key length, and largest value. */
export function listRecordDimensions(input: Lines, keys: KeyCases, values: ValueCases): Dimension[] {
  const groups = groupRecords(input);
  const replaceKeys = (keyList: string[]): Lines =>
    toSortedLines(groups.map((group, index) => ({ ...group, key: keyList[index] ?? group.key })));
  return [
    ...listKeyCountDimensions(groups, keys),
    ...listSplitGroupDimensions(groups, keys),
    ...listLineCountDimensions(input).map((dimension): Dimension =>
      groups.length === 1 && dimension.kind === 'lineCount' ? { ...dimension, kind: 'groupSize' } : dimension,
    ),
    ...listLengthDimensions(
      'keyLength',
      groups.map(({ key }) => key),
      replaceKeys,
    ),
    ...listValueDimensions(input, groups.length === 1, values),
  ];
}

/** Varies the number of `groups`, if all but the last have the same values. */
function listKeyCountDimensions(groups: readonly Group[], keys: KeyCases): Dimension[] {
  const [first, last] = [groups[0], groups.at(-1)];
  if (!first || !last || groups.length < MIN_REPORTED_LINE_COUNT) return [];
  if (!groups.every((group) => group === last || isDeepStrictEqual(group.values, first.values))) return [];
  const buildInput = (keyCount: number): Lines =>
    Array.from({ length: keyCount }, (_, index) =>
      (index < keyCount - 1 ? first : last).values.map((value) => `${keys.nth(index)}\t${value}`),
    ).flat();
  return [{ kind: 'keyCount', parameter: groups.length, min: 1, max: INPUT_LIMITS.lineCount, buildInput }];
}

/** Varies the line count of a single long group that is split over two keys. If that fails too, the group size is not the cause. */
function listSplitGroupDimensions([group, ...otherGroups]: readonly Group[], keys: KeyCases): Dimension[] {
  if (!group || otherGroups.length > 0 || group.values.length <= MAX_SHORT_INPUT_LINES) return [];
  const buildInput = (lineCount: number): Lines =>
    Array.from(
      { length: lineCount },
      (_, index) => `${keys.plain[index < lineCount >> 1 ? 0 : 1]}\t${group.values[0]}`,
    );
  return [
    { kind: 'lineCount', parameter: group.values.length, min: 1, max: INPUT_LIMITS.lineCount, buildInput },
  ];
}

/** Varies the largest value of a short `input`. If it is one of several values of the only key, the size is their sum. */
function listValueDimensions(input: Lines, hasOneKey: boolean, values: ValueCases): Dimension[] {
  const range = getValueRange(values);
  if (!range || input.length > MAX_SHORT_INPUT_LINES) return [];
  const records = input.map(splitAtLastTab);
  const numbers = records.map(({ value }) => Number(value));
  const largest = Math.max(...numbers);
  if (largest < MIN_REPORTED_VALUE) return [];
  const index = numbers.lastIndexOf(largest);
  const isSum = hasOneKey && input.length > 1;
  return [
    {
      kind: isSum ? 'sum' : 'value',
      parameter: largest,
      min: Math.max(range.min, 1),
      max: range.max,
      buildInput: (value) => input.with(index, `${records[index]?.key}\t${value}`),
      toSize: (value) => (isSum ? sum(numbers.with(index, value)) : value),
    },
  ];
}

/** Returns notes on the keys and on the value of `input` without which the program passes. */
export async function describeRecordTrigger(
  input: Lines,
  keys: KeyCases,
  values: ValueCases,
  passesOn: (input: Lines) => Promise<boolean>,
): Promise<Text | undefined> {
  if (input.length > MAX_SHORT_INPUT_LINES) return undefined;
  const inputKeys = listDistinctKeys(input);
  const unusualKeys = inputKeys.filter(
    (key) => key !== keys.plain[0] && (inputKeys.length === 1 || !keys.plain.includes(key)),
  );
  const [firstKey, secondKey, ...otherKeys] = unusualKeys;
  const isQuotable = otherKeys.length === 0 && unusualKeys.every((key) => key.length <= MAX_SHORT_KEY_LENGTH);
  if (firstKey !== undefined && isQuotable && (await passesOn(withBaselineKeys(input, keys)))) {
    if (secondKey === undefined) return recordTriggerMessages.key({ key: quoteExcerpt(firstKey) });
    const { expected: first, actual: second } = quotePair(firstKey, secondKey);
    return recordTriggerMessages.keyPair({ first, second });
  }

  const inputValues = input.map((line) => splitAtLastTab(line).value);
  const value = inputValues.find((candidate) => !values.plain.includes(candidate));
  if (value === undefined || (getValueRange(values) && Number(value) >= MIN_REPORTED_VALUE)) return undefined;
  const [replacement] = values.plain;
  return (await passesOn(mapValues(input, (other) => (other === value ? replacement : other))))
    ? recordTriggerMessages.value({ value: quoteExcerpt(value), replacement: quoteExcerpt(replacement) })
    : undefined;
}
