import type { PageData } from '../page-data.ts';

export function formatNumber(value: number): string {
  return String(Math.round(value * 100) / 100);
}

/** Returns `count` and the English `noun`, such as "1 student" or "2 students". */
export function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatStudentCount(count: number): string {
  return formatCount(count, 'student');
}

/** Formats `part / total` as a percentage. Gives 0% or 100% only if that is exact. */
export function formatPercent(part: number, total: number): string {
  if (total === 0) return '–';
  const rounded = Math.round((part / total) * 100);
  return `${part === 0 || part === total ? rounded : Math.min(99, Math.max(1, rounded))}%`;
}

/** Returns the scores in ascending order. Errors and outdated results have none. */
export function getSortedScores(data: PageData): number[] {
  return data.students.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
}

export function formatScore(score: number, maxScore: number): string {
  return `${formatNumber(score)} / ${formatNumber(maxScore)}`;
}
