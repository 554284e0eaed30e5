import { splitAtLastTab } from '../../../runner/hadoop/streaming/records.ts';
import { cycle } from '../../../runner/utils/collections.ts';
import {
  curedBy,
  type Diagnoser,
  type DiagnosisContext,
  findFirstDiagnosis,
  where,
} from '../../diagnosis/diagnoser.ts';
import { hasNumberParseError } from '../../diagnosis/python.ts';
import { diagnoseLongLine, diagnoseNonAsciiText } from '../../diagnosis/stream.ts';
import { outputMistakes } from '../../messages/mistakes/output.ts';
import { reducerMistakes } from '../../messages/mistakes/reducer.ts';
import { diffLines, hasSameLines } from '../../oracle/difference.ts';
import { groupRecords, listDistinctKeys, toSortedLines } from '../../oracle/groups.ts';
import type { Lines, Oracle } from '../../oracle/oracle.ts';
import { getExpectedValues } from '../../oracle/reducer.ts';
import type { KeyCases, ValueCases } from './rules.ts';
import { withBaselineKeys } from './shrink-candidates.ts';

const hasOneKey = ({ expected }: DiagnosisContext): boolean => expected.length === 1;

/** Returns a diagnoser of mistakes in handling keys. Its hypotheses depend on whether the program passes with baseline keys. */
export function createKeyDiagnoser(values: ValueCases, keys: KeyCases, oracle: Oracle): Diagnoser {
  const diagnoseMergedKeys = createMergedKeysDiagnoser(values, keys, oracle);
  const edgeCaseDiagnosers: Diagnoser[] = [
    where(hasOneKey, diagnoseLongLine, diagnoseNonAsciiKey, diagnoseSplitAtSpace),
    diagnoseMergedKeys,
    diagnoseRewrittenKey,
    // A simple word as the key confirms that the program converts keys to numbers.
    where(
      hasNumberParseError,
      async ({ failsOn }) => (await failsOn([`word\t${values.plain[0]}`])) && reducerMistakes['key-not-text'],
    ),
    ({ crashed, expected, printed }) =>
      !crashed && diffLines(expected, printed).extra.length === 0 && reducerMistakes['key-lost'],
  ];
  const baselineDiagnosers = [
    where(hasOneKey, diagnoseSplitAtFirstTab),
    diagnoseMergedKeys,
    where(hasOneKey, diagnoseRewrittenKey),
  ];
  return async (context) => {
    const passesOnBaseline = await context.passesOn(withBaselineKeys(context.input, keys));
    return findFirstDiagnosis(passesOnBaseline ? edgeCaseDiagnosers : baselineDiagnosers, context);
  };
}

/** Confirms that the tab is the cause, whatever the text of the last column. */
const diagnoseSplitAtFirstTab: Diagnoser = async (context) => {
  const joinColumns = (line: string): string => line.replace(/\t(?=.*\t)/g, '-');
  const mistake = await curedBy(reducerMistakes['split-at-first-tab'], joinColumns)(context);
  return mistake && (await failsOnOtherKey(context, ['word'])) && mistake;
};

/** Whether the program also fails with one of `texts` as the last column of the key. */
async function failsOnOtherKey(
  { input, failsOn }: DiagnosisContext,
  texts: readonly string[],
): Promise<boolean> {
  for (const text of texts)
    if (await failsOn(input.map((line) => line.replace(/^((?:.*\t)?\/?)[^\t]*(?=\t[^\t]*$)/, `$1${text}`))))
      return true;
  return false;
}

/** A program that only drops this one key compares it with a constant, which is not a mistake of encoding. */
const diagnoseNonAsciiKey: Diagnoser = async (context) => {
  const mistake = await diagnoseNonAsciiText(context);
  const isDropped = !context.crashed && context.printed.length === 0;
  return mistake && (!isDropped || (await failsOnOtherKey(context, ['é글😀']))) && mistake;
};

const diagnoseSplitAtSpace: Diagnoser = async (context) => {
  // A reducer that changes only the spaces between the words has rewritten the key, not split it.
  const removeSpaces = (lines: Lines): Lines => lines.map((line) => line.replace(/[ _+]|%20/g, ''));
  if (!context.crashed && hasSameLines(removeSpaces(context.expected), removeSpaces(context.printed)))
    return undefined;
  const mistake = await curedBy(reducerMistakes['key-split-at-space'], (line) => line.replaceAll(' ', '-'))(
    context,
  );
  return mistake && (await failsOnOtherKey(context, ['any text', 'any 1'])) && mistake;
};

/** Detects a single output line whose value is the aggregate of the values of all keys. */
function createMergedKeysDiagnoser(values: ValueCases, keys: KeyCases, oracle: Oracle): Diagnoser {
  const isMerged = async (input: Lines, actual: Lines = []): Promise<boolean> => {
    if (actual.length > 1) return false;
    const merged = { key: keys.plain[0], values: groupRecords(input).flatMap((group) => group.values) };
    const expectedValues = await getExpectedValues(oracle, toSortedLines([merged]));
    return splitAtLastTab(actual[0] ?? '').value === expectedValues.get(merged.key);
  };
  return async ({ input, expected, printed, crashed, printedOn }) => {
    if (crashed || expected.length < 2 || !(await isMerged(input, printed))) return undefined;
    // The probe has other values, because one key's result can equal the merged result by coincidence.
    const probe = listDistinctKeys(input).map((key, index) => `${key}\t${cycle(values.plain, index + 1)}`);
    return (await isMerged(probe, await printedOn(probe))) && reducerMistakes['keys-merged'];
  };
}

/** Detects output with the expected values and no extra fields, which leaves the keys as the difference. */
const diagnoseRewrittenKey: Diagnoser = ({ expected, printed, crashed }) => {
  const getValue = (line: string): string => splitAtLastTab(line).value;
  const countFields = (line: string): number => line.split('\t').length;
  return (
    !crashed &&
    hasSameLines(expected.map(getValue), printed.map(getValue)) &&
    printed.every((line) => countFields(line) <= countFields(expected[0] ?? '')) &&
    outputMistakes['key-rewritten']
  );
};
