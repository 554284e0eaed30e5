import { isUtf8 } from 'node:buffer';
import { canStartUnusualCharacter, hasUnusualCharacter } from './ambiguous-text.ts';
import { findNextUnprintable, SCAN_PADDING_BYTES } from './byte-scans.ts';

const TAB = 0x09;
const LF = 0x0a;
/** Per UTF-16 code unit. */
const MAX_UTF8_BYTES = 3;

let sharedCursor: LineCursor | undefined;

/** Iterates over LF-terminated lines without copying or decoding them. */
export class LineCursor {
  start = 0;
  /** The offset of the line's LF. */
  end = -1;
  /** Whether the line contains an unusual character, which makes its column boundaries ambiguous. */
  isUnusual = false;
  readonly view: DataView;
  private readonly isValidUtf8: boolean;

  constructor(private readonly bytes: Buffer) {
    const paddingBytes = bytes.buffer.byteLength - bytes.byteOffset - bytes.length;
    const paddedBytes =
      paddingBytes >= SCAN_PADDING_BYTES ? bytes : Buffer.concat([bytes], bytes.length + SCAN_PADDING_BYTES);
    this.view = new DataView(paddedBytes.buffer, paddedBytes.byteOffset, bytes.length + SCAN_PADDING_BYTES);
    this.isValidUtf8 = isUtf8(bytes);
  }

  /**
   * Returns a shared cursor on `line`, valid until the next call. Allocating a buffer costs more than
   * classifying a line.
   */
  static fromLine(line: string): LineCursor {
    const maxBytes = MAX_UTF8_BYTES * line.length + 1;
    if (!sharedCursor || sharedCursor.bytes.length < maxBytes)
      sharedCursor = new LineCursor(Buffer.alloc(maxBytes + SCAN_PADDING_BYTES).subarray(0, maxBytes));
    sharedCursor.bytes[sharedCursor.bytes.write(line)] = LF;
    sharedCursor.end = -1;
    sharedCursor.advance();
    return sharedCursor;
  }

  get byteCount(): number {
    return this.bytes.length;
  }

  /** Moves to the line at offset `start`, by default the next. Returns false at the end of the buffer. */
  advance(start = this.end + 1): boolean {
    this.start = start;
    if (this.start >= this.bytes.length) return false;
    this.end = findNextUnprintable(this.view, this.start);
    this.isUnusual = this.view.getUint8(this.end) !== LF && this.scanToLineEnd();
    return true;
  }

  decodeText(from = this.start, to = this.end): string {
    return this.bytes.toString('utf8', from, to);
  }

  /**
   * Advances `end` from the first unprintable byte to the LF. Returns whether the line has an unusual
   * character.
   */
  private scanToLineEnd(): boolean {
    const { view, isValidUtf8 } = this;
    let mayBeUnusual = false;
    let offset = this.end;
    for (let byte = view.getUint8(offset); byte !== LF; byte = view.getUint8(offset)) {
      mayBeUnusual ||= byte !== TAB && (!isValidUtf8 || canStartUnusualCharacter(byte));
      offset = view.getUint8(offset + 1) < 0x80 ? findNextUnprintable(view, offset + 1) : offset + 1;
    }
    this.end = offset;
    return mayBeUnusual && hasUnusualCharacter(this.decodeText());
  }
}
