import { closeSync, existsSync, fsyncSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../utils/errors.ts';
import { writeFileAtomically } from '../../utils/file-system.ts';
import type { ClassView } from '../class-view.ts';
import { ADJUSTMENTS_FILE } from '../output/file-names.ts';
import { escapeFormula } from '../spreadsheet-text.ts';
import type { StudentSummary } from '../summary.ts';
import {
  type AdjustmentColumn,
  type AdjustmentRow,
  type AdjustmentRules,
  type AdjustmentsFile,
  parseAdjustments,
} from './adjustments-csv.ts';
import { editCsv, type RowEdit } from './edit-csv.ts';
import { endsReview, type EntryValues, mergeRows } from './entry-values.ts';
import { ReviewedUploads } from './reviewed-uploads.ts';

export type { EntryValues };

export interface Entry {
  stem: string;
  /** Identifies the upload that staff saw. */
  uploadHash: string;
  /** Absent for the total. */
  step?: number;
  values: EntryValues;
  /** The values that staff saw. A field that still has that value keeps a change made elsewhere. */
  previous?: EntryValues;
}

/** The upload or the same field was changed elsewhere. Nothing was saved. */
export class EntryConflictError extends UsageError {}

type Field = keyof EntryValues;
/** An existing row, or a row to append. */
type TargetRow = AdjustmentRow | 'new' | 'newLateDays';

const COLUMNS = { score: 'score', lateDays: 'late_days', comment: 'comment' } as const;
const FIELDS = Object.keys(COLUMNS) as Field[];
const EMPTY_FILE = Buffer.from('\ufeffid,step,score,late_days,comment\r\n');
/** A spreadsheet cell holds 32,767 characters. */
const MAX_COMMENT_LENGTH = 30_000;

/** Merges `entry` into adjustments.csv. Requires the adjustments lock. */
export async function saveEntry(
  outputDirectory: string,
  entry: Entry,
  view: ClassView,
  rules: AdjustmentRules,
): Promise<void> {
  const { student } = findSummary(entry, view);
  const path = join(outputDirectory, ADJUSTMENTS_FILE);
  const readBytes = (): Buffer => (existsSync(path) ? readFileSync(path) : Buffer.of());
  const original = readBytes();
  const originalFile = await parseAdjustments(path, original, rules);
  const file = originalFile.csv.header ? originalFile : await parseAdjustments(path, EMPTY_FILE, rules);

  const id = [student.id, student.name].find((text) => isIdOf(text, entry.stem, rules)) ?? entry.stem;
  const content = editCsv(file.csv, planEdits(file, entry, id));
  const { rows } = await parseAdjustments(path, content, rules).catch((error: unknown) => {
    // The original file is valid, so the error is in `entry`, and the line does not exist yet.
    throw error instanceof UsageError && error.cause instanceof UsageError ? error.cause : error;
  });
  // The binding comes first: a row without one would count for whichever upload is current after a kill.
  await new ReviewedUploads(outputDirectory, rows, view).bindEntry(
    { student, step: entry.step },
    entry.uploadHash,
  );
  // A spreadsheet does not take the lock.
  if (!readBytes().equals(original)) return saveEntry(outputDirectory, entry, view, rules);
  await writeFileAtomically(path, content);
  syncDirectory(outputDirectory);
}

function findSummary({ stem, uploadHash, step, values }: Entry, view: ClassView): StudentSummary {
  const summary = view.summaries.find((candidate) => candidate.stem === stem);
  if (!summary) throw new UsageError(`The class has no student with the result file "${stem}".`);
  if (summary.uploadHash !== uploadHash)
    throw new EntryConflictError('The student has a newer upload. Reload the page, and examine it first.');
  if (step !== undefined && values.lateDays !== undefined)
    throw new UsageError(`lateDays applies to the total, but step is ${step}.`);
  if ((values.comment?.length ?? 0) > MAX_COMMENT_LENGTH)
    throw new UsageError(`The comment is longer than ${MAX_COMMENT_LENGTH} characters.`);
  return summary;
}

function isIdOf(id: string | undefined, stem: string, { findStudent }: AdjustmentRules): boolean {
  try {
    return id !== undefined && findStudent(id).stem === stem;
  } catch {
    return false;
  }
}

/** Writes each changed field to the row that has it. A new field joins another row of the entry, or a new row. */
function planEdits(file: AdjustmentsFile, entry: Entry, id: string): RowEdit<AdjustmentColumn>[] {
  const rows = file.rows.filter(({ stem, step }) => stem === entry.stem && step === entry.step);
  const values = normalizeValues(entry.values);
  const fields = listChangedFields(
    mergeRows(rows),
    values,
    entry.previous && normalizeValues(entry.previous),
  );
  const hasField = (row: AdjustmentRow, field: Field): boolean => (row[field] ?? '') !== '';
  // A comment ends a review only in a row with a score or without `late_days`, so the two may need separate rows.
  const mainRow: TargetRow = rows.find(endsReview) ?? 'new';
  const lateDaysRow: TargetRow = values.score === undefined ? 'newLateDays' : mainRow;

  const changes = new Map<TargetRow, Partial<Record<AdjustmentColumn, string>>>();
  const setCell = (row: TargetRow, field: Field, text: string): void =>
    void changes.set(row, { ...changes.get(row), [COLUMNS[field]]: text });
  for (const field of fields) {
    const defaultRow = field === 'lateDays' ? lateDaysRow : mainRow;
    const [target = defaultRow, ...others] = rows.filter((row) => hasField(row, field));
    setCell(target, field, formatValue(values[field], file.decimalMark));
    for (const row of others) setCell(row, field, '');
  }
  const newRow = { id: escapeFormula(id), ...(entry.step !== undefined && { step: String(entry.step) }) };
  return [...changes].map(([row, cells]) => {
    if (typeof row === 'string') return { cells: { ...newRow, ...cells } };
    const isEmpty = FIELDS.every((field) => !(cells[COLUMNS[field]] ?? hasField(row, field)));
    return { line: row.line, cells, isEmpty };
  });
}

function normalizeValues(values: EntryValues): EntryValues {
  return { ...values, comment: values.comment?.replace(/\r\n?/g, '\n').trim() || undefined };
}

function listChangedFields(current: EntryValues, values: EntryValues, previous = current): Field[] {
  const fields = FIELDS.filter(
    (field) => values[field] !== previous[field] && values[field] !== current[field],
  );
  const conflict = fields.find((field) => current[field] !== previous[field]);
  if (!conflict) return fields;
  throw new EntryConflictError(
    `${COLUMNS[conflict]} was changed elsewhere to "${current[conflict] ?? ''}". Nothing was saved.`,
  );
}

function formatValue(value: number | string | undefined, decimalMark: string): string {
  if (typeof value === 'number') return String(value).replace('.', decimalMark);
  return escapeFormula(value ?? '', { escapeNumbers: true });
}

/** Makes the rename of an atomic write survive a power failure. */
function syncDirectory(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
