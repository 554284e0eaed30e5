import { ClassDirectory } from './class-directory.ts';
import { type ClassRecord, openRecordFile } from './class-record.ts';
import { addWorksheetTimes } from './course/worksheet-times.ts';
import { lockOutputDirectory } from './output/directory-lock.ts';
import { OutputDirectory } from './output/output-directory.ts';
import { SavedResults } from './output/saved-results.ts';
import { type CourseOptions, prepareCourse } from './prepare-course.ts';
import type { PublishedClass } from './publish-class.ts';
import { readClassRecord } from './read-class-record.ts';

/** Applies `options` and adjustments.csv to the saved results, and writes the outputs again. Grades nothing. */
export async function updateClass(options: CourseOptions): Promise<PublishedClass> {
  const { output } = options;
  const readRecord = (): ClassRecord => readClassRecord(new SavedResults(new OutputDirectory(output)));
  // Rejects a directory without a class before the lock creates files in it.
  readRecord();
  const releaseLock = await lockOutputDirectory(output);
  try {
    const record = readRecord();
    const course = await prepareCourse(options, record);
    await course.save();
    const students = addWorksheetTimes(record.students, record.students, course.gradebook);
    await openRecordFile(output).write({ ...record, students, sheet: course.sheet });
    return await new ClassDirectory(output).publishWithLock();
  } finally {
    await releaseLock();
  }
}
