import { join } from 'node:path';
import type { Note } from '../reporters/html/page-data.ts';
import { formatStudentCount } from '../reporters/html/view/statistics.ts';
import { groupPairs, sum } from '../utils/collections.ts';
import { escapeControlCharacters, truncateText } from '../utils/text/escape.ts';
import type { GradedClass } from './grade-class.ts';
import { ADJUSTMENTS_FILE, FEEDBACK_DIRECTORY, GRADEBOOK_FILE, PAGE_FILE } from './output/file-names.ts';
import type { PublishedClass } from './publish-class.ts';
import { describeStudent } from './student.ts';

/** The limit per note. The class page lists every item. */
const MAX_LISTED_ITEMS = 30;

/** Returns the text that `grade class` prints at the end. `output` is the output directory. */
export function formatClassSummary(
  {
    view,
    copy,
    zips,
    reusedCount = 0,
    retainedCount = 0,
    pruned = [],
  }: PublishedClass & Partial<GradedClass>,
  output: string,
): string {
  const { summaries, notes, courseSettings } = view;
  const countStudents = (category: string): number =>
    summaries.filter(({ status, outdated }) => (outdated ? 'outdated' : status) === category).length;
  const scores = summaries.flatMap(({ score }) => score ?? []);
  const reviewCount = summaries.filter(({ review }) => review.length > 0).length;
  const errors = groupPairs(
    summaries.flatMap(({ student, error }) =>
      error === undefined ? [] : [[error, describeStudent(student)] as const],
    ),
  );
  const lists: Note[] = [
    ...[...errors].map(([error, items]) => ({ title: `Not graded: ${truncateText(error, 400)}`, items })),
    {
      title: `Under review (to end a review, run "grade review ${output}", or add a row to ${join(output, ADJUSTMENTS_FILE)})`,
      items: summaries.flatMap(({ student, review }) =>
        review.map(
          ({ reason, message }) => `${describeStudent(student)}: ${reason}: ${truncateText(message, 400)}`,
        ),
      ),
    },
    { title: 'Removed by --prune', items: pruned.map(({ student }) => describeStudent(student)) },
    ...notes,
  ];
  const outdatedSuffix = countStudents('outdated') > 0 ? `, ${countStudents('outdated')} outdated` : '';
  const lines = [
    `${formatStudentCount(summaries.length)}: ${countStudents('pass')} passed every check, ${countStudents('fail')} lost points, ${countStudents('error')} could not be graded${outdatedSuffix}.`,
    ...(scores.length > 0
      ? [`Mean score: ${Number((sum(scores) / scores.length).toFixed(1))}/${view.maxScore}.`]
      : []),
    ...(courseSettings.length > 0 ? [`${courseSettings.join('. ')}.`] : []),
    ...(reviewCount > 0 ? [`Under review: ${reviewCount}.`] : []),
    ...(reusedCount > 0
      ? [
          `Graded now: ${summaries.length - reusedCount - retainedCount}. Unchanged since the last run: ${reusedCount}.`,
        ]
      : []),
    ...(retainedCount > 0 ? [`Kept from an earlier download: ${retainedCount} (--prune removes them).`] : []),
    ...lists.filter(({ items }) => items.length > 0).flatMap(formatNote),
    '',
    `Page:       ${join(output, PAGE_FILE)}`,
    `Gradebook:  ${join(output, GRADEBOOK_FILE)}`,
    ...(copy
      ? [`To import:  ${join(output, copy.file)} (${copy.filledCount} filled in under "${copy.column}")`]
      : []),
    `Feedback:   ${join(output, FEEDBACK_DIRECTORY)}`,
    ...zips
      .filter(({ entryCount }) => entryCount > 0)
      .map(
        ({ file, entryCount, command }) =>
          `To upload:  ${join(output, file)} (${formatStudentCount(entryCount)}, with "${command}")`,
      ),
  ];
  return `${lines.map(escapeControlCharacters).join('\n')}\n`;
}

function formatNote({ title, items }: Note): string[] {
  const overflowLines =
    items.length > MAX_LISTED_ITEMS
      ? [`and ${items.length - MAX_LISTED_ITEMS} more, listed on the page`]
      : [];
  return ['', title, ...[...items.slice(0, MAX_LISTED_ITEMS), ...overflowLines].map((item) => `  ${item}`)];
}
