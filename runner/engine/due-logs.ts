// The course seed and the student's id decide which logs are due. A manifest only says which logs were used.
import type { Dataset } from '../dataset/dataset.ts';
import {
  assertMatchesManifest,
  listChangedLogs,
  MANIFEST_FILE,
  parseManifest,
  readDirectoryManifest,
} from '../dataset/logs-manifest.ts';
import { logsMessages } from '../messages/logs.ts';
import { formatText } from '../messages/message.ts';
import type { Submission } from '../submission/submission.ts';
import type { Result, ReviewItem } from './result.ts';

/** The normalized ids of the students who made one submission. */
export interface StudentIds {
  /** Several for a group, which may use the logs of any member. */
  ids: readonly string[];
  /** Values that may not be student ids, such as a directory name. One applies only if the manifest has it too. */
  unconfirmedIds?: readonly string[];
}

interface StudentGrading {
  openDataset: (studentId: string) => Dataset;
  gradeOnDataset: (dataset: Dataset) => Promise<Result>;
}

/**
 * Grades `submission` on the logs of the id that its manifest selects from `ids`. If it selects none, returns the
 * best result of all `ids`. Throws if there is no id.
 */
export async function gradeOnStudentLogs(
  submission: Submission,
  { ids, unconfirmedIds = [] }: StudentIds,
  { openDataset, gradeOnDataset }: StudentGrading,
): Promise<Result> {
  const content = await submission.readMetadataFile(MANIFEST_FILE);
  const manifest = content && parseManifest(content);
  const usedId = [...ids, ...unconfirmedIds].find((id) => id === manifest?.student);
  let best: { result: Result; dataset: Dataset } | undefined;
  for (const id of usedId === undefined ? ids : [usedId]) {
    const dataset = openDataset(id);
    const result = await gradeOnDataset(dataset);
    if (!best || result.score > best.result.score || result.status === 'error') best = { result, dataset };
    if (result.status !== 'fail') break;
  }
  if (!best) {
    throw new Error(formatText(logsMessages.noStudentId()));
  }

  const { result, dataset } = best;
  // A pass proves that the jobs read the due logs, whatever the manifest says.
  if (!manifest || result.status === 'pass') return result;
  if (usedId !== undefined && listChangedLogs(manifest, await dataset.hashFiles()).length === 0)
    return result;
  const item = usedId === undefined ? createOtherIdItem(manifest.student, ids) : createOtherSeedItem(usedId);
  return { ...result, review: [...(result.review ?? []), item] };
}

function createOtherIdItem(usedId: string, dueIds: readonly string[]): ReviewItem {
  return {
    reason: 'other-student-id',
    message: `The submission's manifest is for the id "${usedId}", but the logs of "${dueIds.join('" or "')}" were due. If the assigned id is wrong, correct it with --roster or --student and grade again. Otherwise ask the student whose logs they used.`,
  };
}

function createOtherSeedItem(id: string): ReviewItem {
  return {
    reason: 'other-course-seed',
    message: `The submission's manifest has the due id "${id}", but other logs than this course seed gives. Check --course-seed and the lab's data section. If both are right, ask the student whether the work is from another term.`,
  };
}

/** For grading without a course seed. Throws unless `dataset` is the logs of `studentId`, according to its manifest. */
export function assertLogsBelongTo(studentId: string, { origin }: Dataset): void {
  if (origin.source === 'folder' && readDirectoryManifest(origin.path)?.student === studentId) return;
  throw new Error("--student requires --course-seed: the student's logs are derived from both.");
}

/** For grading without a course seed. Throws if `submission` has a manifest of other logs than `dataset`. */
export async function assertSubmissionUsed(
  submission: Submission,
  { origin, hashFiles }: Dataset,
): Promise<void> {
  const content = await submission.readMetadataFile(MANIFEST_FILE);
  if (!content) return;
  const manifest = parseManifest(content);
  if (manifest && listChangedLogs(manifest, await hashFiles()).length === 0) return;
  if (origin.source === 'folder') await assertMatchesManifest(origin.path, hashFiles);
  throw new Error(formatText(logsMessages.needsCourseSeed({ manifest: MANIFEST_FILE })));
}
