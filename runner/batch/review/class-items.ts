import type { ReviewItem } from '../../engine/result.ts';
import type { Flag } from '../../reporters/html/page-data.ts';
import { groupPairs } from '../../utils/collections.ts';
import type { SheetRow } from '../gradebook/sheet.ts';
import type { SharedCode } from '../shared-code/find-shared-code.ts';
import { describeStudent, type Student } from '../student.ts';
import type { StudentSummary } from '../summary.ts';

type Entry = readonly [StudentSummary, ReviewItem];

const MAX_LISTED_VALUES = 3;

/** Returns the review items that depend on other students or on the LMS gradebook. */
export function findClassItems(
  summaries: readonly StudentSummary[],
  flags: readonly Flag[],
  ambiguousRows: ReadonlyMap<Student, SheetRow[]> = new Map(),
  sharedCode: readonly SharedCode[] = [],
): Map<StudentSummary, ReviewItem[]> {
  return groupPairs([
    ...flags.flatMap((flag) => listJobItems(flag, summaries)),
    ...sharedCode.flatMap((group) => listSharedCodeItems(group, summaries)),
    ...listDuplicateIdItems(summaries),
    ...summaries.flatMap((summary): Entry[] => {
      const rows = ambiguousRows.get(summary.student);
      if (!rows) return [];
      const message = `The submission cannot be matched to a gradebook row for certain. Candidates: ${formatList(rows.map(describeStudent))}. Rename the submission to the student's login or remove its duplicate, or enter the grade in the LMS by hand.`;
      return [[summary, { reason: 'ambiguous-match', message }]];
    }),
  ]);
}

function listJobItems({ students, jobIds, recorded }: Flag, summaries: readonly StudentSummary[]): Entry[] {
  const members = students.flatMap((index) => summaries[index] ?? []);
  const jobs = formatList(jobIds);
  if (recorded) {
    const message = `Graded on jobs from the lab's own recordings: ${jobs}. Ask the student to run the jobs again.`;
    return members.map((summary) => [summary, { reason: 'recorded-job', message }]);
  }
  const nextStep = members.some(({ hasOnlyJobIds }) => hasOnlyJobIds)
    ? 'A result of version 0.1.0 counts every job in its history, so grade its download again first.'
    : 'Ask these students which of them ran the jobs.';
  return members.map((summary) => {
    const message = `Graded on the same jobs as ${formatOthers(summary, members)}: ${jobs}. ${nextStep}`;
    return [summary, { reason: 'shared-job', message }];
  });
}

function listSharedCodeItems({ file, students }: SharedCode, summaries: readonly StudentSummary[]): Entry[] {
  const members = students.flatMap((index) => summaries[index] ?? []);
  return members.map((summary) => {
    const message = `${file} is identical, but for names and comments, to that of ${formatOthers(summary, members)}, and is unusual in this class. Compare the scripts, and ask the students how they wrote them.`;
    return [summary, { reason: 'shared-code', message }];
  });
}

function listDuplicateIdItems(summaries: readonly StudentSummary[]): Entry[] {
  const membersById = groupPairs(
    summaries.flatMap((summary) =>
      summary.datasetId && !summary.outdated ? [[summary.datasetId, summary] as const] : [],
    ),
  );
  return [...membersById].flatMap(([id, members]) => {
    if (new Set(members.map(({ uploadIndex }) => uploadIndex)).size < 2) return [];
    return members.map((summary): Entry => {
      const message = `The id "${id}" is also assigned to ${formatOthers(summary, members)}, so they were graded on the same logs. Correct the ids with --roster, and grade again.`;
      return [summary, { reason: 'duplicate-id', message }];
    });
  });
}

/** Lists the `members` who are not in the group of `summary`. */
function formatOthers(summary: StudentSummary, members: readonly StudentSummary[]): string {
  const others = members.filter(({ uploadIndex }) => uploadIndex !== summary.uploadIndex);
  return formatList(others.map(({ student }) => describeStudent(student)));
}

function formatList(values: readonly string[]): string {
  const omittedCount = values.length - MAX_LISTED_VALUES;
  return (
    values.slice(0, MAX_LISTED_VALUES).join(', ') + (omittedCount > 0 ? ` and ${omittedCount} more` : '')
  );
}
