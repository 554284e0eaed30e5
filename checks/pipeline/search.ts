import { cycle } from '../../runner/utils/collections.ts';
import { listMutatedCases } from './mutated-cases.ts';
import {
  ALL_SCHEDULES,
  BASELINE,
  HADOOP_DEFAULT,
  LINE_SPLITS,
  OTHER_SCHEDULES,
  type Schedule,
} from './schedule.ts';
import { hasStatefulMapper } from './stateful-mapper.ts';
import type { TestCase } from './test-case.ts';
import { isUnambiguous, type PipelineTester, type PipelineViolation } from './tester.ts';

/** Returns the first violation. All visible input precedes hidden input, because only it can be shown. */
export async function findViolation(tester: PipelineTester): Promise<PipelineViolation | undefined> {
  const { labCases, tools } = tester.spec;
  const generatedCases = labCases[0] ? await tools.generateCases(labCases[0]) : [];
  const mutationBase = labCases.find(({ isHidden }) => !isHidden) ?? labCases[0];
  for (const isHidden of [false, true]) {
    const selectCases = (cases: readonly TestCase[]): TestCase[] =>
      cases.filter((testCase) => testCase.isHidden === isHidden);
    const violation =
      (await findFirst(selectCases(labCases), (testCase) => testLabCase(tester, testCase))) ??
      (await testExtraCases(tester, selectCases(generatedCases))) ??
      (mutationBase?.isHidden === isHidden
        ? await testExtraCases(tester, await listMutatedCases(tester, mutationBase))
        : undefined);
    if (violation) return violation;
  }
  return undefined;
}

async function testLabCase(
  tester: PipelineTester,
  testCase: TestCase,
): Promise<PipelineViolation | undefined> {
  return (
    (await tester.test(testCase, BASELINE)) ??
    (await tester.testHardCoding(testCase)) ??
    (await findFirst(ALL_SCHEDULES.slice(1), (schedule) => tester.test(testCase, schedule))) ??
    ((await hasStatefulMapper(tester.student, testCase))
      ? testAndVerify(tester, testCase, LINE_SPLITS)
      : undefined)
  );
}

/** Like `tester.test`, for a case or a schedule on which the model solution has not been verified. */
async function testAndVerify(
  tester: PipelineTester,
  testCase: TestCase,
  schedule: Schedule,
): Promise<PipelineViolation | undefined> {
  const violation = await tester.test(testCase, schedule);
  if (!violation) return undefined;
  const { outcome } = violation;
  // The limits were set for the lab's own input.
  const exceedsLimit =
    outcome.kind === 'limit' || (outcome.kind === 'failed-task' && outcome.result.ending.kind === 'limit');
  if (testCase.isEnlarged && exceedsLimit) return undefined;
  return (await isUnambiguous(tester.spec, testCase, schedule)) ? violation : undefined;
}

/** Generated and mutated cases vary the data, so each has only two schedules. One orders values up, and one down. */
function listExtraSchedules(index: number): Schedule[] {
  const other = cycle([...OTHER_SCHEDULES.slice(0, -1), HADOOP_DEFAULT], index);
  return [other.valueOrder === 'descending' ? BASELINE : { ...BASELINE, valueOrder: 'descending' }, other];
}

function testExtraCases(
  tester: PipelineTester,
  cases: readonly TestCase[],
): Promise<PipelineViolation | undefined> {
  return findFirst(cases.entries(), ([index, testCase]) =>
    findFirst(listExtraSchedules(index), (schedule) => testAndVerify(tester, testCase, schedule)),
  );
}

/** Returns the first defined result of `find`, which is called sequentially. */
export async function findFirst<Item, Value>(
  items: Iterable<Item>,
  find: (item: Item) => Promise<Value | undefined>,
): Promise<Value | undefined> {
  for (const item of items) {
    const value = await find(item);
    if (value !== undefined) return value;
  }
  return undefined;
}
