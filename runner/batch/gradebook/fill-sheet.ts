import { describeStudent } from '../student.ts';
import { listReviewReasons, type StudentSummary } from '../summary.ts';
import { formatHtmlComment, hashComment } from './html-comment.ts';
import { matchRows } from './match-rows.ts';
import type { Sheet, SheetRow } from './sheet.ts';
import type { Cell } from './table.ts';
import type { WrittenGrades } from './written-grades.ts';

export interface LmsGrade {
  grade: number;
  maxGrade: number;
}

export interface FillOptions {
  maxScore: number;
  writtenGrades: Pick<WrittenGrades, 'has' | 'add' | 'legacyScores'>;
  /** Also replace the values that this output directory did not write. */
  overwriteGrades?: boolean;
  /** Returns the lines of a student's feedback comment. `lmsGrade` is the score on the LMS's scale. */
  getComment?: (summary: StudentSummary, lmsGrade: LmsGrade) => string[];
}

type SkipReason = 'error' | 'outdated' | 'review' | 'excused' | 'locked';

export interface FillReport {
  /** The rows that were not filled in, by reason. `unmatched` lists submissions. */
  unchanged: Record<SkipReason | 'manual' | 'unmatched' | 'absent', string[]>;
  /** Rows that were filled in from a draft that was never submitted. */
  drafts: string[];
  /** Rows in which `overwriteGrades` replaced a value. */
  overwritten: string[];
  /** Rows whose comment was not replaced, because staff wrote it. */
  keptComments: string[];
}

/** Canvas's marks for a student who is excused from an assignment, or was never given it. */
const EXCUSED = /^(?:ex|excused|n\/a)$/i;
const NO_GRADE = /^-?$/;

/** Returns the new text of each grade cell to replace, and adds those values to `writtenGrades`. */
export function fillSheet(
  sheet: Sheet,
  summaries: readonly StudentSummary[],
  { maxScore, writtenGrades, overwriteGrades = false, getComment }: FillOptions,
): FillReport & { grades: Map<Cell, string>; comments: Map<Cell, string> } {
  const matches = matchRows(
    sheet,
    summaries.map(({ student }) => student),
  );
  const matchedRows = new Set([...matches.values()].flat());
  const legacyGrades = computeLegacyGrades(sheet, writtenGrades);
  const grades = new Map<Cell, string>();
  const comments = new Map<Cell, string>();
  const report = createEmptyReport();
  report.unchanged.absent = sheet.rows.filter((row) => !matchedRows.has(row)).map(describeStudent);

  function fillComment(row: SheetRow, cellKey: string, summary: StudentSummary, grade: number): void {
    if (!row.comment || !getComment) return;
    const commentKey = `${cellKey} comment`;
    const comment = formatHtmlComment(getComment(summary, { grade, maxGrade: sheet.maximum.points }));
    const isReplaceable = [hashComment(''), hashComment(comment)].includes(hashComment(row.comment.value));
    if (!isReplaceable && !writtenGrades.has(commentKey, hashComment(row.comment.value))) {
      report.keptComments.push(describeStudent(row));
      return;
    }
    writtenGrades.add(commentKey, hashComment(comment));
    comments.set(row.comment, comment);
  }

  function fillRow(row: SheetRow, summary: StudentSummary): void {
    const grade = scaleScore(summary.score ?? 0, maxScore, sheet.maximum.points);
    const cellKey = `${sheet.lms} ${sheet.assignmentId ?? ''} ${row.id}`;
    const gradeText = String(grade).replace('.', sheet.maximum.decimalMark);
    const existing = Number(row.grade.value.replace(',', '.'));
    const isManual =
      !NO_GRADE.test(row.grade.value) &&
      !writtenGrades.has(cellKey, existing) &&
      legacyGrades.get(row) !== existing;

    if (isManual && existing !== grade) {
      const conflict = `${describeStudent(row)}: ${row.grade.value} in the LMS, ${gradeText} from the grader`;
      (overwriteGrades ? report.overwritten : report.unchanged.manual).push(conflict);
      if (!overwriteGrades) return;
    }
    // A manual value that equals the grade stays manual, so a later regrade does not replace it.
    if (!isManual || overwriteGrades) writtenGrades.add(cellKey, grade);
    if (row.isDraft) report.drafts.push(describeStudent(row));
    grades.set(row.grade, gradeText);
    fillComment(row, cellKey, summary, grade);
  }

  for (const summary of summaries) {
    if (!matches.has(summary.student)) report.unchanged.unmatched.push(describeStudent(summary.student));
    for (const row of matches.get(summary.student) ?? []) {
      const reason = findSkipReason(summary, row);
      const detail = reason === 'review' ? `: ${listReviewReasons(summary).join(', ')}` : '';
      if (reason) report.unchanged[reason].push(describeStudent(row) + detail);
      else fillRow(row, summary);
    }
  }
  return { ...report, grades, comments };
}

function createEmptyReport(): FillReport {
  return {
    unchanged: {
      error: [],
      outdated: [],
      review: [],
      excused: [],
      locked: [],
      manual: [],
      unmatched: [],
      absent: [],
    },
    drafts: [],
    overwritten: [],
    keptComments: [],
  };
}

function findSkipReason(summary: StudentSummary, row: SheetRow): SkipReason | undefined {
  if (summary.outdated) return 'outdated';
  if (summary.score === undefined) return 'error';
  if (summary.review.length > 0) return 'review';
  if (EXCUSED.test(row.grade.value)) return 'excused';
  return row.isLocked ? 'locked' : undefined;
}

/** Returns the grade that version 0.1.0 wrote to each row of `sheet`. */
function computeLegacyGrades(
  sheet: Sheet,
  { legacyScores }: FillOptions['writtenGrades'],
): Map<SheetRow, number> {
  const matches = matchRows(
    sheet,
    legacyScores.map(({ student }) => student),
  );
  return new Map(
    legacyScores.flatMap(({ student, score, maxScore }) =>
      (matches.get(student) ?? []).map((row) => [row, scaleScore(score, maxScore, sheet.maximum.points)]),
    ),
  );
}

/** Scales `score` out of `maxScore` to `points`, rounded to the two decimals that Canvas and Moodle store. */
function scaleScore(score: number, maxScore: number, points: number): number {
  const hundredths = maxScore > 0 ? Math.round((score * points * 100) / maxScore) : 0;
  return Math.min(hundredths / 100, points);
}
