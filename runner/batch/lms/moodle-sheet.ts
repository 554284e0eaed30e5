import type { SubmissionTime } from '../course/submission-time.ts';
import { type Maximum, parseMaximum, type Sheet } from '../gradebook/sheet.ts';
import { findColumn, getCellValue, type Row } from '../gradebook/table.ts';
import { parseMoodleTime } from './moodle-time.ts';

/** `Participant 4021`, in any language. */
const IDENTIFIER = /^(\D+)(\d+)$/;
/** Matches the status of a draft or reopened submission, in Moodle's common languages. */
const DRAFT_STATUS =
  /^(?:draft|reopened|entwurf|brouillon|borrador|rascunho|bozza|concept|utkast|черновик|초안|임시\s?저장|下書き|草稿|مسودة)\s*(?:$|[(（-])/iu;
/** The value of "Grade can be changed" in a locked row. */
const LOCKED_VALUE =
  /^(?:no|nein|non|não|nee|nej|nei|nie|ne|ei|hayır|không|tidak|нет|아니오|아니요|いいえ|否|لا)$/iu;
/** Matches the part of a status that states a delay, such as `- 2 days 3 hours late`. */
const LATE_STATUS =
  /\s-\s(?=.*\d).*(?:\blate\b|spät|retard|tarde|después|atras|ritardo|te laat|늦|遅|迟|遲|поздн|опозд)/iu;
const EXTENSION_STATUS =
  /\s-\s.*(?:extension|verläng|prolong|prórroga|prorrog|proroga|uitstel|연장|延長|延期|продл)/iu;
/** A time, or the mark for none. */
const TIME_CELL = /^-?$|^(?=.*\d{4}).{0,80}\d:\d\d.{0,40}$/;

/**
 * Parses a Moodle grading worksheet, which covers one assignment. Its headers are translated, but its columns keep
 * their order: identifier, name and other user fields (unless marking is blind), status, group, grade, maximum.
 */
export function parseMoodleSheet(table: readonly Row[]): Sheet | undefined {
  const id = Math.max(0, ...table.map((row) => findColumn(row, /^identifier$/i)));
  const isStudent = (row: Row): boolean => isTableRow(row) && IDENTIFIER.test(getCellValue(row, id));
  const students = table.filter(isStudent);
  const header = table.slice(0, Math.max(0, table.findIndex(isStudent))).findLast(isTableRow);
  const columns = header && (findColumnsByName(header) ?? inferColumns(header, students));
  if (!header || !columns) return undefined;

  const [points = '', ...others] = new Set(students.map((row) => getCellValue(row, columns.maximum)));
  const maximum = parseMoodleMaximum(points);
  if (!maximum || others.some((other) => parseMoodleMaximum(other)?.points !== maximum.points)) {
    const displayedValues = [points, ...others].slice(0, 3).join('", "');
    throw new Error(
      `The maximum grade is "${displayedValues}". Scaling needs one number such as 100.00, in every row.`,
    );
  }

  const nameColumn = findColumn(header, /^full name$/i);
  const trailingColumns = findTrailingColumns(header, students, columns.maximum);
  const rows = students.map((row) => {
    const identifier = getCellValue(row, id);
    const grade = row[columns.grade];
    if (!grade) throw new Error(`The row of "${identifier}" ends before the grade.`);
    const [firstField = '', ...fields] = row.slice(id + 1, columns.grade).map((cell) => cell.value);
    const [, anonymousName, participantNumber = ''] = IDENTIFIER.exec(identifier) ?? [];
    const readValues = (indexes: number[]): string[] => indexes.map((index) => getCellValue(row, index));
    return {
      id: participantNumber,
      name: nameColumn < 0 ? firstField : getCellValue(row, nameColumn),
      anonymousName,
      aliases: fields,
      groups: readValues(columns.group),
      grade,
      isDraft: readValues(columns.status).some((value) => DRAFT_STATUS.test(value)),
      isLocked: readValues(columns.canBeChanged).some((value) => LOCKED_VALUE.test(value)),
      submissionTime: readSubmissionTime(
        getCellValue(row, trailingColumns.submitted),
        readValues(columns.status),
      ),
      comment: row[trailingColumns.comment],
    };
  });
  return { lms: 'moodle', column: getCellValue(header, columns.grade), maximum, rows };
}

function readSubmissionTime(text: string, statuses: readonly string[]): SubmissionTime | undefined {
  const isMarkedLate = statuses.some((status) => LATE_STATUS.test(status));
  if (/^-?$/.test(text) && !isMarkedLate) return undefined;
  const hasExtension = statuses.some((status) => EXTENSION_STATUS.test(status));
  return { text, time: parseMoodleTime(text), isMarkedLate, hasExtension };
}

/**
 * Returns the columns of the submission time and the comment, or -1. After `maximum` come the submission time, the
 * online text, the grading time and the feedback plugins' columns.
 */
function findTrailingColumns(
  header: Row,
  students: readonly Row[],
  maximum: number,
): { submitted: number; comment: number } {
  if (findColumn(header, /^maximum grade$/) >= 0) {
    return {
      submitted: findColumn(header, /^last modified \(submission\)$/),
      comment: findColumn(header, /^feedback comments$/),
    };
  }
  const isTimeColumn = (index: number): boolean =>
    students.every((row) => TIME_CELL.test(getCellValue(row, index))) &&
    students.some((row) => getCellValue(row, index));
  const [submitted = -1, graded] = [...header.keys()].filter(
    (index) => index > maximum && isTimeColumn(index),
  );
  // With only one time column, it may be the grading time.
  if (graded === undefined) return { submitted: -1, comment: -1 };
  return { submitted, comment: graded + 2 === header.length ? graded + 1 : -1 };
}

interface Columns {
  grade: number;
  maximum: number;
  /** The candidates for each of these columns: at most one if the headers are in English. */
  status: number[];
  group: number[];
  canBeChanged: number[];
}

/** Moodle writes up to five decimals and no thousands separator, so `100.000` is 100. */
function parseMoodleMaximum(text: string): Maximum | undefined {
  return parseMaximum(/^\d+[.,]\d{3}$/.test(text) ? `${text}0` : text);
}

/** Excludes a title or note above or below the table, which has fewer than three non-empty cells. */
function isTableRow(row: Row): boolean {
  return row.filter((cell) => cell.value).length >= 3;
}

function findColumnsByName(header: Row): Columns | undefined {
  const grade = findColumn(header, /^grade$/i);
  if (grade < 0) return undefined;
  const maximum = findColumn(header, /^maximum grade$/i);
  if (maximum < 0)
    throw new Error('It has no "Maximum grade" column. The assignment must be graded in points.');
  const findColumns = (name: RegExp): number[] => [findColumn(header, name)].filter((index) => index >= 0);
  return {
    grade,
    maximum,
    status: findColumns(/^status$/i),
    group: findColumns(/^group$/i),
    canBeChanged: findColumns(/^grade can be changed$/i),
  };
}

/**
 * Infers the columns from their values. The maximum is the same number in every row, the grade before it is a number
 * or empty, and the cell after it is a word.
 */
function inferColumns(header: Row, students: readonly Row[]): Columns | undefined {
  const maximum = header.findLastIndex((_, index) => {
    const points = parseMoodleMaximum(getCellValue(students[0], index))?.points;
    const matchesRow = (row: Row): boolean =>
      parseMoodleMaximum(getCellValue(row, index))?.points === points &&
      /^[\d.,]*$/.test(getCellValue(row, index - 1)) &&
      /^\p{L}/u.test(getCellValue(row, index + 1));
    return index > 2 && points !== undefined && students.every(matchesRow);
  });
  if (maximum < 0) return undefined;
  const grade = maximum - 1;
  // Optional columns shift the others: the marker follows the group, and the workflow state follows the maximum.
  return {
    grade,
    maximum,
    status: Array.from({ length: grade }, (_, index) => index),
    group: [grade - 2, grade - 1],
    canBeChanged: [maximum + 1, maximum + 2],
  };
}
