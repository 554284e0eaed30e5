import { groupPairs, sum } from '../../../utils/collections.ts';
import type { PageData } from '../page-data.ts';
import { createBar, createCard, createDisclosure, createElement, createSpan } from './dom.ts';
import { createRouteLink, createStudentChips } from './links.ts';
import { getRoute, updateRoute } from './route.ts';
import { formatNumber, formatPercent, getSortedScores } from './statistics.ts';

export function renderOverview(data: PageData): HTMLElement {
  const scores = getSortedScores(data);
  const getScore = (index: number): number => scores[index] ?? NaN;
  const middle = (scores.length - 1) / 2;
  const median = (getScore(Math.floor(middle)) + getScore(Math.ceil(middle))) / 2;
  const mean = sum(scores) / scores.length;
  const passed = data.students.filter(({ status, isOutdated }) => status === 'pass' && !isOutdated).length;
  const late = data.students.filter((student) => student.late).length;
  const outdatedCount = data.students.filter(({ isOutdated }) => isOutdated).length;
  const outOf = `of ${formatNumber(data.maxScore)}`;

  return createElement(
    'header',
    { className: 'overview' },
    createElement('p', { className: 'eyebrow' }, 'Class results'),
    createElement('h1', {}, data.lab),
    createElement('p', { className: 'muted' }, data.metadata.join(' · ')),
    createElement(
      'dl',
      { className: 'statistics' },
      renderStatistic('Students', data.students.length, late > 0 ? `${late} late` : ''),
      renderStatistic('Median', median, outOf),
      renderStatistic('Mean', Math.round(mean * 10) / 10, outOf),
      renderStatistic('Passed all', passed, formatPercent(passed, scores.length)),
      renderStatistic(
        'Under review',
        data.students.filter(({ review }) => review.length > 0).length,
        '',
        'review',
      ),
      renderStatistic(
        'Not graded',
        data.students.length - scores.length,
        outdatedCount > 0 ? `${outdatedCount} outdated` : '',
        'not-graded',
      ),
    ),
  );
}

/** With `filter`, the label links to the students that `value` counts. */
function renderStatistic(label: string, value: number, suffix = '', filter?: string): HTMLElement {
  const children = Number.isNaN(value) ? ['–'] : [formatNumber(value), ' ', createSpan('muted', suffix)];
  const term = filter && value > 0 ? createRouteLink({ filter, search: undefined }, '', label) : label;
  return createElement('div', {}, createElement('dt', {}, term), createElement('dd', {}, ...children));
}

const MAX_EXPANDED_ROWS = 6;

export function renderCommonMistakes(data: PageData): HTMLElement {
  const pairs = data.students.flatMap((student) => student.mistakes.map((id) => [id, student] as const));
  const getStep = (id: string): number => data.mistakes[id]?.step ?? 0;
  const ranked = [...groupPairs(pairs)].sort(
    ([a, aStudents], [b, bStudents]) => bStudents.length - aStudents.length || getStep(a) - getStep(b),
  );
  const maxCount = ranked[0]?.[1].length ?? 1;

  const rows = ranked.map(([id, students]) => {
    const { summary = id, hint } = data.mistakes[id] ?? {};
    const row = createDisclosure(
      [
        createSpan('label', createSpan('step', String(getStep(id))), summary),
        createBar(students.length / maxCount),
        createSpan('count', String(students.length)),
      ],
      () => [
        createElement('p', {}, createElement('code', {}, id), ' ', hint),
        createStudentChips(students, `mistake:${id}`),
      ],
    );
    row.dataset.mistake = id;
    row.firstElementChild?.addEventListener('click', (event) => {
      event.preventDefault();
      updateRoute({ mistake: row.open ? undefined : id });
    });
    return row;
  });
  const collapsedRows = rows.slice(MAX_EXPANDED_ROWS);
  return createCard(
    'mistakes',
    'Most common mistakes',
    'What to teach again, and in which step. Open one to see who made it.',
    ...rows.slice(0, MAX_EXPANDED_ROWS),
    collapsedRows.length > 0 &&
      createElement(
        'details',
        { className: 'more' },
        createElement('summary', {}, `${collapsedRows.length} more`),
        ...collapsedRows,
      ),
    rows.length === 0 && createElement('p', { className: 'empty' }, 'The grader recognized no mistake.'),
  );
}

/** Expands the mistake that the route names, and collapses the others. */
export function syncExpandedMistake(): void {
  for (const row of document.querySelectorAll<HTMLDetailsElement>('details[data-mistake]')) {
    const isSelected = row.dataset.mistake === getRoute().mistake;
    if (isSelected === row.open) continue;
    row.open = isSelected;
    if (!isSelected) continue;
    row.closest('.more')?.setAttribute('open', '');
    row.scrollIntoView({ block: 'nearest' });
  }
}
