import type { StudentIds } from '../engine/due-logs.ts';
import type { Plan } from '../engine/plan.ts';
import type { Result, ReviewItem, Status } from '../engine/result.ts';
import { addPoints } from '../engine/score.ts';
import { listUnreadableUploadItems } from '../engine/unreadable-upload.ts';
import type { LabOutline } from '../reporters/html/page-data.ts';
import type { StudentFile } from './output/student-files.ts';
import type { EntryValues } from './review/entry-values.ts';
import type { Student } from './student.ts';

/** The combined effect of a student's rows in adjustments.csv and of the late penalty. */
export interface Adjustment {
  /** The final total. Absent if there is only a comment. */
  score?: number;
  maxScore: number;
  steps: { step: number; score: number }[];
  comments: { step?: number; comment: string }[];
  /** `points` were subtracted from `staffScore`, or from the automatic score if staff set none. */
  latePenalty?: { days: number; percent: number; points: number; staffScore?: number };
}

/** The content of `results/*.json`: the document of `--format json`, with the fields that a class run adds. */
export interface StudentResult extends Result {
  student: Omit<Student, 'key'>;
  /** The jobs in the submission's history. */
  jobIds: string[];
  /** By credited job id: the number of jobs in the history with the same name. */
  runCounts?: Record<string, number>;
  /** With per-student logs, the ids that the roster or the download gave this student. */
  studentIds?: StudentIds;
  /** A hash of every input of the result. */
  fingerprint: string;
  /** Hashes of the parts of `fingerprint` that are the same for the whole run. Absent in version 0.1.0. */
  gradedWith?: { settings: string; environment: string };
  /** A hash of the upload's content alone. Absent in version 0.1.0. */
  uploadHash?: string;
  /** The files that were copied to the output directory. Absent in version 0.1.0. */
  files?: Omit<StudentFile, 'text'>[];
  /** The items that were moved out of `review` because a row of adjustments.csv ended the review. */
  resolvedReview?: ReviewItem[];
  /** The changes from adjustments.csv. `score` and `steps` always keep the automatic scores. */
  adjustment?: Adjustment;
}

/** The part of a student's result that stays in memory during a class run. */
export interface StudentSummary extends Pick<
  StudentResult,
  'fingerprint' | 'runCounts' | 'resolvedReview' | 'adjustment'
> {
  student: Student;
  /** The name of the student's result and feedback files, without the extension. */
  stem: string;
  /** Identifies the upload, so it is equal for the members of a group. */
  uploadIndex: number;
  status: Status;
  uploadHash: string;
  /** The id whose logs were expected, if each student has their own. */
  datasetId?: string;
  /** Absent if the result is outdated, or has the status `error` and no adjusted total. */
  score?: number;
  steps: { status: Status; score: number }[];
  /** The total and the step scores before adjustments and the late penalty. */
  automaticScore?: number;
  automaticSteps: number[];
  /** From `late_days` or the due time. Absent if unknown. */
  lateDays?: number;
  /** The student's rows in adjustments.csv, combined by step. `isStale` marks a `stale-adjustment`. */
  entries?: (EntryValues & { step?: number; isStale?: boolean })[];
  mistakes: string[];
  creditedJobs: string[];
  /** Version 0.1.0 did not record which jobs were credited, so `creditedJobs` has all jobs of the history. */
  hasOnlyJobIds: boolean;
  /** The student is under review unless this is empty. */
  review: ReviewItem[];
  /** The error message, if the status is `error`. */
  error?: string;
  /** Replaces `score` and `steps` in a result that an earlier run graded with other settings. */
  outdated?: { score: number; maxScore: number; stepScores: ReadonlyMap<number, number> };
}

/** The reasons that depend on more than one upload. Every run derives them again, and ignores the saved ones. */
const CLASS_REASONS = new Set([
  'shared-job',
  'recorded-job',
  'duplicate-id',
  'ambiguous-match',
  'stale-adjustment',
  'shared-code',
  'late',
]);

export function buildLabOutline(plan: Plan): LabOutline {
  const sumMaxScores = (parts: { maxScore: number }[]): number =>
    addPoints(parts.map(({ maxScore }) => maxScore));
  const steps = plan.steps.map(({ step, title, checks: planned }) => {
    const checks = planned.map((check) => ({ id: check.id, title: check.title, maxScore: check.points }));
    return { step, title, maxScore: sumMaxScores(checks), checks };
  });
  return { lab: plan.lab.config.title, maxScore: sumMaxScores(steps), steps };
}

export function summarizeStudent(
  result: StudentResult,
  identity: Pick<StudentSummary, 'student' | 'stem' | 'uploadIndex'>,
): StudentSummary {
  const { status, logs, resolvedReview = [], review = listUnreadableUploadItems(result) } = result;
  const hasOnlyJobIds = !result.creditedJobs && status !== 'error';
  const common = {
    ...identity,
    status,
    fingerprint: result.fingerprint,
    uploadHash: result.uploadHash ?? result.fingerprint,
    datasetId: logs?.source === 'student' ? logs.id : undefined,
    creditedJobs: hasOnlyJobIds ? result.jobIds : (result.creditedJobs ?? []),
    hasOnlyJobIds,
    runCounts: result.runCounts,
    review: [...review, ...resolvedReview].filter(({ reason }) => !CLASS_REASONS.has(reason)),
  };
  const checks = result.steps.flatMap((step) => step.checks);
  if (status === 'error') {
    const error = result.error ?? checks.find((check) => check.status === 'error')?.message;
    return { ...common, steps: [], automaticSteps: [], mistakes: [], error };
  }
  return {
    ...common,
    score: result.score,
    automaticScore: result.score,
    automaticSteps: result.steps.map(({ score }) => score),
    steps: result.steps.map(({ status, score }) => ({ status, score })),
    mistakes: [...new Set(checks.flatMap((check) => check.mistake ?? []))],
  };
}

/** Returns the distinct reasons for which a student is under review. */
export function listReviewReasons({ review }: Pick<StudentSummary, 'review'>): string[] {
  return [...new Set(review.map(({ reason }) => reason))];
}
