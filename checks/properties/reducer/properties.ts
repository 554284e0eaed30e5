import type { Text } from '../../../runner/messages/message.ts';
import type { RunResult } from '../../../runner/sandbox/sandbox.ts';
import { deferTask } from '../../../runner/utils/async.ts';
import type { Diagnoser } from '../../diagnosis/diagnoser.ts';
import { reducerMessages } from '../../messages/programs.ts';
import { describeDifference, diffLines, hasSameLines } from '../../oracle/difference.ts';
import { getKey } from '../../oracle/groups.ts';
import { encodeLines, getExpectedLines, type Lines, type Oracle } from '../../oracle/oracle.ts';
import { createOutputNormalizer, createReducerOracle, type OutputNormalizer } from '../../oracle/reducer.ts';
import { exitedWithZero, getStdoutLines, hasExactOutput } from '../../search/run-result.ts';
import type { InputTest } from '../../search/violation.ts';
import type { RecordSampler } from '../credit/real-input.ts';
import type { Advice, Property } from '../property.ts';
import { createReducerCredit } from './credit.ts';
import { createReducerDiagnosers } from './diagnosers.ts';
import { createGuidedReducerStrategies } from './guided-inputs.ts';
import {
  createBaselineKeyStrategy,
  createEdgeCaseKeyStrategy,
  createLargeReducerStrategy,
  createRandomGroupStrategy,
} from './inputs.ts';
import type { Aggregate, KeyCases } from './rules.ts';
import { createRecordSearchRules } from './search-rules.ts';
import { TEXT_KEYS } from './text-keys.ts';

export interface ReducerRules {
  aggregate: Aggregate;
  keys?: KeyCases;
  /** The real input for partial credit, such as `sampleCountRecords(tally)`. */
  realInput?: RecordSampler;
  advice?: readonly Advice[];
}

export interface ReducerProperties {
  plainKeys: Property;
  oddKeys: Property;
  largeInput: Property;
  all: [Property, ...Property[]];
}

/** Returns the properties of a reducer that prints one line per key: the key, a tab and the aggregate of its values. */
export function reducerProperties({
  aggregate,
  keys = TEXT_KEYS,
  realInput,
  advice,
}: ReducerRules): ReducerProperties {
  const { values } = aggregate;
  const oracle = createReducerOracle((groupValues) => aggregate.reduce(groupValues));
  const normalizeOutput = createOutputNormalizer(oracle, aggregate.accepts);
  const contract = { keys, values, oracle, normalizeOutput, realInput };
  const guided = createGuidedReducerStrategies(keys, values);
  const shared: Omit<Property, 'getTitle' | 'strategies'> = {
    role: 'reducer',
    ...createRecordSearchRules(keys, values),
    diagnosers: createReducerDiagnosers(aggregate, keys, oracle).map((diagnoser) =>
      withNormalizedOutput(diagnoser, normalizeOutput),
    ),
    test: createOutputTest(oracle, normalizeOutput),
  };
  const baselineKeys: Property = {
    ...shared,
    getTitle: (file) => reducerMessages.baselineKeysTitle({ file, aggregate: aggregate.name }),
    strategies: [createBaselineKeyStrategy(keys, values), ...guided.values],
    credit: createReducerCredit(contract, 'values'),
    advice,
  };
  const edgeCaseKeys: Property = {
    ...shared,
    getTitle: (file) => reducerMessages.edgeCaseKeysTitle({ file }),
    strategies: [
      createEdgeCaseKeyStrategy(keys, values),
      ...guided.keys,
      createRandomGroupStrategy(keys, values),
    ],
    predecessors: [baselineKeys],
    credit: createReducerCredit(contract, 'keys'),
  };
  const largeInput: Property = {
    ...shared,
    getTitle: (file) => reducerMessages.largeInputTitle({ file }),
    strategies: [createLargeReducerStrategy(keys, values), ...guided.sizes],
    predecessors: [baselineKeys, edgeCaseKeys],
    credit: createReducerCredit(contract, 'large-input'),
  };
  return {
    plainKeys: baselineKeys,
    oddKeys: edgeCaseKeys,
    largeInput,
    all: [baselineKeys, edgeCaseKeys, largeInput],
  };
}

/** Returns advice that shows `text` unless the program prints `expected` on `input` and exits with 0. */
export function adviseUnless(input: Lines, expected: Lines, text: Text): Advice {
  const isFine = (result: RunResult): boolean =>
    exitedWithZero(result) && hasSameLines(expected, getStdoutLines(result));
  return { input: encodeLines(input), isFine, text };
}

/** Returns a test that compares stdout with the output of `oracle`, which is queried while the program runs. */
function createOutputTest(oracle: Oracle, normalizeOutput: OutputNormalizer): InputTest {
  return async (input, run) => {
    // A generated input is empty if none of its cases is graded.
    if (input.length === 0) return undefined;
    const [result, expected] = await Promise.all([
      run(input),
      deferTask(() => getExpectedLines(oracle, input)),
    ]);
    if (hasExactOutput(result, expected)) return undefined;
    const actual = await normalizeOutput(input, getStdoutLines(result));
    if (exitedWithZero(result) && hasSameLines(expected, actual)) return undefined;
    return {
      input,
      result,
      expected,
      getInitialCandidates: () => sliceAtFirstWrongKey(input, expected, actual),
      describe: () => ({ message: describeDifference(expected, actual) }),
    };
  };
}

/** Wraps `diagnoser`, which compares lines as text, to pass it output in which each accepted value is replaced by the expected value. */
function withNormalizedOutput(diagnoser: Diagnoser, normalizeOutput: OutputNormalizer): Diagnoser {
  return async (context) =>
    diagnoser({
      ...context,
      printed: await normalizeOutput(context.input, context.printed),
      printedOn: async (input) => {
        const actual = await context.printedOn(input);
        return actual && normalizeOutput(input, actual);
      },
    });
}

/** Yields the input lines of the first key with a wrong result: alone, with the next key, then with the previous key. */
function* sliceAtFirstWrongKey(input: Lines, expected: Lines, actual: Lines): Iterable<Lines> {
  const index = expected.indexOf(diffLines(expected, actual).missing[0] ?? '');
  if (index < 0) return;
  for (const [start, end] of [
    [index, index + 1],
    [index, index + 2],
    [Math.max(0, index - 1), index + 1],
  ]) {
    const keys = expected.slice(start, end).map(getKey);
    yield input.filter((line) => keys.includes(getKey(line)));
  }
}
