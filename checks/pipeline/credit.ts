import { getScoringConfig } from '../../runner/config/lab.ts';
import type { Credit } from '../../runner/messages/failure.ts';
import { sum } from '../../runner/utils/collections.ts';
import { pipelineMessages } from '../messages/pipeline.ts';
import { isSlow } from './explain.ts';
import { BASELINE, HADOOP_DEFAULT, OTHER_SCHEDULES, type Schedule } from './schedule.ts';
import type { TestCase } from './test-case.ts';
import type { PipelineTester, PipelineViolation } from './tester.ts';

/** A failed step loses at least this part of the weight for schedules, even if it failed on generated input only. */
const FAILED_RUN_FACTOR = 0.8;
/** Keeps a run with the right rows in the wrong order below a right run. */
const MAX_ROW_CREDIT = 0.95;
/** After this many runs that exceed a time limit, the others count as wrong. */
const MAX_SLOW_RUNS = 2;

/**
 * Measures a failed pipeline on the lab's inputs. `realInput` is for an ordinary run, in which right rows count with
 * the weight `nearMiss`. `generatedInput` is for the other schedules. A hard-coded answer earns nothing.
 */
export async function measureCredit(
  tester: PipelineTester,
  failure: PipelineViolation,
): Promise<Credit | undefined> {
  const { labCases, context } = tester.spec;
  const weights = getScoringConfig(context.lab);
  let slowRunCount = 0;
  /** Returns 1 for a right run. */
  const measureRun = async (testCase: TestCase, schedule: Schedule): Promise<number> => {
    if (slowRunCount >= MAX_SLOW_RUNS) return 0;
    const violation = await tester.test(testCase, schedule, { isProbe: isSlow(failure) || slowRunCount > 0 });
    if (violation && isSlow(violation)) slowRunCount++;
    return violation ? Math.min(weights.nearMiss, MAX_ROW_CREDIT) * getRightRowFraction(violation) : 1;
  };

  const ordinaryScores: number[] = [];
  let passedRunCount = 0;
  for (const testCase of labCases) {
    const baselineScore = await measureRun(testCase, BASELINE);
    const score =
      baselineScore === 1 ? 1 : Math.max(baselineScore, await measureRun(testCase, HADOOP_DEFAULT));
    if (baselineScore > 0 && (await tester.testHardCoding(testCase))) return undefined;
    ordinaryScores.push(score);
    if (score < 1) continue;
    for (const schedule of OTHER_SCHEDULES)
      passedRunCount += Number((await measureRun(testCase, schedule)) === 1);
  }
  const runCount = labCases.length * OTHER_SCHEDULES.length;
  const passedInputCount = ordinaryScores.filter((score) => score === 1).length;
  return {
    fraction:
      (weights.realInput * sum(ordinaryScores)) / labCases.length +
      (weights.generatedInput * FAILED_RUN_FACTOR * passedRunCount) / runCount,
    reason: [
      pipelineMessages.credit({ passedInputCount, inputCount: labCases.length, passedRunCount, runCount }),
      sum(ordinaryScores) > passedInputCount ? pipelineMessages.creditForRows() : undefined,
    ],
  };
}

function getRightRowFraction({ expected, difference }: PipelineViolation): number {
  if (!difference) return 0;
  const rightCount = expected.length - difference.missing.length;
  return rightCount / Math.max(expected.length, rightCount + difference.extra.length);
}
