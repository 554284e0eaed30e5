import { readFileSync } from 'node:fs';
import { CsvError, type Info, parse } from 'csv-parse/sync';
import { decodeText } from '../submission/create-submission.ts';
import { getErrorMessage, UsageError } from '../utils/errors.ts';
import { escapeControlCharacters } from '../utils/text/escape.ts';
import { normalizeText } from './gradebook/table.ts';

export interface CsvRow<Column extends string> {
  /** The line on which the row starts, from 1. */
  line: number;
  /** Trimmed. The empty string for a column that the file does not have. */
  cells: Record<Column, string>;
  record: CsvRecord;
}

export interface CsvFile<Column extends string> {
  rows: CsvRow<Column>[];
  missingColumns: Column[];
  unknownHeaders: string[];
  /** Absent if the file has only empty rows. */
  header?: CsvRecord;
  /** -1 for a missing column. */
  columnIndexes: ReadonlyMap<Column, number>;
  /** With the original line endings, and without the BOM. */
  text: string;
  delimiter: string;
  bomEncoding?: string;
}

interface CsvRecord {
  line: number;
  lastLine: number;
  rawValues: string[];
  /** Trimmed. */
  values: string[];
}

/**
 * Reads a CSV file that staff maintain, with any common delimiter, and skips empty rows and rows above the header.
 * `headers` lists the accepted headers of each column in lowercase, with spaces for `_` and `-`, in order of
 * preference. Throws a UsageError if the file is not empty and no row has all `requiredColumns`.
 * `content` replaces the bytes at `path`.
 */
export async function readCsv<Column extends string>(
  path: string,
  headers: Record<Column, readonly string[]>,
  requiredColumns: readonly NoInfer<Column>[],
  content?: Buffer,
): Promise<CsvFile<Column>> {
  const source = await readText(path, content);
  const text = source.text.replace(/\r\n?/g, '\n');
  const columns = Object.keys(headers) as Column[];
  const isHeader = ({ values }: CsvRecord): boolean =>
    requiredColumns.every((column) => findColumnIndex(values, headers[column]) >= 0);
  let syntaxError: UsageError | undefined;

  for (const delimiter of [',', ';', '\t']) {
    const { records, error } = parseRecords(path, text, delimiter);
    if (records.length === 0 && !error)
      return {
        ...source,
        delimiter,
        rows: [],
        missingColumns: [],
        unknownHeaders: [],
        columnIndexes: new Map(),
      };
    const headerIndex = records.findIndex(isHeader);
    const header = records[headerIndex];
    syntaxError ??= error;
    if (!header) continue;
    if (error) throw error;
    return {
      ...source,
      delimiter,
      ...mapColumns(path, headers, columns, header, records.slice(headerIndex + 1)),
    };
  }
  const names = requiredColumns.map((column) => `"${headers[column][0]}"`).join(' and ');
  throw syntaxError ?? new UsageError(`${path} has no header row: expected a column named ${names}.`);
}

/** Returns the error for an invalid row. `problem` may quote the file, so it is escaped. `cause` has it alone. */
export function createRowError(path: string, line: number, problem: string): UsageError {
  const cause = new UsageError(escapeControlCharacters(problem));
  return new UsageError(`${path}, line ${line}: ${cause.message}`, { cause });
}

async function readText(path: string, content?: Buffer): Promise<{ text: string; bomEncoding?: string }> {
  const { getBOMEncoding } = await import('@exodus/bytes/encoding-lite.js');
  try {
    const bytes = content ?? readFileSync(path);
    return { text: await decodeText(path, bytes), bomEncoding: getBOMEncoding(bytes) ?? undefined };
  } catch (error) {
    throw new UsageError(`Cannot read ${path}. ${getErrorMessage(error)} Expected a "CSV UTF-8" file.`);
  }
}

/** Returns the non-empty records of `text`, up to the first syntax error. */
function parseRecords(
  path: string,
  text: string,
  delimiter: string,
): { records: CsvRecord[]; error?: UsageError } {
  const records: CsvRecord[] = [];
  let line = 1;
  const addRecord = (record: string[], { lines }: Info): null => {
    const values = record.map((value) => value.trim());
    if (values.some(Boolean)) records.push({ line, lastLine: lines, rawValues: record, values });
    line = lines + 1;
    return null;
  };
  try {
    const options = { delimiter, ltrim: true, relax_column_count: true, relax_quotes: true };
    parse(text, { ...options, on_record: addRecord });
    return { records };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { records, error: createRowError(path, line, `the row is not valid CSV (${error.message}).`) };
  }
}

function mapColumns<Column extends string>(
  path: string,
  headers: Record<Column, readonly string[]>,
  columns: Column[],
  header: CsvRecord,
  records: CsvRecord[],
): Omit<CsvFile<Column>, 'text' | 'delimiter'> {
  const indexes = new Map(columns.map((column) => [column, findColumnIndex(header.values, headers[column])]));
  const usedIndexes = new Set(indexes.values());
  const rows = records
    .filter(({ values }) => values.join() !== header.values.join())
    .map((record) => {
      const { line, values } = record;
      // An unquoted delimiter, such as a decimal comma, would move a value into the next column.
      if (values.length > header.values.length) {
        const problem = `the row has ${values.length} cells, but the header has ${header.values.length}. Put a value that contains the delimiter in double quotes.`;
        throw createRowError(path, line, problem);
      }
      const cells = [...indexes].map(([column, index]) => [column, values[index] ?? '']);
      return { line, record, cells: Object.fromEntries(cells) as Record<Column, string> };
    });
  return {
    rows,
    header,
    columnIndexes: indexes,
    missingColumns: columns.filter((column) => indexes.get(column) === -1),
    unknownHeaders: header.values.filter((value, index) => value && !usedIndexes.has(index)),
  };
}

/** Returns the index in `values` of the first of `names` that occurs there, or -1. */
function findColumnIndex(values: readonly string[], names: readonly string[]): number {
  const normalized = values.map((value) => normalizeText(value.replace(/[_-]/g, ' ')));
  return names.map((name) => normalized.indexOf(name)).find((index) => index >= 0) ?? -1;
}
