import { ARCHIVE_EXTENSION } from '../../files/archives.ts';
import type { SubmissionTime } from '../course/submission-time.ts';
import type { Student } from '../student.ts';
import type { DownloadItem } from './download-item.ts';

/** One submission and its students: several for a group. */
export interface Upload {
  students: Student[];
  /** Files with their original names, and directories whose contents belong to the submission. */
  items: DownloadItem[];
  /** Set if the LMS lists the submission but the download omits it. Grading then reports an `error`. */
  missingReason?: string;
  submissionTime?: SubmissionTime;
}

export function canBeSubmission(item: DownloadItem): boolean {
  return item.kind === 'directory' ? !item.name.startsWith('.') : ARCHIVE_EXTENSION.test(item.name);
}

/**
 * Creates the upload for a directory or archive named after its student. File stems hash `key`, so its format is
 * fixed.
 */
export function createNamedUpload(item: DownloadItem): Upload {
  const name = (item.kind === 'directory' ? item.name : item.name.replace(ARCHIVE_EXTENSION, '')).normalize();
  return { students: [{ key: `plain ${item.kind} ${item.name}`, name, late: false }], items: [item] };
}
