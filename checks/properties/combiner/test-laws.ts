import { joinLines, type KeyValue } from '../../../runner/hadoop/streaming/records.ts';
import type { RunResult } from '../../../runner/sandbox/sandbox.ts';
import { formatInputCommand } from '../../diagnosis/shell-command.ts';
import { combinerMistakes } from '../../messages/mistakes/reducer.ts';
import { combinerMessages } from '../../messages/programs.ts';
import { describeDifference, diffLines, hasSameLines } from '../../oracle/difference.ts';
import { groupRecords, listDistinctKeys, toSortedLines } from '../../oracle/groups.ts';
import type { Lines } from '../../oracle/oracle.ts';
import { exitedWithZero, getStdoutLines } from '../../search/run-result.ts';
import type { InputTest, Run, Violation } from '../../search/violation.ts';
import { createLaws, type Law, type Partition } from './laws.ts';

const SORT_COMMAND = `LC_ALL=C sort -s -t "$(printf '\\t')" -k1,1`;

export interface RecordRules {
  splitLine: (line: string) => KeyValue;
  isSameOutput: (expected: Lines, actual: Lines) => boolean;
}

/** Returns a test that a single pass exits with 0 and prints exactly the keys of its input, and a test for each law. */
export function createLawTests(rules: RecordRules): InputTest[] {
  return [
    async (input, run) => findKeyViolation(input, await run(input), rules),
    ...createLaws(rules.splitLine).map((law) => createLawTest(law, rules)),
  ];
}

/** Returns a test that reports the first violation of `tests`. */
export function combineTests(tests: readonly InputTest[]): InputTest {
  return async (input, run) => {
    for (const test of tests) {
      const violation = await test(input, run);
      if (violation) return { ...violation, failedTest: test };
    }
    return undefined;
  };
}

/** Tests that a single pass does not copy an `input` with repeated keys, which would meet every law trivially. */
export const testRecordsCombined: InputTest = async (input, run) => {
  const result = await run(input);
  const keys = listDistinctKeys(input);
  if (keys.length === input.length || !hasSameLines(input, getStdoutLines(result))) return undefined;
  return {
    input,
    result,
    expected: [],
    describe: () => ({ message: combinerMessages.inputCopied(), expected: formatPlaceholderRecords(keys) }),
  };
};

function formatPlaceholderRecords(keys: readonly string[]): string {
  return joinLines(keys.map((key) => `${key}\t…`));
}

/** Returns a violation if the run failed, an output line has no tab, or the output keys differ from those of `input`. */
function findKeyViolation(input: Lines, result: RunResult, rules: RecordRules): Violation | undefined {
  const actual = getStdoutLines(result);
  const [inputKeys, outputKeys] = [listKeys(input, rules), listKeys(actual, rules)];
  const areRecords = actual.every((line) => line.includes('\t'));
  if (exitedWithZero(result) && areRecords && hasSameLines(inputKeys, outputKeys)) return undefined;
  const mistake = combinerMistakes[areRecords ? 'combiner-changes-keys' : 'combiner-output-unreadable'];
  return {
    input,
    result,
    // There is no oracle, but the output for a single line is most likely that line.
    expected: input.length === 1 ? input : [],
    mistake: exitedWithZero(result) ? mistake : undefined,
    getInitialCandidates: () => [filterByKey(input, diffLines(inputKeys, outputKeys).missing[0], rules)],
    describe: () => ({
      message: areRecords ? combinerMessages.keysChanged() : combinerMessages.missingTab(),
      expected: formatPlaceholderRecords(inputKeys),
    }),
  };
}

/** Returns a test that compares the output of a single pass with a final pass over the partitions that `law` defines. */
function createLawTest(law: Law, rules: RecordRules): InputTest {
  return async (input, run) => {
    const singlePass = await run(input);
    const singlePassViolation = findKeyViolation(input, singlePass, rules);
    if (singlePassViolation) return singlePassViolation;

    const partitions = law.partitionInput(input).filter(({ lines }) => lines.length > 0);
    const mapOutputs: Lines[] = [];
    for (const { lines, isCombined } of partitions) {
      const partitionResult = isCombined ? await run(lines) : undefined;
      const violation = partitionResult && findKeyViolation(lines, partitionResult, rules);
      if (violation) return violation;
      mapOutputs.push(partitionResult ? getStdoutLines(partitionResult) : lines);
    }
    const result = await run(toSortedLines(groupRecords(mapOutputs.flat(), rules.splitLine)));
    const [expected, actual] = [getStdoutLines(singlePass), getStdoutLines(result)];
    if (exitedWithZero(result) && rules.isSameOutput(expected, actual)) return undefined;
    if (exitedWithZero(result) && (await areEqualOnceMerged(expected, actual, run, rules))) return undefined;

    // Plain integers are a readable format, so a key that is lost on them has another cause.
    const isOutputUnreadable =
      partitions.some(({ isCombined }) => isCombined) &&
      !mapOutputs.flat().every((line) => /\t\d+$/.test(line)) &&
      findKeyViolation(input, result, rules) !== undefined;
    return {
      input,
      result,
      expected,
      mistake: isOutputUnreadable ? combinerMistakes['combiner-output-unreadable'] : law.mistake,
      getInitialCandidates: () => [
        filterByKey(input, rules.splitLine(diffLines(expected, actual).missing[0] ?? '').key, rules),
      ],
      describe: () => ({
        message: describeDifference(expected, actual),
        note: [combinerMessages.singlePass(), law.violationText],
        formatCommand: (programCommand) => formatPipeline(partitions, programCommand, rules),
      }),
    };
  };
}

/** A combiner with a bounded buffer may print a key in parts. Returns whether one more pass merges both outputs into the same lines. */
async function areEqualOnceMerged(
  expected: Lines,
  actual: Lines,
  run: Run,
  rules: RecordRules,
): Promise<boolean> {
  const hasRepeatedKey = (lines: Lines): boolean => listKeys(lines, rules).length < lines.length;
  if (!hasRepeatedKey(expected) && !hasRepeatedKey(actual)) return false;
  const mergedOutputs: Lines[] = [];
  for (const lines of [expected, actual]) {
    const result = await run(toSortedLines(groupRecords(lines, rules.splitLine)));
    if (findKeyViolation(expected, result, rules) || hasRepeatedKey(getStdoutLines(result))) return false;
    mergedOutputs.push(getStdoutLines(result));
  }
  return rules.isSameOutput(mergedOutputs[0] ?? [], mergedOutputs[1] ?? []);
}

function listKeys(lines: Lines, { splitLine }: RecordRules): string[] {
  return [...new Set(lines.map((line) => splitLine(line).key))];
}

function filterByKey(input: Lines, key: string | undefined, { splitLine }: RecordRules): Lines {
  return input.filter((line) => splitLine(line).key === key);
}

/** Returns the shell pipeline that combines `partitions`, sorts them if needed, and runs the final pass. */
function formatPipeline(partitions: Partition[], programCommand: string, rules: RecordRules): string {
  const commands = partitions.map(
    ({ lines, isCombined }) => formatInputCommand(lines) + (isCombined ? ` | ${programCommand}` : ''),
  );
  const isSorted = partitions.length === 1 && !partitions[0]?.isCombined;
  const hasOneKey =
    listKeys(
      partitions.flatMap(({ lines }) => lines),
      rules,
    ).length === 1;
  const source = commands.length === 1 ? commands.join('') : `{ ${commands.join('; ')}; }`;
  return [source, ...(isSorted || hasOneKey ? [] : [SORT_COMMAND]), programCommand].join(' | ');
}
