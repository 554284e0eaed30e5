import type { PageData, PageStudent } from '../page-data.ts';
import { type Child, createElement, createSpan } from './dom.ts';
import { createRouteLink, getStudentRoute } from './links.ts';
import { describeResult, renderAutomaticScore, renderResultTag, renderScoreCell } from './scores.ts';
import { formatNumber } from './statistics.ts';

export interface Column {
  /** The value of `sort` in the route. */
  key: string;
  label: string;
  title?: string;
  className: string;
  /** Absent for the name, which is the order of `PageData.students`. */
  getSortValue?: (student: PageStudent) => string | number;
  renderCell: (student: PageStudent) => Child[];
}

export function listTags({ late, review, isAdjusted }: PageStudent): string[] {
  return [late && 'late', review.length > 0 && 'review', isAdjusted && 'adjusted'].filter(
    (tag) => typeof tag === 'string',
  );
}

export function buildColumns(data: PageData): Column[] {
  return [
    {
      key: 'name',
      label: 'Student',
      className: 'name',
      renderCell: (student) => [
        createRouteLink(getStudentRoute(student), '', createElement('bdi', {}, student.name)),
        ...listTags(student).map((tag) => createSpan(`tag ${tag}`, tag)),
      ],
    },
    {
      key: 'id',
      label: 'ID',
      className: 'id muted',
      getSortValue: ({ id = '' }) => id,
      renderCell: ({ id }) => [id],
    },
    {
      key: 'score',
      label: 'Score',
      className: 'score',
      getSortValue: ({ score = -1 }) => score,
      renderCell: (student) => [
        student.score === undefined ? '–' : formatNumber(student.score),
        renderAutomaticScore(student, 'auto'),
      ],
    },
    {
      key: 'result',
      label: 'Result',
      className: 'status',
      getSortValue: (student) => describeResult(data, student).label,
      renderCell: (student) => [renderResultTag(data, student)],
    },
    ...data.steps.map(({ step, title, maxScore }, index): Column => ({
      key: `step-${step}`,
      label: String(step),
      title: `Step ${step}: ${title}`,
      className: 'points',
      getSortValue: ({ steps }) => steps[index]?.score ?? -1,
      renderCell: ({ steps }) => [steps[index] && renderScoreCell(steps[index].score, maxScore)],
    })),
    {
      key: 'mistakes',
      label: 'Mistakes',
      className: 'remarks muted',
      getSortValue: ({ mistakes }) => mistakes.length,
      renderCell: (student) => {
        const reason = findUngradedReason(student);
        const text = student.mistakes.join(', ');
        return [
          reason
            ? createSpan('reason', reason)
            : createElement('span', { className: 'ids', title: text }, text),
        ];
      },
    },
  ];
}

/** Returns why the student has no automatic score, or one that may understate the work. */
export function findUngradedReason({ error, isOutdated, review }: PageStudent): string | undefined {
  if (isOutdated) return 'Graded with other settings. Grade this download again.';
  return error ?? review.find(({ reason }) => reason === 'unreadable-upload')?.message;
}
