import type { DataSource } from '../dataset/dataset.ts';
import type { Counterexample, StderrExcerpt } from '../messages/failure.ts';
import type { Isolation } from '../sandbox/sandbox.ts';
import { getErrorMessage } from '../utils/errors.ts';

/** `skip`: a check in `needs` failed. `error`: the grader, the lab or the machine malfunctioned. */
export type CheckStatus = 'pass' | 'fail' | 'skip' | 'error';
export type Status = Exclude<CheckStatus, 'skip'>;

export interface CheckResult {
  id: string;
  title: string;
  status: CheckStatus;
  score: number;
  maxScore: number;
  /** One sentence that explains why a failed check has points. */
  scoreReason?: string;
  /** The check that was charged for the mistake that caused this failure. */
  chargedTo?: { step: number; id: string };
  /** The reason for the status. On a pass, the title. */
  message: string;
  mistake?: string;
  /** The summary of `mistake`, identical for every student. */
  mistakeSummary?: string;
  hint?: string;
  /** Set if a value differs and there is no counterexample. */
  expected?: string;
  actual?: string;
  counterexample?: Counterexample<string>;
  stderr?: StderrExcerpt<string>;
  advice: string[];
}

export interface StepResult {
  step: number;
  title: string;
  status: Status;
  score: number;
  maxScore: number;
  checks: CheckResult[];
}

/** A check that `--code-only` excluded. It affects no status and no score. */
export interface NotChecked {
  step: number;
  id: string;
  title: string;
}

/** Something that staff should examine before they publish the grade. Never shown to the student. */
export interface ReviewItem {
  /** A stable id, such as `script-mismatch`. */
  reason: string;
  /** What was found, and the next step. */
  message: string;
}

export interface Result {
  schemaVersion: 1;
  lab: string;
  submission: string;
  status: Status;
  score: number;
  maxScore: number;
  seed: number;
  /** Set in a student kit, whose pipeline steps have no hidden or generated input. The score is then not a grade. */
  provisional?: true;
  /** The error that prevented grading. If set, `steps` is empty. */
  error?: string;
  /** One sentence for each archive that grading needed and could not read. The score may then understate the work. */
  unreadableUploads?: string[];
  /** Absent from results of release 0.1.0, as is `creditedJobs`. */
  review?: ReviewItem[];
  /** The ids of the jobs that the steps were graded on. */
  creditedJobs?: string[];
  isolation?: Isolation;
  logs?: DataSource;
  steps: StepResult[];
  notChecked: NotChecked[];
  /** The numbers of the steps that `--step` did not select. */
  stepsNotAsked: number[];
}

/** Returns the result of a submission whose grading could not start because of `error`. */
export function createErrorResult(
  { lab = '', submission, seed }: { lab?: string; submission: string; seed: number },
  error: unknown,
): Result {
  return {
    schemaVersion: 1,
    lab,
    submission,
    status: 'error',
    score: 0,
    maxScore: 0,
    seed,
    error: getErrorMessage(error),
    steps: [],
    notChecked: [],
    stepsNotAsked: [],
  };
}
