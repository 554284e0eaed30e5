import { parse } from 'csv-parse/sync';

/** A CSV cell with its offsets in the source text, so that it can be replaced without changing other bytes. */
export interface Cell {
  value: string;
  quoted: boolean;
  start: number;
  end: number;
}

export type Row = Cell[];

export function parseTable(text: string, delimiter: string): Row[] {
  const records = parse(text, {
    delimiter,
    bom: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
  });
  let offset = text.startsWith('\ufeff') ? 1 : 0;
  return records.map((record) =>
    record.map((value) => {
      const start = offset;
      const quoted = text[start] === '"';
      const end = start + (quoted ? value.replaceAll('"', '""').length + 2 : value.length);
      offset = end + (text.startsWith('\r\n', end) ? 2 : 1);
      return { value: value.trim(), quoted, start, end };
    }),
  );
}

/**
 * Replaces the cells of `text` that are keys of `values`. Quotes a value if its cell was quoted, or if it contains
 * `delimiter` or is no number.
 */
export function replaceCells(text: string, delimiter: string, values: ReadonlyMap<Cell, string>): string {
  let copiedLength = 0;
  let result = '';
  for (const [cell, value] of [...values].sort(([a], [b]) => a.start - b.start)) {
    result += text.slice(copiedLength, cell.start);
    result +=
      cell.quoted || value.includes(delimiter) || /[^\d.,]/.test(value)
        ? `"${value.replaceAll('"', '""')}"`
        : value;
    copiedLength = cell.end;
  }
  return result + text.slice(copiedLength);
}

export function getCellValue(row: Row | undefined, column: number): string {
  return row?.[column]?.value ?? '';
}

export function findColumn(header: Row, name: RegExp): number {
  return header.findIndex((cell) => name.test(normalizeText(cell.value)));
}

/** The sorted words of a name, so that `Kim, Minji` equals `minji_kim`. */
export function splitWords(name: string): string[] {
  return (normalizeText(name).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).sort();
}

/** Normalizes case, whitespace and Unicode form, for comparisons. */
export function normalizeText(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}
