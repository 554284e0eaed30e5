import { isUtf8 } from 'node:buffer';

/** Python's `surrogateescape` maps an invalid byte to this code point plus the byte. */
const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /[\udc80-\udcff]/gu;

/** In latin1 text: a lead byte with as many continuation bytes as it announces, or any other non-ASCII byte. */
const NON_ASCII_SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/**
 * Decodes UTF-8 as Python's `surrogateescape` does: each invalid byte becomes a lone surrogate.
 * Hadoop compares keys as bytes, so different bytes must give different strings.
 */
export function decodeLosslessly(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(NON_ASCII_SEQUENCE, (match) => {
    const sequence = Buffer.from(match, 'latin1');
    if (isUtf8(sequence)) return sequence.toString();
    return String.fromCharCode(...Array.from(sequence, (byte) => ESCAPE_BASE + byte));
  });
}

/** For display: replaces each invalid byte that `decodeLosslessly` escaped with text such as `<0xE9>`. */
export function formatInvalidBytes(text: string): string {
  return text.replace(ESCAPED_BYTE, (surrogate) => {
    const byte = surrogate.charCodeAt(0) - ESCAPE_BASE;
    return `<0x${byte.toString(16).toUpperCase()}>`;
  });
}

/** Returns the UTF-8 bytes of `text` as a latin1 string: one character for each byte. */
export function encodeAsLatin1(text: string): string {
  return Buffer.from(text).toString('latin1');
}
