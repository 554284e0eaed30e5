import type { CheckResult, Result } from '../../engine/result.ts';
import { addPoints, summarizeScores } from '../../engine/score.ts';
import type { LabOutline } from '../../reporters/html/page-data.ts';
import { UsageError } from '../../utils/errors.ts';

/** A course's points by `STEP.CHECK`. Null drops the check. */
export type CheckPoints = Record<string, number | null>;

/** Returns the key of the check `name`, which may omit the step if only one step has that check. */
export function resolveCheckKey(name: string, { steps }: LabOutline): string {
  const keys = steps.flatMap(({ step, checks }) => checks.map(({ id }) => `${step}.${id}`));
  const matches = keys.filter((key) => key === name || key.replace(/^\d+\./, '') === name);
  const [match] = matches;
  if (match !== undefined && matches.length === 1) return match;
  throw new UsageError(
    match === undefined
      ? `No graded check is named "${name}". Expected one of ${keys.join(', ')}.`
      : `Several steps have the check "${name}". Expected one of ${matches.join(', ')}.`,
  );
}

export function changeOutline(outline: LabOutline, points: CheckPoints = {}): LabOutline {
  const sumMaxScores = (parts: { maxScore: number }[]): number =>
    addPoints(parts.map((part) => part.maxScore));
  const steps = changeChecks(outline.steps, points, (check, maxScore) => ({ ...check, maxScore })).map(
    (step) => ({ ...step, maxScore: sumMaxScores(step.checks) }),
  );
  return { lab: outline.lab, maxScore: sumMaxScores(steps), steps };
}

/** Returns `result` without the dropped checks. A check with other points keeps the fraction that it earned. */
export function applyCheckPoints<Saved extends Result>(result: Saved, points: CheckPoints = {}): Saved {
  if (Object.keys(points).length === 0 || result.steps.length === 0) return result;
  const steps = changeChecks(result.steps, points, scaleCheck).map((step) => ({
    ...step,
    ...summarizeScores(step.checks),
  }));
  return { ...result, ...summarizeScores(steps), steps };
}

function scaleCheck(check: CheckResult, maxScore: number): CheckResult {
  if (check.status === 'pass') return { ...check, score: maxScore, maxScore };
  const fraction = check.maxScore > 0 ? check.score / check.maxScore : 0;
  // Rounds down, so that partial credit never becomes full marks.
  return { ...check, score: Math.floor(fraction * maxScore * 100 + 1e-9) / 100, maxScore };
}

/** Removes the dropped checks and the steps that have no other, and maps the checks that have other points. */
function changeChecks<Step extends LabOutline['steps'][number]>(
  steps: readonly Step[],
  points: CheckPoints,
  changeCheck: (check: Step['checks'][number], maxScore: number) => Step['checks'][number],
): Step[] {
  return steps.flatMap((step) => {
    const checks = step.checks.flatMap((check) => {
      const maxScore = points[`${step.step}.${check.id}`];
      if (maxScore === null) return [];
      return maxScore === undefined ? check : changeCheck(check, maxScore);
    });
    return checks.length > 0 ? { ...step, checks } : [];
  });
}
