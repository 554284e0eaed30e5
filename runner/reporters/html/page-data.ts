import type { CheckResult, ReviewItem, Status } from '../../engine/result.ts';

/** The steps and checks that the class was graded on. */
export interface LabOutline {
  lab: string;
  maxScore: number;
  steps: { step: number; title: string; maxScore: number; checks: CheckOutline[] }[];
}

export type CheckOutline = Pick<CheckResult, 'id' | 'title' | 'maxScore'>;

/** Credited jobs that several submissions share, or that come from the lab's recordings. Each id is unique to one run. */
export interface Flag {
  /** Indexes into `PageData.students`. */
  students: number[];
  jobIds: string[];
  /** Whether the ids come from the lab's recordings. */
  recorded: boolean;
}

/** A titled list for the instructor, about the download or the gradebook. */
export interface Note {
  title: string;
  items: string[];
}

/** The input of the page's script. Any string in it may come from a student. */
export interface PageData extends LabOutline {
  /** Short phrases that describe the run: source, steps, logs and seed. */
  metadata: string[];
  students: PageStudent[];
  /** By mistake id. `step` is the first step in which the mistake occurs. */
  mistakes: Record<string, { summary: string; hint: string; step: number }>;
  flags: Flag[];
  /** Scripts that `students`, which are indexes as in a flag, have in common. */
  sharedCode: { file: string; students: number[] }[];
  notes: Note[];
  /** Whether `grade review` serves the page. */
  isEditable: boolean;
}

export interface PageStudent {
  /** The name of the student's result file, without the extension. Identifies the student in URLs. */
  stem: string;
  name: string;
  id?: string;
  late: boolean;
  lateDays?: number;
  /** Graded by an earlier run with other settings, so it has no `score`. */
  isOutdated?: boolean;
  status: Status;
  /** Includes adjustments and the late penalty. */
  score?: number;
  automaticScore?: number;
  /** Why the grader could not finish. */
  error?: string;
  steps: { status: Status; score: number }[];
  mistakes: string[];
  review: ReviewItem[];
  resolvedReview?: ReviewItem[];
  isAdjusted?: boolean;
}

/** The fields of a row of adjustments.csv. An absent field is an empty cell. */
export interface EntryValues {
  score?: number;
  lateDays?: number;
  comment?: string;
}

/** The body of `POST /entry`. `previous` and `uploadHash` are what the form showed when the user began to type. */
export interface EntryRequest {
  stem: string;
  uploadHash: string;
  step?: number;
  values: EntryValues;
  previous: EntryValues;
}

/** The number of consecutive students whose details index.html compresses together. */
export const DETAIL_CHUNK_SIZE = 16;

/** The part of a student's data that is decoded or fetched only when the student's dialog opens. */
export interface StudentDetail extends ResultDetail {
  /** The relative URL of the feedback file. */
  feedback: string;
  uploadHash: string;
  /** The adjustments, as the feedback file states them. */
  adjustmentLines: string[];
  /** The student's rows in adjustments.csv, by step. Empty unless the page is editable. */
  entries: (EntryValues & { step?: number; isStale?: boolean })[];
}

export interface SourceFile {
  name: string;
  text: string;
  isTruncated?: boolean;
}

export interface ResultDetail {
  files: SourceFile[];
  /** The automatic score of each step in the outline. */
  stepScores: number[];
  error?: string;
  /** Replaces `checks` in a result that was graded with other settings than the outline's. */
  outdated?: { score: number; maxScore: number };
  /** Indexed by step and check, as in the outline. Null for a pass without advice. */
  checks: (CheckDetail | null)[][];
}

export type CheckDetail = Omit<CheckResult, 'id' | 'title' | 'maxScore' | 'mistakeSummary'> & {
  /** The line of a stored file on which the program crashed. */
  crashLocation?: { file: string; line: number; error: string };
};
