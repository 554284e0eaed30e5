import { addDoubtful, addSettled, emptyTally, type KeyCounts } from 'hadoop-streaming-grader';
import { listValidInterpretations } from './interpretations.ts';
import { LineCursor } from './line-cursor.ts';
import { classifyAtCursor, isUngraded, MIN_STATUS } from './line-rule.ts';
import { countPlainLines } from './plain-lines.ts';

/** Counts the valid lines of `chunk` by status. */
export function countByStatus(chunk: Buffer): KeyCounts {
  const keyCounts = emptyTally();
  const lineCountByCode = countLinesByCode(new LineCursor(chunk), (line) => {
    const keys = listValidInterpretations(line).flatMap(({ statusKeys }) => statusKeys);
    addDoubtful(keyCounts, keys);
  });
  for (let code = 0; code < lineCountByCode.length; code++) {
    const lineCount = lineCountByCode[code] ?? 0;
    keyCounts.lines += lineCount;
    if (lineCount > 0 && code >= MIN_STATUS) addSettled(keyCounts, String(code), lineCount);
  }
  return keyCounts;
}

function countLinesByCode(line: LineCursor, onUngraded: (line: string) => void): Int32Array {
  const lineCountByCode = new Int32Array(1000);
  while (line.advance(countPlainLines(line.view, line.end + 1, line.byteCount, lineCountByCode))) {
    const code = classifyAtCursor(line);
    lineCountByCode[code] = (lineCountByCode[code] ?? 0) + 1;
    if (isUngraded(code)) onUngraded(line.decodeText());
  }
  return lineCountByCode;
}
