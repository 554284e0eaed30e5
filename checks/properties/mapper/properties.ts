import { deferTask } from '../../../runner/utils/async.ts';
import { memoizeByKey, memoizeOnce } from '../../../runner/utils/memoize.ts';
import { mapperMessages } from '../../messages/programs.ts';
import { describeDifference, diffLines, hasSameLines } from '../../oracle/difference.ts';
import { getMapperOracle } from '../../oracle/mapper.ts';
import { encodeLines, getExpectedOutput, type Lines, type Oracle } from '../../oracle/oracle.ts';
import { exitedWithZero, getStdoutLines, hasExactOutput } from '../../search/run-result.ts';
import type { InputTest } from '../../search/violation.ts';
import type { Property } from '../property.ts';
import { describeInput } from './columns.ts';
import { createMapperCredit } from './credit.ts';
import { createMapperDiagnosers } from './diagnosers.ts';
import { createConditionDescriber } from './guided/condition.ts';
import { ignoreSizeDefects } from './guided/strategies.ts';
import { getMapperInputs } from './inputs.ts';
import { type MapperRules, validateCases } from './rules.ts';

export interface MapperProperties {
  validLines: Property;
  brokenLines: Property;
  largeInput: Property;
  all: [Property, ...Property[]];
}

/** Returns the properties of a mapper that prints the expected records for each valid line, and nothing else. */
export const mapperProperties = memoizeByKey((rules: MapperRules): MapperProperties => {
  const validateRemainingCases = validateCases(rules);
  const oracle = getMapperOracle(rules.judge);
  const { strategies, guided, validInputs, shrinkRules } = getMapperInputs(rules);
  const shared = {
    ...shrinkRules,
    prepare: memoizeOnce(async () => {
      validateRemainingCases();
      await oracle(validInputs);
    }),
    test: createOutputTest(rules, oracle),
    diagnosers: createMapperDiagnosers(rules, oracle),
    describeCondition: createConditionDescriber(rules),
  };
  const testLines = ignoreSizeDefects(shared.test, rules.cases.valid[0]);
  const validLines: Property = {
    ...shared,
    test: testLines,
    getTitle: (file) => mapperMessages.validLinesTitle({ file, record: rules.prints }),
    strategies: [...strategies.valid, guided.valid],
    credit: createMapperCredit(rules, 'valid-lines'),
  };
  const brokenLines: Property = {
    ...shared,
    test: testLines,
    getTitle: (file) => mapperMessages.brokenLinesTitle({ file }),
    strategies: [...strategies.mixed, ...strategies.generated, guided.mixed],
    predecessors: [validLines],
    credit: createMapperCredit(rules, 'broken-lines'),
    advice: rules.advice,
  };
  const largeInput: Property = {
    ...shared,
    getTitle: (file) => mapperMessages.largeInputTitle({ file }),
    strategies: [
      ...strategies.largeDecimal,
      ...strategies.largeBinary,
      guided.large,
      guided.valid,
      guided.mixed,
    ],
    predecessors: [validLines, brokenLines],
    credit: createMapperCredit(rules, 'large-input'),
  };
  return { validLines, brokenLines, largeInput, all: [validLines, brokenLines, largeInput] };
});

/** Returns a test that compares stdout with the alternatives of `oracle`, which is queried while the program runs. */
function createOutputTest(rules: MapperRules, oracle: Oracle): InputTest {
  return async (input, run) => {
    const [result, { alternatives, getSourceIndexes }] = await Promise.all([
      run(input),
      deferTask(() => getExpectedOutput(oracle, input)),
    ]);
    if (alternatives.some((lines) => hasExactOutput(result, lines))) return undefined;
    const actual = getStdoutLines(result, 2 * encodeLines(alternatives[0]).length);
    if (exitedWithZero(result) && alternatives.some((lines) => hasSameLines(lines, actual))) return undefined;

    const countMissing = (lines: Lines): number => diffLines(lines, actual).missing.length;
    const expected = alternatives.reduce((closest, next) =>
      countMissing(next) < countMissing(closest) ? next : closest,
    );
    return {
      input,
      result,
      expected,
      getInitialCandidates:
        getSourceIndexes && (() => sliceAtFirstDifference(input, getSourceIndexes(), expected, actual)),
      describe: () => ({ message: describeDifference(expected, actual), note: describeInput(input, rules) }),
    };
  };
}

/** Yields the lines of `input` around the source of the first wrong record. Assumes that the mapper prints in order, as most do. */
function* sliceAtFirstDifference(
  input: Lines,
  sourceIndexes: number[],
  expected: Lines,
  actual: Lines,
): Iterable<Lines> {
  const mismatchIndex = expected.findIndex((record, index) => record !== actual[index]);
  const next = sourceIndexes[mismatchIndex] ?? input.length;
  const previous = sourceIndexes[(mismatchIndex < 0 ? expected.length : mismatchIndex) - 1] ?? 0;
  yield next - previous > 1 ? input.slice(previous, next) : input.slice(next, next + 1);
  yield input.slice(previous, next + 1);
  // A lost record shows only at the end of a run of equal records.
  const runStart =
    expected.findLastIndex((record, index) => index < mismatchIndex && record !== expected[mismatchIndex]) +
    1;
  if (runStart < mismatchIndex) yield input.slice(sourceIndexes[runStart], next + 1);
}
