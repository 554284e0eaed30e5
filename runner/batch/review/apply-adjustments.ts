import type { ReviewItem } from '../../engine/result.ts';
import { addPoints } from '../../engine/score.ts';
import type { LabOutline } from '../../reporters/html/page-data.ts';
import { groupPairs } from '../../utils/collections.ts';
import type { ClassView } from '../class-view.ts';
import type { Lateness } from '../course/lateness.ts';
import { ADJUSTMENTS_FILE } from '../output/file-names.ts';
import type { Adjustment, StudentSummary } from '../summary.ts';
import type { AdjustmentRow } from './adjustments-csv.ts';
import { endsReview, mergeRows } from './entry-values.ts';
import type { ReviewedUploads } from './reviewed-uploads.ts';

interface AdjustmentSources {
  rows: readonly AdjustmentRow[];
  classItems: ReadonlyMap<StudentSummary, ReviewItem[]>;
  lateness: ReadonlyMap<string, Lateness>;
  reviewedUploads: ReviewedUploads;
}

/** Returns the summaries of `view` with their final scores and review items, and the rows whose score has no effect. */
export function applyAdjustments(
  view: ClassView,
  { rows: classRows, classItems, lateness, reviewedUploads }: AdjustmentSources,
): { summaries: StudentSummary[]; unappliedRows: AdjustmentRow[] } {
  const rowsByStem = groupPairs(classRows.map((row) => [row.stem, row] as const));
  const unappliedRows: AdjustmentRow[] = [];

  const summaries = view.summaries.map((summary): StudentSummary => {
    const allRows = rowsByStem.get(summary.stem) ?? [];
    const rows = allRows.filter((row) => row.score === undefined || canApplyScore(row, summary, view));
    unappliedRows.push(...allRows.filter((row) => !rows.includes(row)));
    const { days, problem } = lateness.get(summary.stem) ?? {};
    const enteredDays = mergeRows(rows).lateDays;
    const lateDays = enteredDays ?? days;
    const items = [...summary.review, ...(classItems.get(summary) ?? [])];
    if (view.latePenaltyPercent && problem && enteredDays === undefined)
      items.push({
        reason: 'late',
        message: `${problem} To end the review, enter the days as late_days (0 for no penalty).`,
      });
    const findChange = (row: AdjustmentRow) => reviewedUploads.findChange(row, summary.uploadHash);
    const isEnded = rows.some((row) => endsReview(row) && findChange(row) !== 'upload');
    // A score that was entered for other points needs its own confirmation.
    const staleRows = rows.filter((row) => (isEnded ? findChange(row) === 'maximum' : findChange(row)));
    const staleItems = staleRows.map((row) => createStaleItem(row, findChange(row)));
    const rowsByStep = groupPairs(allRows.map((row) => [row.step, row] as const));
    return {
      ...summary,
      ...adjustScores(summary, rows, view, lateDays),
      lateDays,
      entries: [...rowsByStep].map(([step, stepRows]) => ({
        step,
        ...mergeRows(stepRows),
        ...(stepRows.some((row) => staleRows.includes(row)) && { isStale: true }),
      })),
      review: [...(isEnded ? [] : items), ...staleItems],
      resolvedReview: isEnded && items.length > 0 ? items : undefined,
    };
  });
  return { summaries, unappliedRows };
}

/** A result with an `error` has no step scores, so only its total can be set. */
function canApplyScore(
  { step }: AdjustmentRow,
  { outdated, status }: StudentSummary,
  outline: LabOutline,
): boolean {
  if (outdated) return false;
  return step === undefined || (status !== 'error' && outline.steps.some((graded) => graded.step === step));
}

function createStaleItem(
  { line, step, score, lateDays }: AdjustmentRow,
  change?: 'upload' | 'maximum',
): ReviewItem {
  const nextStep =
    change === 'upload'
      ? 'Examine the new upload, then save the entry again in grade review, edit or delete that row, or add a row with a comment.'
      : 'Save the score again in grade review, or edit or delete that row.';
  const values = [
    ...(score === undefined ? [] : [`score ${score}`]),
    ...(lateDays === undefined ? [] : [`late days ${lateDays}`]),
  ];
  const entry = `${step === undefined ? 'total' : `step ${step}`}: ${values.join(', ') || 'a comment'}`;
  const message = `The ${change} has changed since line ${line} of ${ADJUSTMENTS_FILE} (${entry}) was entered. ${nextStep}`;
  return { reason: 'stale-adjustment', message };
}

function adjustScores(
  summary: StudentSummary,
  rows: readonly AdjustmentRow[],
  { steps: outlineSteps, maxScore, latePenaltyPercent: percent = 0 }: ClassView,
  lateDays = 0,
): Partial<StudentSummary> {
  const findScore = (step?: number): number | undefined =>
    rows.find((row) => row.step === step && row.score !== undefined)?.score;
  const steps = summary.steps.map((result, index) => ({
    ...result,
    score: findScore(outlineSteps[index]?.step) ?? result.score,
  }));
  const stepScores = outlineSteps.flatMap(({ step }) => {
    const score = findScore(step);
    return score === undefined ? [] : { step, score };
  });
  const staffScore =
    findScore() ?? (stepScores.length > 0 ? addPoints(steps.map((step) => step.score)) : undefined);
  const comments = rows.flatMap(({ step, comment }) => (comment ? { step, comment } : []));
  const adjustment: Adjustment = { score: staffScore, maxScore, steps: stepScores, comments };

  const scoreBefore = staffScore ?? summary.score;
  const days = Math.ceil(lateDays);
  if (scoreBefore !== undefined && days * percent > 0) {
    const points = Math.min(scoreBefore, addPoints([(days * percent * maxScore) / 100]));
    adjustment.score = addPoints([scoreBefore, -points]);
    adjustment.latePenalty = { days, percent, points, staffScore };
  }
  if (adjustment.score === undefined && comments.length === 0) return {};
  return { score: adjustment.score ?? summary.score, steps, adjustment };
}
