import { cycle } from '../../../runner/utils/collections.ts';
import { createMemo, type Memo, memoizeByKey } from '../../../runner/utils/memoize.ts';
import { type Group, groupRecords } from '../../oracle/groups.ts';
import { getSourceHints, type SourceHints } from '../../search/source-hints.ts';
import type { InputStrategy } from '../../search/strategy.ts';
import { getSearchDepth } from '../reducer/guided-inputs.ts';
import { listGuidedKeyGroups } from '../reducer/guided-keys.ts';
import {
  listGuidedValues,
  listMostlyUniformValues,
  listValuePatterns,
  MIN_GUIDED_INTEGER,
  parseKeyNumber,
  selectGradedLists,
  selectIntegers,
  takeWithinTotal,
} from '../reducer/guided-values.ts';
import { getValueRange, toGradedInput } from '../reducer/legality.ts';
import type { KeyCases, ValueCases } from '../reducer/rules.ts';

/** Per search depth. Each law runs the program on the input, so the bounds are lower than for a reducer. */
const MAX_KEY_COUNT = 200;
const MAX_INTEGER_COUNT = 12;
const MAX_SIZE_TOTAL = 10_000;
/** The fixed groups use the numbered keys before this one. */
const FIRST_KEY_INDEX = 50;

/** Adds groups from the program's constants to the first input of `strategy`, so that they cost no run. */
export function withGuidedGroups(strategy: InputStrategy, keys: KeyCases, values: ValueCases): InputStrategy {
  const getMemo = memoizeByKey<SourceHints, Memo>(createMemo);
  return {
    name: 'guided',
    listInputs: async (context) => {
      const [buildFirst, ...otherFactories] = await strategy.listInputs(context);
      const hints = getSourceHints(context.program);
      const { seed, runs } = context.search;
      const buildInput = async (): Promise<readonly string[]> => {
        const input = (await buildFirst?.()) ?? [];
        const depth = getSearchDepth(context.search);
        const valueGroups = listValueGroups(hints, keys, values, depth);
        // Further values under the same key would undo the relation between a group's values.
        const reservedKeys = new Set(valueGroups.map(({ key }) => key));
        const otherGroups = [
          ...groupRecords(input),
          ...listGuidedKeyGroups(hints, keys, values, MAX_KEY_COUNT * depth),
        ].filter(({ key }) => !reservedKeys.has(key));
        const extendedInput = toGradedInput([...otherGroups, ...valueGroups], values);
        return extendedInput.length > 0 ? extendedInput : input;
      };
      return [() => getMemo(hints)(`${seed} ${runs}`, buildInput), ...otherFactories];
    },
  };
}

function listValueGroups(hints: SourceHints, keys: KeyCases, values: ValueCases, depth: number): Group[] {
  const sizes = takeWithinTotal(
    selectIntegers(hints, MIN_GUIDED_INTEGER, MAX_SIZE_TOTAL, MAX_INTEGER_COUNT * depth),
    MAX_SIZE_TOTAL * depth,
  );
  const { max = 0 } = getValueRange(values) ?? {};
  const totals = [
    7,
    Math.floor(max / 3),
    ...selectIntegers(hints, MIN_GUIDED_INTEGER, max, MAX_INTEGER_COUNT * depth),
  ];
  const getKey = (index: number): string => keys.nth(FIRST_KEY_INDEX + index);
  // Relations that only partial results have: one equals the number in its key, two are equal, or one is a constant.
  const relatedLists = [
    [parseKeyNumber(getKey(0)) - 1, 1],
    [2, parseKeyNumber(getKey(1)) - 1, 1],
    ...totals.flatMap((total) => [
      [total, total - 1, 1],
      [total + 1, total, 1],
      [2, total - 1, 1],
    ]),
  ];
  const valueLists = [
    ...selectGradedLists(relatedLists, values),
    ...listValuePatterns(values),
    ...listMostlyUniformValues(values),
    ...listGuidedValues(hints, values, MAX_INTEGER_COUNT * depth),
    ...sizes
      .flatMap((size) => [size, size + 1])
      .map((length) => Array.from({ length }, (_, index) => cycle(values.plain, index))),
  ];
  return valueLists.map((list, index) => ({ key: getKey(index), values: list }));
}
