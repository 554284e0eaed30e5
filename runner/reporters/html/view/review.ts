import type { ReviewItem } from '../../../engine/result.ts';
import type { PageData, PageStudent } from '../page-data.ts';
import { createCard, createElement } from './dom.ts';
import { resolveFilter } from './filters.ts';
import { createIncrementalList } from './incremental-list.ts';
import { createStudentChip } from './links.ts';

const BATCH_SIZE = 30;

/** Creates the list of the students under review. It is hidden if there are none. */
export function createReviewCard(isEditable: boolean): {
  element: HTMLElement;
  update: (data: PageData) => void;
} {
  const list = createElement('ul', { className: 'review-list' });
  const { showMoreButton, setItems } = createIncrementalList(list, BATCH_SIZE, (student: PageStudent) =>
    createElement('li', {}, createStudentChip(student, 'review'), renderReviewItems(student.review)),
  );
  const nextStep = isEditable
    ? 'Open a student, or press R, and save a score or a comment to end the review.'
    : 'To end a review, run grade review on this directory, and save a score or a comment.';
  const element = createCard(
    'review',
    'Under review',
    `The LMS copy leaves these cells unchanged. ${nextStep}`,
    createElement('div', { className: 'scroll' }, list, showMoreButton),
  );
  return {
    element,
    update(data) {
      const students = data.students.filter(resolveFilter(data, 'review').predicate);
      element.hidden = students.length === 0;
      setItems(students, { keepLength: true });
    },
  };
}

export function renderReviewItems(items: readonly ReviewItem[]): HTMLElement {
  const paragraphs = items.map(({ reason, message }) =>
    createElement('p', {}, createElement('code', {}, reason), ' ', message),
  );
  return createElement('div', {}, ...paragraphs);
}
