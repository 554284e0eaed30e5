import { getScoringConfig } from '../config/lab.ts';
import type { Dataset } from '../dataset/dataset.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Submission } from '../submission/submission.ts';
import { createMemo } from '../utils/memoize.ts';
import { DEFAULT_RUNS, type SharedMemo } from './check.ts';
import { applyPartialCredit } from './partial-credit.ts';
import type { Plan, PlannedStep } from './plan.ts';
import { trackRenamedFiles } from './renamed-files.ts';
import type { Result, ReviewItem, StepResult } from './result.ts';
import { runStep, type ScoringRules } from './run-step.ts';
import { summarizeScores } from './score.ts';
import { createStudentPrograms } from './student-programs.ts';
import { listUnreadableUploadItems } from './unreadable-upload.ts';

export interface GradingRequest {
  plan: Plan;
  submission: Submission;
  dataset: Dataset;
  /** Called only if a check runs a program. */
  openSandbox: () => Promise<Sandbox>;
  computeShared: SharedMemo;
  seed: number;
  isMutant?: boolean;
}

/** Runs the steps of `plan` concurrently. An exception in a check becomes part of the result. */
export async function gradeSubmission({
  plan,
  submission,
  dataset,
  openSandbox,
  computeShared,
  seed,
  isMutant,
}: GradingRequest): Promise<Result> {
  const { lab, notChecked, stepsNotAsked } = plan;
  const programs = createStudentPrograms(submission, openSandbox, lab);
  const reviewItems = new Map<string, ReviewItem>();
  const creditedJobs = new Set<string>();
  const scoringRules: ScoringRules = new Map();
  const sharedContext = {
    lab,
    search: { seed, runs: DEFAULT_RUNS },
    dataset,
    once: createMemo(),
    openSandboxSession: programs.openSandboxSession,
    computeShared,
    isMutant,
    requestReview: (item: ReviewItem) => void reviewItems.set(`${item.reason} ${item.message}`, item),
    creditJob: (jobId: string) => void creditedJobs.add(jobId),
  };

  async function gradeStep(step: PlannedStep): Promise<StepResult> {
    const { readers, listAdvice } = trackRenamedFiles({ submission, program: programs.getProgram });
    const context = { ...sharedContext, ...readers };
    const result = await runStep<typeof context>(step, context, scoringRules);
    result.checks[0]?.advice.push(...(await listAdvice()));
    return result;
  }

  let steps = await Promise.all(plan.steps.map(gradeStep));
  if (getScoringConfig(lab).partialCredit) steps = await applyPartialCredit(plan, steps, scoringRules);
  const summary = summarizeScores(steps);
  const unreadableUploads = summary.status === 'pass' ? [] : submission.listUnreadableUploads();
  listUnreadableUploadItems({ ...summary, steps, unreadableUploads }).forEach(sharedContext.requestReview);
  return {
    schemaVersion: 1,
    lab: lab.config.title,
    submission: submission.label,
    ...summary,
    seed,
    ...(lab.config.storedOutputs !== undefined && { provisional: true }),
    ...(unreadableUploads.length > 0 && { unreadableUploads }),
    // Sorted, because concurrent checks add entries in no fixed order.
    review: [...reviewItems.keys()].sort().flatMap((key) => reviewItems.get(key) ?? []),
    creditedJobs: [...creditedJobs].sort(),
    isolation: await programs.close(),
    logs: lab.config.data && dataset.origin,
    steps,
    notChecked,
    stepsNotAsked,
  };
}
