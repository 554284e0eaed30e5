import type { PageData } from '../page-data.ts';
import { createBar, createCard, createElement, createSpan } from './dom.ts';
import { BIN_COUNT, formatBinStart, resolveFilter } from './filters.ts';
import { updateRoute } from './route.ts';
import { formatPercent, formatStudentCount } from './statistics.ts';

export function renderDistribution(data: PageData): HTMLElement {
  const bins = Array.from({ length: BIN_COUNT + 1 }, (_, bin) => {
    const filter = `score:${bin}`;
    const { label, predicate } = resolveFilter(data, filter);
    return { filter, label, count: data.students.filter(predicate).length };
  });
  const maxCount = Math.max(1, ...bins.map(({ count }) => count));
  const columns = bins.map(({ filter, label, count }, bin) => {
    const column = createBar(count / maxCount);
    column.append(createSpan('count', count > 0 && String(count)));
    const title = `${label}: ${formatStudentCount(count)}`;
    const properties = {
      title,
      ariaLabel: title,
      disabled: count === 0,
      onclick: () => updateRoute({ filter, search: undefined }),
    };
    return createElement(
      'button',
      properties,
      createSpan('plot', column),
      createSpan('muted', formatBinStart(data, bin), bin < BIN_COUNT && '+'),
    );
  });
  const histogram = createElement('div', { className: 'histogram' }, ...columns);
  return createCard('scores', 'Score distribution', 'Choose a column to list its students.', histogram);
}

export function renderPassRates(data: PageData): HTMLElement {
  const gradedCount = data.students.filter(({ steps }) => steps.length > 0).length;
  const rows = data.steps.map(({ step, title }, index) => {
    const passedCount = data.students.filter(({ steps }) => steps[index]?.status === 'pass').length;
    const onclick = (): void => updateRoute({ filter: `step:${step}`, search: undefined });
    return createElement(
      'button',
      { className: 'rate', title: `${passedCount} of ${formatStudentCount(gradedCount)} passed`, onclick },
      createSpan('label', createSpan('step', String(step)), title),
      createBar(passedCount / Math.max(1, gradedCount)),
      createSpan('count', formatPercent(passedCount, gradedCount)),
    );
  });
  return createCard('steps', 'Pass rate per step', 'Choose a step to list who did not pass it.', ...rows);
}
