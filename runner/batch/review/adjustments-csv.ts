import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { LabOutline } from '../../reporters/html/page-data.ts';
import { UsageError } from '../../utils/errors.ts';
import { escapeControlCharacters } from '../../utils/text/escape.ts';
import { ADJUSTMENTS_FILE } from '../output/file-names.ts';
import { createRowError, type CsvFile, type CsvRow, readCsv } from '../read-csv.ts';
import { unescapeFormula } from '../spreadsheet-text.ts';
import type { KnownStudent } from './known-students.ts';

const HEADERS = {
  id: ['id'],
  step: ['step'],
  score: ['score'],
  late_days: ['late days'],
  comment: ['comment'],
};
export type AdjustmentColumn = keyof typeof HEADERS;
type Cells = CsvRow<AdjustmentColumn>['cells'];

/** A validated row of adjustments.csv. */
export interface AdjustmentRow extends KnownStudent {
  line: number;
  /** Absent if the row is about the total. */
  step?: number;
  score?: number;
  lateDays?: number;
  comment: string;
}

export interface AdjustmentRules {
  /** With the course's points. */
  outline: LabOutline;
  /** Steps that a row may name although `outline` does not have them. */
  otherSteps: readonly number[];
  findStudent: (id: string) => KnownStudent;
}

export interface AdjustmentsFile {
  csv: CsvFile<AdjustmentColumn>;
  rows: AdjustmentRow[];
  decimalMark: string;
}

/** Reads adjustments.csv in `outputDirectory`, if it exists. Throws a UsageError for the first invalid row. */
export async function readAdjustments(
  outputDirectory: string,
  rules: AdjustmentRules,
): Promise<AdjustmentRow[]> {
  const path = join(outputDirectory, ADJUSTMENTS_FILE);
  return existsSync(path) ? (await parseAdjustments(path, undefined, rules)).rows : [];
}

/** Parses `content`, or the file at `path` if it is undefined. */
export async function parseAdjustments(
  path: string,
  content: Buffer | undefined,
  rules: AdjustmentRules,
): Promise<AdjustmentsFile> {
  const csv = await readCsv(path, HEADERS, ['id'], content);
  const { missingColumns, unknownHeaders } = csv;
  // A misspelled header must not discard a column silently.
  if (missingColumns.length > 0 && unknownHeaders.length > 0) {
    throw new UsageError(
      `${path} has the unknown column "${escapeControlCharacters(unknownHeaders.join('", "'))}" and no column "${missingColumns.join('", "')}". Expected the header ${Object.keys(HEADERS).join()}.`,
    );
  }

  const maxScores = getMaxScores(rules);
  const valueLines = new Map<string, number>();
  function assertUnique(key: string, subject: string, line: number): void {
    if (valueLines.has(key))
      throw new UsageError(`line ${valueLines.get(key)} already sets ${subject}. Keep one of the two rows.`);
    valueLines.set(key, line);
  }
  const rows = csv.rows.flatMap(({ line, cells }) => {
    if (!cells.score && !cells.late_days && !cells.comment) return [];
    try {
      const { student, stem, savedUploadHash } = rules.findStudent(unescapeFormula(cells.id));
      const row = { student, stem, savedUploadHash, line, ...parseValues(cells, maxScores) };
      if (row.score !== undefined) assertUnique(`${stem} ${row.step}`, 'this score', line);
      if (row.lateDays !== undefined) assertUnique(stem, "this student's late_days", line);
      return row;
    } catch (error) {
      throw error instanceof UsageError ? createRowError(path, line, error.message) : error;
    }
  });
  const usedMark = /[.,]/.exec(csv.rows.map(({ cells }) => cells.score + cells.late_days).join(''))?.[0];
  return { csv, rows, decimalMark: usedMark ?? (csv.delimiter === ';' ? ',' : '.') };
}

/** Returns the maximum by step number, and that of the total under undefined. A step that is not graded has no limit. */
function getMaxScores({ outline, otherSteps }: AdjustmentRules): Map<number | undefined, number> {
  return new Map<number | undefined, number>([
    ...otherSteps.map((step) => [step, Infinity] as const),
    ...outline.steps.map((step) => [step.step, step.maxScore] as const),
    [undefined, outline.maxScore],
  ]);
}

function parseValues(
  cells: Cells,
  maxScores: ReadonlyMap<number | undefined, number>,
): Pick<AdjustmentRow, 'step' | 'score' | 'lateDays' | 'comment'> {
  const step = parseNumber(cells, 'step');
  const score = parseNumber(cells, 'score');
  const maxScore = maxScores.get(step);
  if (maxScore === undefined)
    throw new UsageError(`the lab has no step ${cells.step}. Leave step empty to adjust the total.`);
  if (score !== undefined && score > maxScore) {
    const subject = step === undefined ? 'the total' : `step ${step}`;
    throw new UsageError(`score is ${cells.score}, but the maximum of ${subject} is ${maxScore}.`);
  }
  return { step, score, lateDays: parseNumber(cells, 'late_days'), comment: unescapeFormula(cells.comment) };
}

/** Accepts a decimal point or a decimal comma. Returns undefined for an empty cell. */
function parseNumber(cells: Cells, column: keyof Cells): number | undefined {
  const text = cells[column].normalize('NFKC');
  if (text === '') return undefined;
  if (!/^(?:\d{1,9}|\d{0,9}[.,]\d+)(?:e[+-]0?\d)?$/i.test(text))
    throw new UsageError(
      `${column} is "${cells[column]}". Expected a number of 0 or more, or an empty cell.`,
    );
  return Number(text.replace(',', '.'));
}
