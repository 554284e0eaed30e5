import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Note } from '../reporters/html/page-data.ts';
import { renderPage } from './class-page.ts';
import type { ClassView, LoadedClass } from './class-view.ts';
import { type FeedbackZip, writeFeedbackZips } from './feedback/feedback-zips.ts';
import { formatFeedback, formatFeedbackSummary } from './feedback/format-feedback.ts';
import { listEditedGradebooks, moveEditedGradebook } from './gradebook/edited-gradebooks.ts';
import { formatGradebookCsv } from './gradebook/gradebook-csv.ts';
import type { FilledCopy } from './gradebook/lms-gradebook.ts';
import { WrittenGrades } from './gradebook/written-grades.ts';
import { buildPublicationNotes } from './notes.ts';
import { getFeedbackPath, GRADEBOOK_FILE, LMS_COPY_PATTERN, PAGE_FILE } from './output/file-names.ts';
import type { SavedResults } from './output/saved-results.ts';

export interface PublishedClass {
  view: ClassView;
  copy?: FilledCopy;
  zips: FeedbackZip[];
  /** The part of `view.notes` that is about the written files. */
  publicationNotes: Note[];
}

/** Writes the gradebooks, the feedback and the page of `view`. Requires the lock on the output directory. */
export async function publishClass(
  view: ClassView,
  { record, gradebook, damagedStems }: LoadedClass,
  savedResults: SavedResults,
): Promise<PublishedClass> {
  const { directory } = savedResults;
  const { summaries, maxScore } = view;
  const gradebookFiles = [GRADEBOOK_FILE, ...(gradebook ? [gradebook.file] : [])];
  for (const file of gradebookFiles) moveEditedGradebook(directory, file);
  directory.beginRun([PAGE_FILE, ...gradebookFiles]);
  await directory.write(GRADEBOOK_FILE, formatGradebookCsv(view, summaries, view.flags));

  const writtenGrades = new WrittenGrades(directory.path, savedResults);
  const copy = gradebook?.fill(summaries, {
    maxScore,
    writtenGrades,
    overwriteGrades: record.sheet?.overwriteGrades,
    getComment: (summary, lmsGrade) => formatFeedbackSummary(summary, view, lmsGrade),
  });
  await writtenGrades.save();
  if (copy) await directory.write(copy.file, copy.text);

  const editedFeedback: string[] = [];
  for (const summary of summaries) {
    const file = getFeedbackPath(summary.stem);
    await savedResults.finalize(summary);
    if (directory.isUserFile(file)) editedFeedback.push(file);
    else await directory.write(file, formatFeedback(summary, view.savedResults.reload(summary.stem)));
    await yieldToEventLoop();
  }
  const zips = await writeFeedbackZips(directory, summaries, record, gradebook);

  // Without a recorded sheet, an LMS copy is from version 0.1.0.
  const staleCopies = gradebook
    ? []
    : directory.listWrittenPaths().filter((file) => LMS_COPY_PATTERN.test(file));
  const editedGradebooks = await listEditedGradebooks(directory.path, summaries);
  const publicationNotes = buildPublicationNotes({
    editedFeedback,
    editedGradebooks,
    staleCopies,
    copy,
    zips,
  });
  const notes = [...view.notes, ...publicationNotes];
  await directory.writePage(renderPage({ ...view, notes }));
  await directory.finishRun(
    new Set([
      PAGE_FILE,
      ...gradebookFiles,
      ...staleCopies,
      ...zips.flatMap(({ file, entryCount }) => (entryCount > 0 ? file : [])),
      ...savedResults.listPaths([...summaries.map(({ stem }) => stem), ...damagedStems]),
    ]),
  );
  return { view: { ...view, notes }, copy, zips, publicationNotes };
}
