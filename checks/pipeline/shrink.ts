import { groupPairs } from '../../runner/utils/collections.ts';
import type { Lines } from '../oracle/oracle.ts';
import { shrinkWithinBudget } from '../search/shrink.ts';
import { BASELINE, type Schedule } from './schedule.ts';
import { deriveCase, type TestCase } from './test-case.ts';
import { isUnambiguous, type PipelineTester, type PipelineViolation } from './tester.ts';

const BUDGET = { attempts: 60, seconds: 8 };
const MAX_VERIFIED_CANDIDATES = 4;
const SCHEDULE_FIELDS = ['combinerPasses', 'splitting', 'reducerCount', 'valueOrder'] as const;

/** Resets each field of the schedule to the baseline's, if the run then still fails in the same way. */
export async function shrinkSchedule(
  tester: PipelineTester,
  original: PipelineViolation,
): Promise<PipelineViolation> {
  let smallest = original;
  const trySchedule = async (schedule: Schedule): Promise<boolean> => {
    const violation = await tester.test(original.testCase, schedule, { isProbe: true });
    if (!violation || !isSameKind(violation, original)) return false;
    smallest = violation;
    return true;
  };
  for (const field of SCHEDULE_FIELDS) {
    if (smallest.schedule[field] !== BASELINE[field])
      await trySchedule({ ...smallest.schedule, [field]: BASELINE[field] });
  }
  const { splitting, reducerCount, valueOrder, combinerPasses } = smallest.schedule;
  // These cuts stay between the same lines when others are removed.
  if (splitting === 'many') await trySchedule({ ...smallest.schedule, splitting: 'lines' });
  if (reducerCount > 2) await trySchedule({ ...smallest.schedule, reducerCount: 2 });
  if (valueOrder === 'shuffled') await trySchedule({ ...smallest.schedule, valueOrder: 'descending' });
  if (combinerPasses > 1) await trySchedule({ ...smallest.schedule, combinerPasses: 1 });
  return smallest;
}

/**
 * Removes input lines while the run fails in the same way. A subset must pass the validator, have an unambiguous
 * expected output, and satisfy `isSameMistake`.
 */
export async function shrinkInput(
  tester: PipelineTester,
  original: PipelineViolation,
  isSameMistake: (testCase: TestCase) => Promise<boolean>,
): Promise<PipelineViolation> {
  const { testCase, schedule } = original;
  // The shrinker works on one list of lines, so each is represented by its file's index and its own.
  const input = testCase.files.flatMap(({ lines }, fileIndex) =>
    lines.map((_, index) => `${fileIndex} ${index}`),
  );
  const toCase = (positions: Lines): TestCase => {
    const indexesByFile = groupPairs(
      positions.map((position) => position.split(' ').map(Number) as [number, number]),
    );
    const files = testCase.files.map(({ name, lines }, fileIndex) => ({
      name,
      lines: (indexesByFile.get(fileIndex) ?? []).map((index) => lines[index] ?? ''),
    }));
    return deriveCase(
      testCase,
      files.filter(({ lines }) => lines.length > 0),
    );
  };
  const candidates: PipelineViolation[] = [];
  await shrinkWithinBudget(
    { input },
    { isValidInput: () => true, generateShrinks: () => [] },
    BUDGET,
    async (positions) => {
      const subset = toCase(positions);
      const violation = await tester.test(subset, schedule, { isProbe: true });
      if (!violation || !isSameKind(violation, original)) return undefined;
      if (!(await isSameMistake(subset)) || !(await tester.spec.tools.isLegalCase(subset))) return undefined;
      candidates.push(violation);
      return { input: positions };
    },
  );
  for (const candidate of candidates.toReversed().slice(0, MAX_VERIFIED_CANDIDATES))
    if (await isUnambiguous(tester.spec, candidate.testCase, schedule)) return candidate;
  return original;
}

function isSameKind(left: PipelineViolation, right: PipelineViolation): boolean {
  const getKind = ({ outcome, difference }: PipelineViolation): string =>
    JSON.stringify(
      outcome.kind === 'failed-task'
        ? [outcome.stageIndex, outcome.role, outcome.result.ending, outcome.request.input.length === 0]
        : [outcome.kind, difference?.missing.length === 0 && difference.extra.length === 0],
    );
  return getKind(left) === getKind(right);
}
