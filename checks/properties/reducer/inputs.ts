import { cycle } from '../../../runner/utils/collections.ts';
import { type Group, groupRecords, toSortedLines } from '../../oracle/groups.ts';
import type { Lines } from '../../oracle/oracle.ts';
import {
  createRandomStrategy,
  createStaticStrategy,
  type InputStrategy,
  sampleValues,
} from '../../search/strategy.ts';
import type { KeyCases, ValueCases } from './rules.ts';

const SAMPLED_VALUE_COUNT = 300;
/** The number of inputs of `createLargeReducerStrategy`. */
export const LARGE_INPUT_COUNT = 2;

/** Returns fixed inputs with baseline keys: one line, one group, several groups, then the edge-case values. */
export function createBaselineKeyStrategy(keys: KeyCases, values: ValueCases): InputStrategy {
  const [key] = keys.plain;
  const [first, second, third] = values.plain;
  const buildInput = (valueLists: (readonly string[])[]): Lines =>
    toSortedLines(valueLists.map((list, index) => ({ key: getBaselineKey(keys, index), values: list })));
  const boundaryValues = values.odd.slice(0, 1);
  const edgeCaseLists = values.odd.flatMap((value) => [
    [value],
    [value, value, value],
    [second, value, third],
    [value, second],
    [second, value],
  ]);
  return createStaticStrategy('fixed', [
    () => toSortedLines([{ key, values: [first] }]),
    () => toSortedLines([{ key, values: [second, third, first, first] }]),
    // The probe's groups, two groups with equal results, and a last key with a single line.
    () =>
      buildInput([
        ...groupRecords(buildReducerProbe(keys, values)).map((group) => group.values),
        [first, first],
        [first, first],
        [second],
      ]),
    ...(values.odd.length > 0 ? [() => buildInput([boundaryValues, ...edgeCaseLists, boundaryValues])] : []),
  ]);
}

/** Returns the first baseline key, with `index` added to its numeric suffix. */
export function getBaselineKey(keys: KeyCases, index: number): string {
  return keys.plain[0].replace(/\d*$/, (digits) => String(Number(digits) + index));
}

/** Returns a fixed input for each list of edge-case keys. */
export function createEdgeCaseKeyStrategy(keys: KeyCases, values: ValueCases): InputStrategy {
  const createGroup = (key: string, index: number): Group => ({
    key,
    values: [cycle(values.plain, index), cycle(values.plain, index + 1)],
  });
  return createStaticStrategy(
    'fixed',
    keys.odd.map((list) => () => toSortedLines(list.map(createGroup))),
  );
}

/** Returns inputs of random groups, each sorted together with the groups of `getFixedGroups`. */
export function createRandomGroupStrategy(
  keys: KeyCases,
  values: ValueCases,
  getFixedGroups: () => Group[] = () => [],
): InputStrategy {
  return createRandomStrategy(
    (fc) => fc.tuple(keys.random(fc), fc.array(values.random(fc), { minLength: 1, maxLength: 4 })),
    (groups) => toSortedLines([...getFixedGroups(), ...groups.map(([key, list]) => ({ key, values: list }))]),
  );
}

/** Programs that batch fail at boundaries, so the key and line counts are round: decimal in one input, binary in the other. */
export function createLargeReducerStrategy(keys: KeyCases, values: ValueCases): InputStrategy {
  const buildInput = (keyCount: number, getValues: (index: number) => string[]): Lines =>
    Array.from({ length: keyCount }, (_, index) => {
      const key = keys.nth(index);
      return getValues(index).map((value) => `${key}\t${value}`);
    }).flat();
  const getValue = (index: number): string => cycle(values.plain, index);
  const getValuePair = (index: number): string[] => [getValue(index), getValue(index + 1)];
  const extremeValue = values.odd.at(-1);
  // Includes many distinct values, so that the group is also large for an aggregate that drops duplicates.
  // With SUM, its total is above 2^52, where a float has no fraction left for rounding.
  const buildLargeGroup = async (): Promise<string[]> => {
    const pool = [...values.plain, ...(await sampleValues(values.random, 0, SAMPLED_VALUE_COUNT))];
    return Array.from(
      { length: 5001 },
      (_, index) => (index % 16 > 0 && extremeValue) || cycle(pool, index >> 4),
    );
  };
  return createStaticStrategy('large', [
    async () => {
      const largeGroup = await buildLargeGroup();
      return buildInput(5000, (index) =>
        index === 2501 ? largeGroup : index % 5 === 0 ? getValuePair(index) : [getValue(index)],
      );
    },
    () => buildInput(2048, getValuePair),
  ]);
}

/** Returns four groups on which each common mistake gives a different output. */
export function buildReducerProbe({ plain: keys }: KeyCases, values: ValueCases): Lines {
  const [first, second, third] = values.plain;
  return toSortedLines([
    { key: keys[0], values: [second, third] },
    { key: keys[1], values: [third] },
    { key: keys[2], values: [second, third, first, third, second, second] },
    { key: keys[3], values: [third, first, second] },
  ]);
}
