import { type ClassRecord, createIncompleteRunError } from './class-record.ts';
import type { ClassView, LoadedClass } from './class-view.ts';
import { applyCheckPoints, changeOutline } from './course/check-points.ts';
import { type CourseSettings, describeCourseSettings } from './course/course-settings.ts';
import { createLatenessFinder, type Lateness } from './course/lateness.ts';
import { findFlags } from './flags.ts';
import { parseLmsGradebook } from './gradebook/lms-gradebook.ts';
import { buildViewNotes } from './notes.ts';
import { markOutdated } from './output/retained-results.ts';
import type { SavedResults } from './output/saved-results.ts';
import type { AdjustmentRow } from './review/adjustments-csv.ts';
import { applyAdjustments } from './review/apply-adjustments.ts';
import { findClassItems } from './review/class-items.ts';
import type { ReviewedUploads } from './review/reviewed-uploads.ts';
import { type StudentResult, summarizeStudent } from './summary.ts';

/** Reads every saved result once. */
export function loadClass(record: ClassRecord, settings: CourseSettings, saved: SavedResults): LoadedClass {
  const gradebook = record.sheet && parseLmsGradebook(record.sheet);
  const findLateness = createLatenessFinder(settings, record.students);
  const applyPoints = (result: StudentResult): StudentResult => applyCheckPoints(result, settings.points);
  const lateness = new Map<string, Lateness>();
  const damagedStems = [...record.damagedStems];

  const summaries = record.students.flatMap((recorded) => {
    const { stem, uploadIndex } = recorded;
    const savedResult = saved.load(stem);
    if (!savedResult) {
      damagedStems.push(stem);
      return [];
    }
    if (savedResult.fingerprint !== recorded.fingerprint)
      throw createIncompleteRunError(saved.directory.path);
    const result = applyPoints(savedResult);
    const late = findLateness(recorded);
    lateness.set(stem, late);
    const student = { ...recorded.student, late: late.isLate };
    const summary = summarizeStudent(result, { student, stem, uploadIndex });
    return recorded.isOutdated ? markOutdated(summary, result) : summary;
  });

  const indexes = new Map(summaries.map(({ stem }, index) => [stem, index]));
  const sharedCode = record.sharedCode
    .map(({ file, students }) => ({
      file,
      students: students.flatMap((index) => indexes.get(record.students[index]?.stem ?? '') ?? []),
    }))
    .filter(({ students }) => students.length > 1);
  const flags = findFlags(summaries, new Set(record.recordedJobIds));
  const ambiguousRows = gradebook?.findAmbiguousRows(summaries.map(({ student }) => student));
  const view: ClassView = {
    ...changeOutline(record.outline, settings.points),
    metadata: [...record.metadata, ...describeCourseSettings(settings)],
    courseSettings: describeCourseSettings(settings),
    summaries,
    flags,
    sharedCode,
    notes: record.notes,
    latePenaltyPercent: settings.latePenaltyPercent,
    savedResults: {
      reload: (stem) => applyPoints(saved.reload(stem)),
      loadFiles: (stem) => saved.loadFiles(stem),
    },
  };
  const classItems = findClassItems(summaries, flags, ambiguousRows, sharedCode);
  return { record, settings, view, gradebook, classItems, lateness, damagedStems };
}

/** Returns the view of `loaded` after adjustments and late penalties. */
export function buildClassView(
  loaded: LoadedClass,
  rows: readonly AdjustmentRow[],
  reviewedUploads: ReviewedUploads,
): ClassView {
  const { view, classItems, lateness } = loaded;
  const { summaries, unappliedRows } = applyAdjustments(view, {
    rows,
    classItems,
    lateness,
    reviewedUploads,
  });
  const removedEntries = reviewedUploads.listRemovedEntries();
  const notes = buildViewNotes(loaded, { summaries, rows, unappliedRows, removedEntries });
  return { ...view, summaries, notes: [...view.notes, ...notes] };
}
