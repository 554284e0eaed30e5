import { isDeepStrictEqual } from 'node:util';
import { cycle } from '../../../runner/utils/collections.ts';
import { createMemo, type Memo, memoizeByKey } from '../../../runner/utils/memoize.ts';
import { getKey, groupRecords, listDistinctKeys, mapValues, toSortedLines } from '../../oracle/groups.ts';
import { getExpectedOutput, type Lines, type Oracle } from '../../oracle/oracle.ts';
import type { OutputNormalizer } from '../../oracle/reducer.ts';
import { exitedWithZero, getStdoutLines } from '../../search/run-result.ts';
import { bisectKinds, mergeKinds, testAll, testEach } from '../credit/kinds.ts';
import type { RecordSampler } from '../credit/real-input.ts';
import type { CreditContext, CreditRules } from '../credit/rules.ts';
import {
  COMMON_TOLERANCES,
  findTolerance,
  isTolerated,
  listEdgeTolerances,
  normalizeFormat,
  type Observation,
  type Tolerance,
} from '../credit/tolerance.ts';
import { buildReducerProbe, getBaselineKey, LARGE_INPUT_COUNT } from './inputs.ts';
import type { KeyCases, ValueCases } from './rules.ts';

export interface ReducerContract {
  keys: KeyCases;
  values: ValueCases;
  oracle: Oracle;
  normalizeOutput: OutputNormalizer;
  realInput?: RecordSampler;
}

type ValueLists = readonly (readonly string[])[];

/** Keys that a reducer reads correctly however it parses them. */
const NUMERIC_KEYS: KeyCases['plain'] = ['200', '301', '404', '500'];

const TOLERANCES: readonly Tolerance[] = [
  ...COMMON_TOLERANCES,
  ...listEdgeTolerances('structure', (lines) => lines.map(getKey)),
  ...listEdgeTolerances('structure', removeLastWords),
];

/** Returns the keys of `lines` that may have a wrong separator. */
function removeLastWords(lines: Lines): Lines {
  return normalizeFormat(lines).map((line) => line.slice(0, Math.max(0, line.lastIndexOf(' '))));
}

/** Returns `tolerance` with values disregarded. */
function ignoreValues(tolerance: Tolerance): Tolerance {
  if (tolerance.level === 'exact') return { ...tolerance, normalize: (lines) => lines.map(getKey) };
  return tolerance.normalize === normalizeFormat ? { ...tolerance, normalize: removeLastWords } : tolerance;
}

/** Returns an input with one baseline key for each of `valueLists`, numbered from `firstIndex`. */
function buildInput(keys: KeyCases, valueLists: ValueLists, firstIndex = 0): Lines {
  return toSortedLines(
    valueLists.map((values, index) => ({ key: getBaselineKey(keys, firstIndex + index), values })),
  );
}

async function observeRun(
  { oracle, normalizeOutput }: ReducerContract,
  { run }: CreditContext,
  input: Lines,
): Promise<Observation | undefined> {
  const result = await run(input);
  if (!exitedWithZero(result)) return undefined;
  return {
    ...(await getExpectedOutput(oracle, input)),
    actual: await normalizeOutput(input, getStdoutLines(result)),
  };
}

/** Returns the strictest tolerance that accepts the reducer on simple input, or undefined if it is not functional. */
function getTolerance(contract: ReducerContract, context: CreditContext): Promise<Tolerance | undefined> {
  return context.once(contract, async () => {
    const probe = buildReducerProbe(contract.keys, contract.values);
    const valueLists = groupRecords(probe).map(({ values }) => values);
    return findTolerance(TOLERANCES, [
      await observeRun(contract, context, probe),
      await observeRun(contract, context, buildInput(contract.keys, valueLists.toReversed(), 1)),
    ]);
  });
}

const getIsolationMemo = memoizeByKey<ReducerContract, (input: Lines) => Memo>(() =>
  memoizeByKey(createMemo),
);

/** Cached, so that a class builds each isolated input and its expected output once. */
function isolateInput(contract: ReducerContract, { failedAspects }: CreditContext, input: Lines): Lines {
  return getIsolationMemo(contract)(input)(failedAspects.join(), () =>
    replaceFailedAspects(contract, failedAspects, input),
  );
}

/** Replaces the values, the keys or both with baseline ones, according to `failedAspects`. */
function replaceFailedAspects(
  { keys, values }: ReducerContract,
  failedAspects: CreditContext['failedAspects'],
  input: Lines,
): Lines {
  const isolated = failedAspects.includes('values') ? mapValues(input, () => values.plain[0]) : input;
  if (!failedAspects.includes('keys')) return isolated;
  // Numbers of equal width have the same order as text and as numbers.
  return buildInput(
    keys,
    groupRecords(isolated).map((group) => group.values),
    10_000,
  );
}

async function testIsolated(
  contract: ReducerContract,
  context: CreditContext,
  input: Lines,
): Promise<boolean> {
  const tolerance = await getTolerance(contract, context);
  if (!tolerance) return false;
  if (input.length === 0) return true;
  return isTolerated(
    context.failedAspects.includes('values') ? ignoreValues(tolerance) : tolerance,
    await observeRun(contract, context, isolateInput(contract, context, input)),
  );
}

function testValueKinds(contract: ReducerContract, context: CreditContext): Promise<boolean[]> {
  const { plain, odd } = contract.values;
  const [first, second, third] = plain;
  const kinds = mergeKinds<readonly string[]>([
    [[first]],
    [
      [first, first],
      [first, first],
    ],
    [[second, third, first]],
    ...odd.map((value) => [[value], [value, value, value], [second, value, third]]),
  ]);
  return bisectKinds(kinds, (valueLists) =>
    testIsolated(
      contract,
      context,
      buildInput(contract.keys, [[second, third], ...valueLists, [third, second]]),
    ),
  );
}

function testKeyKinds(contract: ReducerContract, context: CreditContext): Promise<boolean[]> {
  const { keys, values } = contract;
  const buildKeyInput = (keyList: readonly string[]): Lines =>
    toSortedLines(
      [...new Set(keyList)].map((key, index) => ({
        key,
        values: [cycle(values.plain, index), values.plain[0]],
      })),
    );
  // Each list is sorted and split, because a defect may need two similar keys to be adjacent.
  const kinds = keys.odd.flatMap((list) => {
    const sortedKeys = listDistinctKeys(buildKeyInput(list));
    const size = Math.max(6, Math.ceil(sortedKeys.length / 8));
    return sortedKeys.flatMap((_, index) =>
      index % size === 0 ? [sortedKeys.slice(index, index + size + 1)] : [],
    );
  });
  return bisectKinds(mergeKinds(kinds), (keyList) => testIsolated(contract, context, buildKeyInput(keyList)));
}

async function testRealInput(
  contract: ReducerContract,
  context: CreditContext,
): Promise<boolean | undefined> {
  const input = context.dataset && (await contract.realInput?.(context.dataset));
  return input?.length ? testIsolated(contract, context, input) : undefined;
}

/** Whether the reducer has the same defects with the keys of `contract` as with numeric keys. */
async function isIndependentOfKeys(contract: ReducerContract, context: CreditContext): Promise<boolean> {
  const numericContract = { ...contract, keys: { ...contract.keys, plain: NUMERIC_KEYS } };
  return (
    (await getTolerance(contract, context)) === (await getTolerance(numericContract, context)) &&
    isDeepStrictEqual(await testValueKinds(contract, context), await testValueKinds(numericContract, context))
  );
}

export function createReducerCredit(
  contract: ReducerContract,
  aspect: 'values' | 'keys' | 'large-input',
): CreditRules {
  async function testKinds(context: CreditContext): Promise<boolean[]> {
    if (aspect === 'values') return testValueKinds(contract, context);
    if (aspect === 'keys') return testKeyKinds(contract, context);
    // The later inputs are no kinds, because their number depends on the program's source.
    const inputs = (await context.listInputs()).slice(0, LARGE_INPUT_COUNT);
    return testEach(inputs, (input) => testIsolated(contract, context, input));
  }

  return {
    aspect,
    isFunctional: async (context) => (await getTolerance(contract, context)) !== undefined,
    measure: async (context) => {
      const tolerance = await getTolerance(contract, context);
      if (!tolerance || tolerance.level === 'structure') return undefined;
      return {
        isNearMiss: tolerance.level === 'near-miss',
        passesRealInput: await testRealInput(contract, context),
        passesByKind: await testKinds(context),
      };
    },
    isolateInput: (context, input) => Promise.resolve(isolateInput(contract, context, input)),
    holdsInIsolation: async (context) =>
      testAll(await context.listInputs(), (input) => testIsolated(contract, context, input)),
    sharedCause: {
      name: aspect,
      confirm: async (context) => {
        if (aspect === 'values') return isIndependentOfKeys(contract, context);
        // A defect that affects these real keys is not assumed to be the one that other keys exposed.
        return aspect !== 'keys' || (await testRealInput(contract, context)) !== false;
      },
    },
  };
}
