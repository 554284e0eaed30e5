import type { DownloadItem } from '../downloads/download-item.ts';
import type { Upload } from '../downloads/upload.ts';
import type { FeedbackEntry } from '../feedback/create-zip.ts';
import type { Sheet, SheetRow } from '../gradebook/sheet.ts';
import type { Row } from '../gradebook/table.ts';
import type { Student } from '../student.ts';

/** Everything that is specific to one LMS. adapters.ts lists the implementations. */
export interface LmsAdapter {
  /** The value of `Student.lms` and `Sheet.lms`, in lowercase letters. Results store it, so it never changes. */
  id: string;
  /** The name of a download on the class page. */
  downloadLabel: string;
  /** Groups the top-level `items` of a download that follow this LMS's naming scheme into uploads. */
  matchLayout: (items: readonly DownloadItem[], context: LayoutContext) => LayoutMatch | Promise<LayoutMatch>;
  /** Parses a gradebook export. Returns undefined if `table` is not from this LMS, and throws if it is invalid. */
  parseSheet?: (table: readonly Row[], assignment?: string) => Sheet | undefined;
  /** Replaces the lookup by id if both the download and `sheet` are from this LMS. */
  createRowFinder?: (sheet: Sheet, students: readonly Student[]) => (student: Student) => SheetRow[];
  /** Whether the institution assigns `Student.id`, so that it can match a row of another LMS's gradebook. */
  hasInstitutionIds?: boolean;
  feedbackUpload?: FeedbackUpload;
}

/** The zip in which an LMS takes feedback files. */
export interface FeedbackUpload {
  /** The name of the LMS's command. */
  command: string;
  /** If set, the zip needs this LMS's gradebook, and the text tells staff why. */
  missingGradebookReason?: string;
  /** Returns a student's entry, or the reason why there can be none. */
  createEntry: (source: FeedbackSource) => FeedbackEntry | string | Promise<FeedbackEntry | string>;
}

interface FeedbackSource {
  student: Student;
  downloadNames: readonly string[];
  /** The student's rows, if the gradebook is from this LMS. */
  rows?: readonly SheetRow[];
  feedback: Buffer;
}

export interface LayoutContext {
  /** The lab's file names, after `normalizeName`. */
  labFileNames: ReadonlySet<string>;
  /** Whether `item` is a lab file or an evidence directory, which distinguishes a submission from a class. */
  isSubmissionContent: (item: DownloadItem) => boolean;
  /** Whether an earlier adapter has matched uploads in the same directory. */
  hasOtherUploads?: boolean;
}

export interface LayoutMatch {
  uploads: Upload[];
  unmatchedItems: readonly DownloadItem[];
  /** The names of files that a later upload with the same name replaced. */
  superseded?: string[];
}
