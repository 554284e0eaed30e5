import { type Search, DEFAULT_RUNS } from '../../../runner/engine/check.ts';
import { memoizeOnce } from '../../../runner/utils/memoize.ts';
import type { Group } from '../../oracle/groups.ts';
import { createGuidedStrategy, type InputFactory, type InputStrategy } from '../../search/strategy.ts';
import { listDictionaryKeys, listGuidedKeyGroups, listSentinelKeys, toKeyGroups } from './guided-keys.ts';
import { type GroupFactory, listExtremeGroups, listGuidedSizes } from './guided-sizes.ts';
import { listGuidedValues, listValuePatterns, parseKeyNumber, selectGradedLists } from './guided-values.ts';
import { getBaselineKey } from './inputs.ts';
import { toGradedInput } from './legality.ts';
import type { KeyCases, ValueCases } from './rules.ts';

/** An input is no longer than the fixed inputs of its property, so that a fault of size fails only the large inputs. */
const VALUE_INPUT_LIMITS = { groupCount: 45, lineCount: 95 };
const KEY_INPUT_LIMITS = { groupCount: 900, lineCount: 1800 };

/** Per search depth. */
const MAX_INTEGER_COUNT = 16;
const MAX_KEY_COUNT = 1500;
const MAX_SENTINEL_COUNT = 6;

/** Returns the factor by which more `runs` than the default raise the bounds of the search. */
export function getSearchDepth({ runs }: Search): number {
  return Math.ceil(Math.sqrt(runs / DEFAULT_RUNS));
}

function splitGroups(groups: readonly Group[], limits: typeof KEY_INPUT_LIMITS): Group[][] {
  const chunks: Group[][] = [];
  let lineCount = Infinity;
  for (const group of groups) {
    lineCount += group.values.length;
    if (lineCount > limits.lineCount || chunks.at(-1)?.length === limits.groupCount) {
      chunks.push([]);
      lineCount = group.values.length;
    }
    chunks.at(-1)?.push(group);
  }
  return chunks;
}

/** Returns the strategies that the three reducer properties add to their fixed, random and large inputs. */
export function createGuidedReducerStrategies(
  keys: KeyCases,
  values: ValueCases,
): Record<'values' | 'keys' | 'sizes', InputStrategy[]> {
  const toFactory =
    (listGroups: GroupFactory): InputFactory =>
    () =>
      toGradedInput(listGroups(), values);
  const toFactories = (chunks: readonly Group[][]): InputFactory[] =>
    chunks.map((groups) => toFactory(() => groups));
  /** Its inputs are the same for every program, so they are built once. */
  const createSharedStrategy = (listFactories: () => InputFactory[]): InputStrategy => ({
    name: 'fixed',
    listInputs: memoizeOnce(() => listFactories().map((factory) => memoizeOnce(factory))),
  });
  const toValueFactories = (valueLists: readonly (readonly string[])[]): InputFactory[] =>
    toFactories(
      splitGroups(
        valueLists.map((list) => ({ key: '', values: list })),
        VALUE_INPUT_LIMITS,
      ).map((groups) => groups.map((group, index) => ({ ...group, key: getBaselineKey(keys, index) }))),
    );
  const getKeyNumber = (index: number): number => parseKeyNumber(getBaselineKey(keys, index));
  // Values and a sum that equal the number in their key, and a value that is its first digit.
  const listKeyValues = (): string[][] =>
    selectGradedLists(
      [
        [getKeyNumber(0)],
        [1, getKeyNumber(1), 1],
        [getKeyNumber(2) - 1, 1],
        [Number(String(getKeyNumber(3))[0])],
      ],
      values,
    );

  return {
    values: [
      createSharedStrategy(() => toValueFactories([...listKeyValues(), ...listValuePatterns(values)])),
      createGuidedStrategy((hints, search) =>
        toValueFactories(listGuidedValues(hints, values, MAX_INTEGER_COUNT * getSearchDepth(search))),
      ),
    ],
    keys: [
      createSharedStrategy(() =>
        toFactories(listDictionaryKeys(keys).map((list) => toKeyGroups(list, values))),
      ),
      createGuidedStrategy((hints, search) => {
        const depth = getSearchDepth(search);
        const sentinelKeys = listSentinelKeys(hints, keys).slice(0, MAX_SENTINEL_COUNT * depth);
        return toFactories([
          ...splitGroups(listGuidedKeyGroups(hints, keys, values, MAX_KEY_COUNT * depth), KEY_INPUT_LIMITS),
          ...sentinelKeys.map((key) => [{ key, values: [values.plain[0]] }]),
          // Makes the constants adjacent, for a condition on a key and the previous key.
          sentinelKeys.length > 1 ? toKeyGroups(sentinelKeys, values) : [],
        ]);
      }),
    ],
    sizes: [
      createSharedStrategy(() => [toFactory(() => listExtremeGroups(keys, values))]),
      createGuidedStrategy((hints, search) =>
        listGuidedSizes(hints, keys, values, getSearchDepth(search)).map(toFactory),
      ),
    ],
  };
}
