import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { CsvError } from 'csv-parse/sync';
import { getErrorMessage, UsageError } from '../../utils/errors.ts';
import { parseLmsSheet } from '../lms/adapters.ts';
import { getLmsCopyPath } from '../output/file-names.ts';
import { describeStudent, type Student } from '../student.ts';
import type { StudentSummary } from '../summary.ts';
import { type FillOptions, type FillReport, fillSheet } from './fill-sheet.ts';
import { findAmbiguousRows, matchRows } from './match-rows.ts';
import type { Sheet, SheetRow } from './sheet.ts';
import { parseTable, replaceCells } from './table.ts';

/** What an output directory keeps of `--gradebook` and its options. */
export interface SheetSource {
  text: string;
  assignment?: string;
  overwriteGrades?: boolean;
}

/** The gradebook export that `--gradebook` names. */
export interface LmsGradebook {
  lms: string;
  text: string;
  rows: SheetRow[];
  matchRows: (students: readonly Student[]) => Map<Student, SheetRow[]>;
  /** The name of the filled-in copy. */
  file: string;
  findAmbiguousRows: (students: readonly Student[]) => Map<Student, SheetRow[]>;
  fill: (summaries: readonly StudentSummary[], options: FillOptions) => FilledCopy;
}

export interface FilledCopy extends FillReport {
  file: string;
  text: string;
  column: string;
  filledCount: number;
}

/** Parses the export at `path`. Throws a UsageError if it is invalid or matches none of `students`. */
export function openLmsGradebook(
  path: string,
  assignment: string | undefined,
  students: Student[],
): LmsGradebook {
  const gradebook = readGradebook(path, assignment);
  if (gradebook.matchRows(students).size === 0) {
    throw new UsageError(
      `None of the students in ${path} is in the download. It lists ${formatExample(gradebook.rows)}; the download has ${formatExample(students)}.`,
    );
  }
  return gradebook;
}

export function parseLmsGradebook({ text, assignment }: SheetSource): LmsGradebook {
  const { delimiter, sheet } = detectSheet(text, assignment);
  const file = getLmsCopyPath(sheet.lms);
  const fillCopy: LmsGradebook['fill'] = (summaries, options) => {
    const { grades, comments, ...report } = fillSheet(sheet, summaries, options);
    const filledText = replaceCells(text, delimiter, new Map([...grades, ...comments]));
    return { file, text: filledText, column: sheet.column, filledCount: grades.size, ...report };
  };
  return {
    lms: sheet.lms,
    text,
    rows: sheet.rows,
    file,
    fill: fillCopy,
    matchRows: (students) => matchRows(sheet, students),
    findAmbiguousRows: (allStudents) => findAmbiguousRows(sheet, allStudents),
  };
}

function readGradebook(path: string, assignment?: string): LmsGradebook {
  try {
    const bytes = readFileSync(path);
    if (!isUtf8(bytes) || bytes.includes(0)) {
      throw new Error('It is not UTF-8 text. Export it again, or save it as "CSV UTF-8".');
    }
    return parseLmsGradebook({ text: bytes.toString(), assignment });
  } catch (error) {
    throw new UsageError(`Cannot fill in ${path}. ${getErrorMessage(error)}`);
  }
}

/** Parses `text` with each delimiter until an adapter accepts it, because the delimiter depends on the locale. */
function detectSheet(text: string, assignment?: string): { delimiter: string; sheet: Sheet } {
  let furthestError: CsvError | undefined;
  for (const delimiter of [',', ';', '\t']) {
    try {
      const table = parseTable(text, delimiter);
      const sheet = parseLmsSheet(table, assignment);
      if (sheet) return { delimiter, sheet };
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      if (!furthestError || Number(error.bytes) > Number(furthestError.bytes)) furthestError = error;
    }
  }
  const detail = furthestError ? ` As CSV: ${furthestError.message}` : '';
  throw new Error(
    `It is neither a Canvas gradebook export nor a Moodle grading worksheet in points.${detail}`,
  );
}

function formatExample(students: readonly Pick<Student, 'name' | 'id'>[]): string {
  return students[0] ? `${describeStudent(students[0])}, for example` : 'no students';
}
