// The fast path of countByStatus: one pass over each line, eight bytes at a time. As in byte-scans.ts, masks and
// helpers are inlined for speed.
import { STATUS_COLUMN } from './line-rule.ts';

/**
 * A state below this is twice the number of started columns, plus 1 inside a column. Any other state is this
 * plus the index of the status column's first byte among the last eight.
 */
const FIRST_FINAL_STATE = 2 * (STATUS_COLUMN + 1);

/** The next state, at index 256 × the current state + one non-whitespace bit for each of eight bytes. */
let cachedTransitions: Uint8Array | undefined;

function createTransitions(): Uint8Array {
  const transitions = new Uint8Array(256 * FIRST_FINAL_STATE);
  for (let index = 0; index < transitions.length; index++) {
    const bits = index & 0xff;
    let starts = bits & ~((bits << 1) | ((index >> 8) & 1));
    let columnCount = index >> 9;
    for (; starts !== 0 && columnCount < STATUS_COLUMN; columnCount++) starts &= starts - 1;
    transitions[index] =
      starts === 0 ? 2 * columnCount + (bits >> 7) : FIRST_FINAL_STATE + 31 - Math.clz32(starts & -starts);
  }
  return transitions;
}

/**
 * Adds the consecutive plain lines from offset `from` to `lineCountByStatus`. Returns the offset of the first
 * other line, or `end`. A plain line is valid, is not indented, has one space after its status, and is printable
 * ASCII except for U+4000 to U+CFFF after the status. `classifyAtCursor` gives such a line the same status.
 */
export function countPlainLines(
  view: DataView,
  from: number,
  end: number,
  lineCountByStatus: Int32Array,
): number {
  const transitions = (cachedTransitions ??= createTransitions());
  const firstFinalState = FIRST_FINAL_STATE | 0;
  let start = from | 0;
  while (start < end) {
    const firstByte = view.getUint8(start);
    if (firstByte <= 0x20 || firstByte === 0x23) return start;

    let offset = start;
    let state = 0;
    do {
      const low = view.getInt32(offset, true);
      const high = view.getInt32((offset + 4) | 0, true);
      const unprintable = (low - 0x20202020) | (low + 0x01010101) | (high - 0x20202020) | (high + 0x01010101);
      if ((unprintable & 0x80808080) !== 0) return start;
      const flags = (((low + 0x5f5f5f5f) >>> 7) & 0x01010101) | (((high + 0x5f5f5f5f) >>> 3) & 0x10101010);
      state = transitions[(state << 8) | (Math.imul(flags, 0x01020408) >>> 24)] as number;
      offset = (offset + 8) | 0;
    } while (state < firstFinalState);
    offset = (offset - 8 + state - firstFinalState) | 0;

    // Three digits, of which the first is not 0, then a space and another column.
    const digits = view.getInt32(offset, true) ^ 0x20303030;
    if ((((digits + 0x7f767676) | digits) & 0x80808080) !== 0 || (digits & 15) === 0) return start;
    offset = (offset + 4) | 0;
    if (view.getUint8(offset) <= 0x20) return start;

    for (;;) {
      const low = view.getInt32(offset, true);
      const high = view.getInt32((offset + 4) | 0, true);
      const lowFlags = (low - 0x20202020) | (low + 0x01010101);
      const highFlags = (high - 0x20202020) | (high + 0x01010101);
      if (((lowFlags | highFlags) & 0x80808080) === 0) {
        offset = (offset + 8) | 0;
        continue;
      }
      const flags = ((lowFlags >>> 7) & 0x01010101) | ((highFlags >>> 3) & 0x10101010);
      const bits = Math.imul(flags, 0x01020408) >>> 24;
      offset = (offset + 31 - Math.clz32(bits ^ (bits - 1))) | 0;
      const bytes = view.getInt32(offset, true);
      const leadByte = bytes & 0xff;
      if (leadByte === 0x0a) break;
      if (leadByte < 0xe4 || leadByte > 0xec || (bytes & 0xc0c000) !== 0x808000) return start;
      offset = (offset + 3) | 0;
    }

    const status = (digits & 15) * 100 + ((digits >> 8) & 15) * 10 + ((digits >> 16) & 15);
    lineCountByStatus[status] = ((lineCountByStatus[status] as number) + 1) | 0;
    start = (offset + 1) | 0;
  }
  return start;
}
