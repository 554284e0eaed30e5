import { addLabTranslations, setLanguage } from '../messages/language.ts';
import { openRecordFile } from './class-record.ts';
import type { ClassView, LoadedClass } from './class-view.ts';
import { openSettingsFile } from './course/course-settings.ts';
import { buildClassView, loadClass } from './load-class.ts';
import { lockOutputDirectory, runWithAdjustmentsLock } from './output/directory-lock.ts';
import { OutputDirectory } from './output/output-directory.ts';
import { SavedResults } from './output/saved-results.ts';
import { type PublishedClass, publishClass } from './publish-class.ts';
import { readClassRecord } from './read-class-record.ts';
import { type AdjustmentRules, readAdjustments } from './review/adjustments-csv.ts';
import { createStudentFinder } from './review/known-students.ts';
import { ReviewedUploads } from './review/reviewed-uploads.ts';
import { type Entry, saveEntry } from './review/save-entry.ts';

interface CachedClass {
  /** Changes when the record or the course settings are written. */
  version: string;
  loaded: LoadedClass;
  rules: AdjustmentRules;
  savedResults: SavedResults;
}

/** A graded class in its output directory. Needs neither the download nor the lab, and runs no program. */
export class ClassDirectory {
  private cache?: CachedClass;
  private activePublication: Promise<unknown> = Promise.resolve();
  private queuedPublication?: Promise<PublishedClass>;

  constructor(readonly path: string) {}

  /** Returns the class with the current content of adjustments.csv. */
  async getView(): Promise<ClassView> {
    const { loaded, rules } = this.load();
    const uploadHashes = new Map(loaded.view.summaries.map(({ stem, uploadHash }) => [stem, uploadHash]));
    return runWithAdjustmentsLock(this.path, async () => {
      const rows = await readAdjustments(this.path, rules);
      const reviewedUploads = new ReviewedUploads(this.path, rows, loaded.view);
      await reviewedUploads.bindNewRows(({ stem }) => uploadHashes.get(stem));
      return buildClassView(loaded, rows, reviewedUploads);
    });
  }

  /** Saves `entry` to adjustments.csv durably, and returns the new view. `publish` updates the other files. */
  async saveEntry(entry: Entry): Promise<ClassView> {
    const { loaded, rules } = this.load();
    await runWithAdjustmentsLock(this.path, () => saveEntry(this.path, entry, loaded.view, rules));
    return this.getView();
  }

  /** Writes all outputs again. Calls that arrive during one publication share the next one. */
  publish(): Promise<PublishedClass> {
    this.queuedPublication ??= this.activePublication.then(async () => {
      this.queuedPublication = undefined;
      this.load();
      const releaseLock = await lockOutputDirectory(this.path);
      return this.publishWithLock().finally(releaseLock);
    });
    this.activePublication = this.queuedPublication.catch(() => undefined);
    return this.queuedPublication;
  }

  /** Like `publish`, for a caller that has locked the directory. */
  async publishWithLock(): Promise<PublishedClass> {
    const recordFile = openRecordFile(this.path);
    // The record of version 0.1.0 is derived from files that are about to be replaced.
    if (!recordFile.getVersion()) await recordFile.write(this.load().loaded.record);
    const view = await this.getView();
    const { loaded, savedResults } = this.load();
    // Another process may have published since the manifest was read.
    savedResults.directory.refresh();
    return publishClass(view, loaded, savedResults);
  }

  private load(): CachedClass {
    const settingsFile = openSettingsFile(this.path);
    const version = `${openRecordFile(this.path).getVersion()} ${settingsFile.getVersion()}`;
    if (this.cache?.version === version) return this.cache;
    const savedResults = new SavedResults(new OutputDirectory(this.path));
    const record = readClassRecord(savedResults);
    // The text around the saved results must be in their language, whatever the locale of this process.
    setLanguage(record.language ?? 'en');
    addLabTranslations(record.labTranslations ?? {});
    const loaded = loadClass(record, settingsFile.read() ?? {}, savedResults);
    const rules = {
      outline: loaded.view,
      otherSteps: [...record.ungradedSteps, ...record.outline.steps.map(({ step }) => step)],
      findStudent: createStudentFinder(() => [...record.students, ...record.prunedStudents]),
    };
    return (this.cache = { version, loaded, rules, savedResults });
  }
}
