import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isAmbiguousStatus } from '../../../reference/oracle/ambiguous-text.ts';
import { LineCursor } from '../../../reference/oracle/line-cursor.ts';
import { classifyAtCursor } from '../../../reference/oracle/line-rule.ts';
import { countPlainLines } from '../../../reference/oracle/plain-lines.ts';

const LINE = '192.0.2.7 - - [01/Mar/2026:10:00:00 +0900] "GET /a HTTP/1.1" 204 5 "-" "curl/8.5.0"';
const STATUS_OFFSET = LINE.indexOf('204');

/** Returns the status that the fast path gives `line`, or undefined if it leaves the line to the general path. */
function getFastPathStatus(line: Buffer): number | undefined {
  const cursor = new LineCursor(Buffer.concat([line, Buffer.from('\n')]));
  const lineCountByStatus = new Int32Array(1000);
  const offset = countPlainLines(cursor.view, 0, cursor.byteCount, lineCountByStatus);
  if (offset === 0) return undefined;
  expect(offset).toBe(cursor.byteCount);
  return lineCountByStatus.indexOf(1);
}

test('counts a plain line at every alignment of its status', () => {
  for (let length = 0; length < 8; length++)
    expect(getFastPathStatus(Buffer.from(`${'1'.repeat(length)}${LINE} 녹차`))).toBe(204);
});

test('gives every line that it counts the status of the general path', () => {
  const insertion = fc.oneof(
    fc.constantFrom(...' \t#0-9\x7f\0é녹\u00a0\u3000\ufeff').map((text) => Buffer.from(text)),
    fc.uint8Array({ maxLength: 3 }).map((bytes) => Buffer.from(bytes.filter((byte) => byte !== 0x0a))),
    fc.constant(Buffer.of(0xe4, 0x80)),
  );
  const offset = fc.oneof(
    fc.nat(LINE.length),
    fc.integer({ min: STATUS_OFFSET - 2, max: STATUS_OFFSET + 6 }),
  );
  const edit = fc.tuple(offset, fc.constantFrom(0, 0, 1, 1, 2, LINE.length), insertion);
  let countedLineCount = 0;
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
      const line = edits.reduce<Buffer>(
        (bytes, [start, length, inserted]) =>
          Buffer.concat([bytes.subarray(0, start), inserted, bytes.subarray(start + length)]),
        Buffer.from(LINE),
      );
      const status = getFastPathStatus(line);
      if (status === undefined) return;
      countedLineCount++;
      const cursor = new LineCursor(Buffer.concat([line, Buffer.from('\n')]));
      cursor.advance();
      expect(status).toBe(classifyAtCursor(cursor));
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(countedLineCount).toBeGreaterThan(500);
});

test.each([
  [false, ['-', '2', '20', '-20', '2000', '2x0', '2.0', '200,']],
  [true, ['-200', '+200', '020', '0200', '-0200', '2_00']],
])('isAmbiguousStatus is %s for %j', (expected, columns) => {
  expect(columns.filter((column) => isAmbiguousStatus(column) !== expected)).toEqual([]);
});
