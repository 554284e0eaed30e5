import type { Note } from '../reporters/html/page-data.ts';
import { escapeControlCharacters } from '../utils/text/escape.ts';
import type { LoadedClass } from './class-view.ts';
import type { Download } from './downloads/read-download.ts';
import type { FeedbackZip } from './feedback/feedback-zips.ts';
import type { FilledCopy } from './gradebook/lms-gradebook.ts';
import { ADJUSTMENTS_FILE, getResultPath } from './output/file-names.ts';
import type { RetainedResults } from './output/retained-results.ts';
import type { AdjustmentRow } from './review/adjustments-csv.ts';
import { describeStudent } from './student.ts';
import type { StudentSummary } from './summary.ts';

/** A title and its items. A note without items is omitted. */
type NoteSource = [string, (readonly string[])?];

const listNames = (owners: readonly Pick<AdjustmentRow, 'student'>[]): string[] =>
  owners.map(({ student }) => describeStudent(student));
const listRows = (rows: readonly AdjustmentRow[]): string[] =>
  rows.map(({ line, student }) => `Line ${line}: ${describeStudent(student)}`);

export function buildDownloadNotes(download: Download, retained: RetainedResults): Note[] {
  return createNotes([
    ['Files that belong to nobody', download.unmatchedFiles],
    ['Uploads replaced by a later one of the same name', download.superseded],
    ['Kept, but graded by another version of the grader or of Python', listNames(retained.otherEnvironment)],
  ]);
}

interface AdjustedClass {
  summaries: readonly StudentSummary[];
  rows: readonly AdjustmentRow[];
  unappliedRows: readonly AdjustmentRow[];
  removedEntries: readonly string[];
}

export function buildViewNotes(loaded: LoadedClass, adjusted: AdjustedClass): Note[] {
  const outdatedScores = adjusted.summaries.flatMap(({ student, outdated }) =>
    outdated ? `${describeStudent(student)}: ${outdated.score} of ${outdated.maxScore}` : [],
  );
  return createNotes([
    [
      `Rows of ${ADJUSTMENTS_FILE} that are not applied, as the step was not graded or the result is outdated`,
      listRows(adjusted.unappliedRows),
    ],
    [
      `Saved in grade review, but no longer in ${ADJUSTMENTS_FILE} (if a spreadsheet overwrote them, enter them again)`,
      adjusted.removedEntries,
    ],
    ...listLateNotes(loaded, adjusted),
    [
      'Outdated: graded earlier with another lab, steps, seed or logs (grade their download again)',
      outdatedScores,
    ],
    [
      'Results that were edited and are not counted (grade their download again)',
      loaded.damagedStems.map(getResultPath),
    ],
  ]);
}

function listLateNotes({ record, settings }: LoadedClass, { summaries, rows }: AdjustedClass): NoteSource[] {
  const { due, latePenaltyPercent } = settings;
  const times = record.students.flatMap(({ submissionTime }) => submissionTime?.time ?? []);
  const dueWarnings = [
    times.length === 0 &&
      'No submission has a known time, so --due has no effect. Times come from a Gradescope export, or from a Moodle worksheet in --gradebook.',
    times.some(({ offsetMs }) => offsetMs === undefined) &&
      `The worksheet's times name no zone, so they are compared with the date and time of day in "${due}". Both must be in the time zone of your Moodle profile.`,
  ];
  const unchargedStudents = summaries.filter(
    ({ student, lateDays, review }) => student.late && lateDays === undefined && review.length === 0,
  );
  return [
    ['Due time', due ? dueWarnings.filter((warning) => warning !== false) : []],
    latePenaltyPercent
      ? ['Late, but not charged, as the review ended without late_days', listNames(unchargedStudents)]
      : ['late_days has no effect without --late-penalty', listRows(rows.filter(({ lateDays }) => lateDays))],
  ];
}

interface Publication {
  editedFeedback: readonly string[];
  editedGradebooks: readonly string[];
  staleCopies: readonly string[];
  copy?: FilledCopy;
  zips: readonly FeedbackZip[];
}

export function buildPublicationNotes({ copy, zips, ...files }: Publication): Note[] {
  const unchanged = copy?.unchanged;
  return createNotes([
    [
      `Edited gradebooks were renamed, and their edits are not applied (enter them in grade review or ${ADJUSTMENTS_FILE}, then delete the file)`,
      files.editedGradebooks,
    ],
    [
      'Feedback files left as you edited them, without later changes of the score',
      files.editedFeedback.toSorted(),
    ],
    ['Gradebook copy: not updated (pass the export to --gradebook again)', files.staleCopies],
    ['Gradebook copy: unchanged, as grading hit an error', unchanged?.error],
    ['Gradebook copy: unchanged, as the student is under review', unchanged?.review],
    ['Gradebook copy: unchanged, as the result is outdated', unchanged?.outdated],
    [
      'Gradebook copy: unchanged, as the LMS already has a grade (--overwrite-grades replaces it)',
      unchanged?.manual,
    ],
    ['Gradebook copy: unchanged, as the grade is locked in Moodle', unchanged?.locked],
    ['Gradebook copy: unchanged, as excused', unchanged?.excused],
    ['Gradebook copy: unchanged, as no submission matches', unchanged?.absent],
    ['Gradebook copy: submissions that match no single row', unchanged?.unmatched],
    ['Gradebook copy: feedback comments left as staff wrote them in the LMS', copy?.keptComments],
    ['Gradebook copy: filled in from a draft that was never submitted', copy?.drafts],
    ['Gradebook copy: replaced by --overwrite-grades', copy?.overwritten],
    ...zips.map(({ file, omitted }): NoteSource => [`Not in ${file}`, omitted]),
  ]);
}

function createNotes(sources: readonly NoteSource[]): Note[] {
  return sources.flatMap(([title, items = []]) =>
    items.length > 0 ? { title, items: items.map(escapeControlCharacters) } : [],
  );
}
