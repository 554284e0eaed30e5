import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../utils/errors.ts';
import { type ClassRecord, openRecordFile, type RecordedStudent } from './class-record.ts';
import { changeOutline } from './course/check-points.ts';
import {
  changeCourseSettings,
  type CourseChanges,
  type CourseSettings,
  openSettingsFile,
} from './course/course-settings.ts';
import { assertComparableTimes } from './course/lateness.ts';
import {
  type LmsGradebook,
  openLmsGradebook,
  parseLmsGradebook,
  type SheetSource,
} from './gradebook/lms-gradebook.ts';
import { runWithAdjustmentsLock } from './output/directory-lock.ts';
import { GRADEBOOK_FILE, PAGE_FILE } from './output/file-names.ts';
import { OutputDirectory } from './output/output-directory.ts';
import { type AdjustmentRow, readAdjustments } from './review/adjustments-csv.ts';
import { createStudentFinder, listKnownStudents } from './review/known-students.ts';
import { ReviewedUploads } from './review/reviewed-uploads.ts';

/** The options of `grade class` that need no grading. */
export interface CourseOptions extends CourseChanges {
  /** The output directory. */
  output: string;
  gradebook?: string;
  assignment?: string;
  overwriteGrades?: boolean;
}

export interface PreparedCourse {
  /** From `--gradebook`, or from an earlier run. */
  sheet?: SheetSource;
  gradebook?: LmsGradebook;
  /** Saves the settings, and binds new rows of adjustments.csv. Requires the lock on the output directory. */
  save: () => Promise<{ settings: CourseSettings; rows: AdjustmentRow[] }>;
}

interface ClassInput extends Pick<ClassRecord, 'outline' | 'ungradedSteps'> {
  students: Pick<RecordedStudent, 'student' | 'stem' | 'submissionTime'>[];
}

/** Validates the course settings, the LMS gradebook and adjustments.csv. Writes nothing. */
export async function prepareCourse(options: CourseOptions, input: ClassInput): Promise<PreparedCourse> {
  const { output } = options;
  const previous = openRecordFile(output).read();
  const { sheet, gradebook } = selectGradebook(options, input, previous?.sheet);
  const settingsFile = openSettingsFile(output);
  const savedSettings = settingsFile.read() ?? {};
  const settings = changeCourseSettings(savedSettings, options, input.outline);
  assertComparableTimes(settings, [...input.students, ...(previous?.students ?? [])]);

  const directory = new OutputDirectory(output);
  const gradebookFiles = [GRADEBOOK_FILE, ...(gradebook ? [gradebook.file] : [])];
  for (const file of [PAGE_FILE, ...gradebookFiles.filter((name) => !directory.hasWritten(name))])
    directory.assertReplaceable(file);

  const outline = changeOutline(input.outline, settings.points);
  const rules = {
    outline,
    otherSteps: [...input.ungradedSteps, ...input.outline.steps.map(({ step }) => step)],
    findStudent: createStudentFinder(() =>
      listKnownStudents(directory, input.students, previous?.prunedStudents),
    ),
  };
  await readAdjustments(output, rules);

  const save: PreparedCourse['save'] = () =>
    runWithAdjustmentsLock(output, async () => {
      const rows = await readAdjustments(output, rules);
      // Staff entered a new row for the result that they saw, which grading may now replace.
      await new ReviewedUploads(output, rows, outline).bindNewRows((row) => row.savedUploadHash);
      if (JSON.stringify(settings) !== JSON.stringify(savedSettings)) await settingsFile.write(settings);
      return { settings, rows };
    });
  return { sheet, gradebook, save };
}

function selectGradebook(
  { output, gradebook: path, overwriteGrades, ...options }: CourseOptions,
  { students }: ClassInput,
  previous?: SheetSource,
): Pick<PreparedCourse, 'sheet' | 'gradebook'> {
  if (path === undefined) return { sheet: previous, gradebook: previous && parseLmsGradebook(previous) };
  const assignment = options.assignment ?? previous?.assignment;
  const gradebook = openLmsGradebook(
    path,
    assignment,
    students.map(({ student }) => student),
  );
  const copyPath = join(output, gradebook.file);
  if (existsSync(copyPath) && realpathSync(path) === realpathSync(copyPath)) {
    throw new UsageError(
      `--gradebook ${path} is the path of the filled-in copy. Expected the file exported from the LMS.`,
    );
  }
  return { sheet: { text: gradebook.text, assignment, overwriteGrades }, gradebook };
}
