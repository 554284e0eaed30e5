import type { PageData, PageStudent, StudentDetail } from '../../page-data.ts';
import { appendToken } from '../data-source.ts';
import { type Child, createElement, createSpan, filterChildren } from '../dom.ts';
import { renderStudentFlags } from '../flags.ts';
import { createRouteLink, getFileRoute } from '../links.ts';
import { renderReviewItems } from '../review.ts';
import { renderAutomaticScore, renderResultTag, renderScoreCell } from '../scores.ts';
import { formatCount, formatScore } from '../statistics.ts';
import { renderCheck } from './check-view.ts';
import { listPartners } from './files-pane.ts';

export function renderHeading(data: PageData, student: PageStudent, { feedback }: StudentDetail): Child[] {
  const { name, id, late, lateDays, score } = student;
  return [
    createElement('h2', {}, createElement('bdi', {}, name)),
    createElement(
      'p',
      {},
      score !== undefined && createElement('strong', {}, formatScore(score, data.maxScore)),
      renderAutomaticScore(student),
      renderResultTag(data, student),
      late && createSpan('tag late', lateDays ? `${formatCount(lateDays, 'day')} late` : 'late'),
      id && createSpan('muted', `ID ${id}`),
      createElement(
        'a',
        { className: 'screen-only', href: appendToken(feedback), target: '_blank' },
        'Feedback file',
      ),
    ),
  ];
}

/** Renders the review items, flags and adjustments of a student, and then the steps. */
export function renderChecksPane(data: PageData, student: PageStudent, detail: StudentDetail): Child[] {
  const { review, resolvedReview = [] } = student;
  const comparisonLinks = detail.files.flatMap((file) =>
    listPartners(data, student, file)
      .slice(0, 1)
      .map(({ stem, name }) =>
        createElement(
          'p',
          {},
          createRouteLink(
            getFileRoute(file.name, { compare: stem }),
            '',
            `Compare ${file.name} with that of ${name}`,
          ),
        ),
      ),
  );
  return [
    renderNotice('review', 'Under review', [review.length > 0 && renderReviewItems(review)]),
    renderNotice('note', 'Review ended', [resolvedReview.length > 0 && renderReviewItems(resolvedReview)]),
    renderNotice('note', 'Flags', [...renderStudentFlags(data, student), ...comparisonLinks]),
    renderNotice(
      'note',
      'Adjustments',
      detail.adjustmentLines.map((line) => createElement('p', {}, line)),
    ),
    ...renderSteps(data, student, detail),
  ];
}

/** Renders nothing if `children` has no content. */
function renderNotice(className: string, title: string, children: Child[]): Child {
  return (
    filterChildren(children).length > 0 &&
    createElement(
      'section',
      { className: `notice ${className}`, ariaLabel: title },
      createElement('h3', {}, title),
      ...children,
    )
  );
}

function renderSteps(data: PageData, student: PageStudent, detail: StudentDetail): HTMLElement[] {
  const { error, outdated, checks, stepScores } = detail;
  if (outdated) {
    const text = `Scored ${formatScore(outdated.score, outdated.maxScore)} in an earlier run with other settings. The feedback file has the details.`;
    return [createElement('p', { className: 'empty' }, text)];
  }
  if (error !== undefined) return [createElement('p', { className: 'empty' }, `Could not grade: ${error}`)];
  return data.steps.map(({ step, title, maxScore, checks: outlines }, stepIndex) => {
    const details = checks[stepIndex] ?? [];
    const score = student.steps[stepIndex]?.score;
    return createElement(
      'details',
      { open: details.some((check) => check !== null) },
      createElement(
        'summary',
        {},
        createSpan('label', createSpan('step', String(step)), title),
        score !== undefined && renderAutomaticScore({ score, automaticScore: stepScores[stepIndex] }),
        score !== undefined && renderScoreCell(score, maxScore, formatScore(score, maxScore)),
      ),
      createElement(
        'ul',
        { className: 'checks' },
        ...outlines.map((outline, checkIndex) => renderCheck(outline, details[checkIndex])),
      ),
    );
  });
}
