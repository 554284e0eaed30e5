import { stringify } from 'csv-stringify/sync';
import type { CsvFile } from '../read-csv.ts';

export interface RowEdit<Column extends string> {
  /** The first line of the row to change. Absent for a new row. */
  line?: number;
  cells: Partial<Record<Column, string>>;
  /** Remove the row, unless it has a value in a column that the reader does not know. */
  isEmpty?: boolean;
}

/** Returns the content of `file` after `edits`. Keeps its encoding, its delimiter and the text of all other rows. */
export function editCsv<Column extends string>(
  file: CsvFile<Column>,
  edits: readonly RowEdit<Column>[],
): Buffer {
  const { text, delimiter, header } = file;
  if (!header) throw new Error('editCsv requires a file with a header row.');
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? '\r\n';
  const lines: string[] = (/[\r\n]$/.test(text) ? text : text + newline).match(/[^\r\n]*(?:\r\n?|\n)/g) ?? [];
  // Quotes every possible delimiter, because a spreadsheet may open the file with another one.
  const formatRow = (values: readonly (string | undefined)[]): string =>
    stringify([[...values]], { delimiter, record_delimiter: newline, quoted_match: /[,;\t\r\n]/ });
  const replaceRow = ({ line, lastLine }: typeof header, rowText: string): void =>
    void (lines.fill('', line - 1, lastLine)[line - 1] = rowText);

  const headers = [...header.rawValues];
  const indexes = new Map(file.columnIndexes);
  const knownIndexes = new Set(indexes.values());
  for (const column of file.missingColumns) {
    if (edits.some(({ cells }) => cells[column])) indexes.set(column, headers.push(column) - 1);
  }
  if (headers.length > header.rawValues.length) replaceRow(header, formatRow(headers));

  for (const { line, cells, isEmpty } of edits) {
    const record = file.rows.find((row) => row.line === line)?.record;
    const values = headers.map((_, index) => record?.rawValues[index]);
    for (const [column, index] of indexes) if (index >= 0) values[index] = cells[column] ?? values[index];
    const isRemoved = isEmpty && !record?.values.some((value, index) => value && !knownIndexes.has(index));
    if (record) replaceRow(record, isRemoved ? '' : formatRow(values));
    else lines.push(formatRow(values));
  }
  return encodeText(lines.join(''), file);
}

function encodeText(text: string, { bomEncoding }: Pick<CsvFile<string>, 'bomEncoding'>): Buffer {
  // Excel needs a BOM to read anything but ASCII as UTF-8.
  const content = bomEncoding || /[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text;
  const bytes = Buffer.from(content, bomEncoding?.startsWith('utf-16') ? 'utf16le' : 'utf8');
  return bomEncoding === 'utf-16be' ? bytes.swap16() : bytes;
}
