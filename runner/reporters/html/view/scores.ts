import type { PageData, PageStudent } from '../page-data.ts';
import { type Child, createSpan } from './dom.ts';
import { formatNumber } from './statistics.ts';

/** Describes a student's result in a few words. A score below the maximum is not called a failure. */
export function describeResult(data: PageData, student: PageStudent): { label: string; className: string } {
  const { score, automaticScore, isOutdated, review } = student;
  if (isOutdated) return { label: 'Outdated', className: 'error' };
  if (score === undefined) return { label: 'Not graded', className: 'error' };
  if (review.some(({ reason }) => reason === 'unreadable-upload'))
    return { label: 'Unreadable', className: 'error' };
  if (automaticScore === undefined) return { label: 'Manual score', className: 'note' };
  if (score >= data.maxScore) return { label: 'Full marks', className: 'pass' };
  return { label: `${formatNumber(data.maxScore - score)} lost`, className: 'note' };
}

export function renderResultTag(data: PageData, student: PageStudent): HTMLElement {
  const { label, className } = describeResult(data, student);
  return createSpan(`tag ${className}`, label);
}

/** Renders the automatic score, if an adjustment or a late penalty has replaced it. */
export function renderAutomaticScore(
  { score, automaticScore }: Pick<PageStudent, 'score' | 'automaticScore'>,
  label = 'automatic',
): Child {
  if (automaticScore === undefined || automaticScore === score) return undefined;
  return createSpan('automatic', `${label} ${formatNumber(automaticScore)}`);
}

/** Renders `text` in the color for `score`: full marks, partial credit or none. */
export function renderScoreCell(score: number, maxScore: number, text = formatNumber(score)): HTMLElement {
  return createSpan(`cell ${score >= maxScore ? 'pass' : score > 0 ? 'partial' : 'fail'}`, text);
}
