import type { CompareConfig, PipelineStepConfig } from '../../runner/config/lab.ts';
import type { PipelineStage } from '../../runner/config/pipeline-stages.ts';
import type { Lines } from '../oracle/oracle.ts';
import type { Schedule } from './schedule.ts';
import type { TestCase } from './test-case.ts';

/** `problem` completes "the model solution …". For a hidden case it has no text of the case. */
export type Expectation = { lines: Lines; problem?: undefined } | { lines?: undefined; problem: string };

/**
 * The only source of a step's expected output. A problem on a case from lab.yaml or the generator is the lab's
 * error. A derived case that has one is not used.
 */
export interface ExpectedOutputs {
  /** Returns the output under the baseline schedule. */
  getOutput: (testCase: TestCase) => Promise<Expectation>;
  /** Returns a problem if one of ALL_SCHEDULES, or `extraSchedule`, changes that output. */
  findScheduleProblem: (testCase: TestCase, extraSchedule?: Schedule) => Promise<string | undefined>;
}

/**
 * Returns the step's `compare` for a run of `stages` under `schedule`. Hadoop defines no order across reducers whose
 * number `labStages` leave open.
 */
export function getCompareRules(
  step: PipelineStepConfig,
  labStages: readonly PipelineStage[],
  schedule: Schedule,
  stages = labStages,
): CompareConfig {
  const labJob = findLastSortingJob(labStages);
  const hasOpenCount = labJob !== undefined && labJob.reducerCount === undefined;
  const reducerCount = findLastSortingJob(stages)?.reducerCount ?? schedule.reducerCount;
  return hasOpenCount && reducerCount > 1 ? { ...step.compare, order: 'any' } : { ...step.compare };
}

/** Returns the last job that has reducers and whose output reaches the result. */
function findLastSortingJob(stages: readonly PipelineStage[]): PipelineStage['job'] | undefined {
  return stages.findLast(
    ({ job, saveAs }, index) =>
      job.reducerCount !== 0 && (saveAs === undefined || index === stages.length - 1),
  )?.job;
}
