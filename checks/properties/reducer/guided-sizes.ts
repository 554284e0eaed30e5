import { cycle } from '../../../runner/utils/collections.ts';
import type { Group } from '../../oracle/groups.ts';
import { INPUT_LIMITS, type SourceHints } from '../../search/source-hints.ts';
import { listSentinelKeys } from './guided-keys.ts';
import {
  listMostlyUniformValues,
  MIN_GUIDED_INTEGER,
  selectGradedLists,
  selectIntegers,
  splitSum,
  takeWithinTotal,
} from './guided-values.ts';
import { getValueRange, isGradedKey } from './legality.ts';
import type { KeyCases, ValueCases } from './rules.ts';

/** Builds the groups of one input. */
export type GroupFactory = () => Group[];

/** Per search depth: how many numbers are used as sizes, and the lines and bytes that they may add up to. */
const MAX_SIZE_COUNT = 8;
const MAX_SIZE_TOTAL = 250_000;
const MAX_OFFSET_TOTAL = 24_000_000;
/** Smaller blocks end at every position of a line in the fixed large inputs. */
const MIN_BLOCK_BYTES = 1000;
/** The dictionary has a key of each smaller length. */
const MIN_KEY_LENGTH = 16;
const MAX_LONG_KEY_BYTES = 600_000;
const MAX_OUTPUT_BYTES = 4_000_000;
const MAX_FILLER_LENGTH = 1000;
/** Leaves room in a line for a key's stem and its value. */
const MAX_KEY_BYTES = INPUT_LIMITS.lineBytes - 200;
const MAX_SENTINEL_GROUP_SIZE = 5000;
const MAX_SMALL_VALUE = 1100;

/** Returns a group of all small values, mostly uniform groups, and groups with the longest keys, which need no constant of the program. */
export function listExtremeGroups(keys: KeyCases, values: ValueCases): Group[] {
  const min = getValueRange(values)?.min ?? 0;
  const smallValues = Array.from({ length: MAX_SMALL_VALUE }, (_, index) => min + index);
  const longKeys = ['x', '한'].flatMap((character, index) => {
    const padding = character.repeat(MAX_KEY_BYTES / Buffer.byteLength(character));
    return ['a', 'b'].map((ending) => keys.nth(index + 2) + padding + ending);
  });
  return [
    ...toNumberedGroups(keys, [
      ...selectGradedLists([smallValues], values),
      ...listMostlyUniformValues(values),
    ]),
    ...toLongKeyGroups(keys, values, longKeys),
  ];
}

/** Returns inputs that use each number of the program as a line count, group size, key count, key length, sum and byte offset. */
export function listGuidedSizes(
  hints: SourceHints,
  keys: KeyCases,
  values: ValueCases,
  depth: number,
): GroupFactory[] {
  const select = (min: number, max: number, maxTotal = Infinity): number[] =>
    takeWithinTotal(selectIntegers(hints, min, max, MAX_SIZE_COUNT * depth), maxTotal * depth);
  const { max = Infinity, maxSum = 0 } = getValueRange(values) ?? {};
  const lengths = select(MIN_KEY_LENGTH, MAX_KEY_BYTES);
  const buildSizedGroups = (sizes: readonly number[]): Group[] =>
    toNumberedGroups(
      keys,
      sizes.map((size, groupIndex) =>
        Array.from({ length: size }, (_, index) => cycle(values.plain, groupIndex + index)),
      ),
    );
  return [
    ...select(MIN_GUIDED_INTEGER, INPUT_LIMITS.lineCount, MAX_SIZE_TOTAL)
      .flatMap(listGroupSizes)
      .map((sizes) => () => buildSizedGroups(sizes)),
    () =>
      toLongKeyGroups(
        keys,
        values,
        lengths.flatMap((length, index) => listKeysOfLength(keys.nth(index), length)),
      ),
    // A condition can join a key with a group size.
    () => {
      const length = Math.max(-1, ...select(MIN_GUIDED_INTEGER, MAX_SENTINEL_GROUP_SIZE)) + 1;
      const sentinelKeys = listSentinelKeys(hints, keys).slice(0, MAX_SIZE_COUNT);
      return sentinelKeys.map((key) => ({ key, values: Array<string>(length).fill(values.plain[0]) }));
    },
    ...select(max + 1, maxSum).map(
      (total) => () =>
        toNumberedGroups(
          keys,
          selectGradedLists(
            [total - 1, total, total + 1].map((value) => splitSum(value, values)),
            values,
          ),
        ),
    ),
    ...select(MIN_BLOCK_BYTES, INPUT_LIMITS.totalBytes, MAX_OFFSET_TOTAL).map(
      (blockBytes) => () => alignGroupsToBlocks(keys, values, blockBytes),
    ),
    ...select(MIN_BLOCK_BYTES, INPUT_LIMITS.totalBytes, MAX_OFFSET_TOTAL)
      .sort((left, right) => right - left)
      .slice(0, 1)
      .map((blockBytes) => () => buildSpanningGroups(keys, values, blockBytes)),
  ];
}

function toNumberedGroups(keys: KeyCases, valueLists: readonly (readonly string[])[]): Group[] {
  return valueLists.map((values, index) => ({ key: keys.nth(index), values }));
}

/** Returns the group sizes of the inputs that test a batch or limit of `size` lines, values or keys. */
function listGroupSizes(size: number): number[][] {
  const exactKeys = Array<number>(size).fill(1);
  // The keys around number `size` have two lines, so that a batch can end inside one.
  const extraKeys = Array.from({ length: size + 2 }, (_, index) => (index >= size - 5 ? 2 : 1));
  // The key changes after the first batch, stays after the second, and the last group fills a batch.
  if (6 * size <= INPUT_LIMITS.lineCount) return [exactKeys, [size, size + 1, size - 1, ...extraKeys, size]];
  return [exactKeys, extraKeys, [size, 1], [size + 1]];
}

/** Returns keys that make the key, its last column or the line about `length` long, and pairs with a common prefix or suffix of that length. */
function listKeysOfLength(stem: string, length: number): string[] {
  const lastColumnStart = stem.lastIndexOf('\t') + 1;
  const lengths = [-3, -2, -1, 0, 1].map((delta) => length + delta);
  return [
    ...['a', 'b'].map((ending) => stem.padEnd(lastColumnStart + length, 'y') + ending),
    ...['a', 'b'].map((infix) => stem + infix + 'z'.repeat(length)),
    ...[...lengths, lastColumnStart + length].map((keyLength) => stem.padEnd(keyLength, 'x')),
  ];
}

function toLongKeyGroups(keys: KeyCases, values: ValueCases, candidates: readonly string[]): Group[] {
  const gradedKeys = [...new Set(candidates)].filter((key) => isGradedKey(keys, key));
  return takeWithinTotal(gradedKeys, MAX_LONG_KEY_BYTES, (key) => Buffer.byteLength(key)).map((key) => ({
    key,
    values: [values.plain[0]],
  }));
}

/** Returns groups in which consecutive blocks of `blockBytes` end at different positions of a line whose key continues. */
function alignGroupsToBlocks(keys: KeyCases, values: ValueCases, blockBytes: number): Group[] {
  const value = selectGradedLists([[12]], values)[0]?.[0] ?? values.plain[0];
  const tailBytes = `\t${value}\n`.length;
  // After the line, inside the value, before the line feed, before the tab, and inside a character. That is last,
  // because offsets in characters and bytes differ after it.
  const cuts = [0, 2, 1, tailBytes, tailBytes + 1].slice(
    0,
    (INPUT_LIMITS.totalBytes - 10 * MAX_FILLER_LENGTH) / blockBytes,
  );
  const repeatCount = Math.ceil((cuts.length * blockBytes) / MAX_OUTPUT_BYTES);
  const fillerLength = Math.min(MAX_FILLER_LENGTH, blockBytes >> 6);
  const groups: Group[] = [];
  let position = 0;
  const appendGroup = (keyBytes: number, lineCount: number, ending = ''): void => {
    const key = keys.nth(groups.length).padEnd(keyBytes - Buffer.byteLength(ending), 'x') + ending;
    groups.push({ key, values: Array<string>(lineCount).fill(value) });
    position += lineCount * (Buffer.byteLength(key) + tailBytes);
  };
  const reservedBytes = (repeatCount + 1) * (Math.max(fillerLength, keys.nth(0).length) + 2 * tailBytes);
  for (const [index, bytesAfterCut] of cuts.entries()) {
    const lineEnd = (index + 1) * blockBytes + bytesAfterCut;
    while (lineEnd - position > reservedBytes) appendGroup(fillerLength, repeatCount);
    appendGroup(lineEnd - position - tailBytes, 2, bytesAfterCut > tailBytes ? '한' : '');
  }
  return groups.every(({ key }) => isGradedKey(keys, key)) ? groups : [];
}

/** Returns a group of more than `blockBytes` between two short ones, so that a block ends inside it wherever it is cut. */
function buildSpanningGroups(keys: KeyCases, values: ValueCases, blockBytes: number): Group[] {
  const key = keys.nth(1).padEnd(Math.min(MAX_FILLER_LENGTH, blockBytes >> 6), 'x');
  const [value] = values.plain;
  const spanning = { key, values: Array<string>(Math.ceil(blockBytes / key.length) + 3).fill(value) };
  return isGradedKey(keys, key)
    ? [spanning, ...[0, 2].map((index) => ({ key: keys.nth(index), values: [value] }))]
    : [];
}
