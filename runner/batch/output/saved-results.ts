import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { StudentResult, StudentSummary } from '../summary.ts';
import {
  getFeedbackPath,
  getResultPath,
  getStudentFilePath,
  LMS_COPY_PATTERN,
  RESULTS_DIRECTORY,
  STUDENT_FILES_DIRECTORY,
} from './file-names.ts';
import type { OutputDirectory } from './output-directory.ts';
import type { StudentFile } from './student-files.ts';

/** Reads and writes each student's result, and the copies of the student's files. */
export class SavedResults {
  constructor(readonly directory: OutputDirectory) {}

  /** The file stems of all saved results, including those of earlier runs. */
  listStems(): string[] {
    return this.directory
      .listWrittenPaths()
      .filter((file) => dirname(file) === RESULTS_DIRECTORY && existsSync(join(this.directory.path, file)))
      .map((file) => basename(file, '.json'))
      .sort();
  }

  /** The paths of all files that belong to the students with `stems`. */
  listPaths(stems: readonly string[]): string[] {
    const directories = new Set(stems.map((stem) => `${STUDENT_FILES_DIRECTORY}/${stem}`));
    const copies = this.directory.listWrittenPaths().filter((file) => directories.has(dirname(file)));
    return [...stems.map(getResultPath), ...stems.map(getFeedbackPath), ...copies];
  }

  /** Whether an earlier run wrote these results to a copy of an LMS gradebook. */
  hasLmsCopy(): boolean {
    return this.directory.listWrittenPaths().some((file) => LMS_COPY_PATTERN.test(file));
  }

  load(stem: string): StudentResult | undefined {
    const text = this.directory.read(getResultPath(stem));
    return text === undefined ? undefined : (JSON.parse(text) as StudentResult);
  }

  /** Like `load`, for a result that this run has already loaded or saved. */
  reload(stem: string): StudentResult {
    const result = this.load(stem);
    if (!result)
      throw new Error(`${getResultPath(stem)} was modified during the run. Run the command again.`);
    return result;
  }

  /** Omits a copy that was edited or removed. */
  loadFiles(stem: string): StudentFile[] {
    return (this.load(stem)?.files ?? []).flatMap(({ name, isTruncated }) => {
      const text = this.directory.read(getStudentFilePath(stem, name));
      return text === undefined ? [] : { name, text, isTruncated };
    });
  }

  /** Saves a new result with the `files` that it was graded on. Leaves a copy that staff edited unchanged. */
  async save(stem: string, result: StudentResult, files: readonly StudentFile[] = []): Promise<void> {
    const names = new Set(files.map(({ name }) => name));
    for (const { name } of this.load(stem)?.files ?? [])
      if (!names.has(name)) this.directory.remove(getStudentFilePath(stem, name));
    for (const { name, text } of files) {
      const path = getStudentFilePath(stem, name);
      if (!this.directory.isUserFile(path)) await this.directory.write(path, text);
    }
    await this.write(stem, {
      ...result,
      files: files.map(({ name, isTruncated }) => ({ name, isTruncated })),
    });
  }

  /** Updates the review items and the adjustment in a student's result. */
  finalize({ stem, review, resolvedReview, adjustment }: StudentSummary): Promise<void> {
    return this.write(stem, { ...this.reload(stem), review, resolvedReview, adjustment });
  }

  private write(stem: string, result: StudentResult): Promise<void> {
    return this.directory.write(getResultPath(stem), `${JSON.stringify(result, null, 2)}\n`);
  }
}
