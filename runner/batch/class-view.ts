import type { ReviewItem } from '../engine/result.ts';
import type { Flag, LabOutline, Note } from '../reporters/html/page-data.ts';
import type { ClassRecord } from './class-record.ts';
import type { CourseSettings } from './course/course-settings.ts';
import type { Lateness } from './course/lateness.ts';
import type { LmsGradebook } from './gradebook/lms-gradebook.ts';
import type { StudentFile } from './output/student-files.ts';
import type { SharedCode } from './shared-code/find-shared-code.ts';
import type { StudentResult, StudentSummary } from './summary.ts';

/** A class with its final scores. The outline has the course's points. */
export interface ClassView extends LabOutline {
  metadata: string[];
  /** The phrases of `metadata` that describe the course settings. */
  courseSettings: string[];
  summaries: StudentSummary[];
  flags: Flag[];
  sharedCode: SharedCode[];
  notes: Note[];
  latePenaltyPercent?: number;
  savedResults: {
    /** Returns the result with the course's points. */
    reload: (stem: string) => StudentResult;
    loadFiles: (stem: string) => StudentFile[];
  };
}

/** A class before adjustments.csv is applied. */
export interface LoadedClass {
  record: ClassRecord;
  settings: CourseSettings;
  view: ClassView;
  gradebook?: LmsGradebook;
  classItems: Map<StudentSummary, ReviewItem[]>;
  /** By file stem. */
  lateness: Map<string, Lateness>;
  /** The students whose result is missing or was edited. */
  damagedStems: string[];
}
