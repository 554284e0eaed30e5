import type { Language, Translations } from '../messages/language.ts';
import type { LabOutline, Note } from '../reporters/html/page-data.ts';
import { UsageError } from '../utils/errors.ts';
import type { SubmissionTime } from './course/submission-time.ts';
import type { SheetSource } from './gradebook/lms-gradebook.ts';
import { StateFile } from './output/state-file.ts';
import type { KnownStudent } from './review/known-students.ts';
import type { SharedCode } from './shared-code/find-shared-code.ts';
import type { Student } from './student.ts';

export interface RecordedStudent {
  student: Student;
  stem: string;
  uploadIndex: number;
  /** That of the saved result when the record was written. */
  fingerprint: string;
  uploadHash: string;
  isOutdated?: boolean;
  /** The names of the upload's files in the download, if the LMS identifies feedback by them. */
  downloadNames?: string[];
  submissionTime?: SubmissionTime;
}

/** What the outputs need besides the saved results, so that they can be written without the download and the lab. */
export interface ClassRecord {
  /** With the lab's points. */
  outline: LabOutline;
  /** The steps that the run did not select. */
  ungradedSteps: number[];
  metadata: string[];
  /** In the order of the gradebook. */
  students: RecordedStudent[];
  /** The students that `--prune` removed although adjustments.csv has rows for them. */
  prunedStudents: KnownStudent[];
  /** The credited jobs that come from the lab's recordings. */
  recordedJobIds: string[];
  sharedCode: SharedCode[];
  /** The notes on the download. */
  notes: Note[];
  damagedStems: string[];
  sheet?: SheetSource;
  /** The language of the results. Absent means English. */
  language?: Language;
  /** The lab's own catalog for `language`. */
  labTranslations?: Translations;
}

export function openRecordFile(outputDirectory: string): StateFile<ClassRecord> {
  return new StateFile(outputDirectory, 'class.json');
}

export function createIncompleteRunError(outputDirectory: string): UsageError {
  return new UsageError(
    `The last run of grade class into ${outputDirectory} has not finished. If it was interrupted, run it again with the download.`,
  );
}
