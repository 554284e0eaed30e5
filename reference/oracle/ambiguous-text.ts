// Characters and statuses that correct programs treat differently. Lines that contain them are not graded.

/** Control characters except the tab, Unicode spaces, the BOM, and U+FFFD, which invalid UTF-8 decodes to. */
export const UNUSUAL_CHARACTERS =
  // eslint-disable-next-line no-control-regex
  /[\0-\x08\n-\x1f\x7f-\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff\ufffd]/g;

export function hasUnusualCharacter(text: string): boolean {
  return text.search(UNUSUAL_CHARACTERS) >= 0;
}

/**
 * Tests whether `byte`, which is valid UTF-8 and neither a tab nor printable ASCII, can start an unusual
 * character.
 */
export function canStartUnusualCharacter(byte: number): boolean {
  return byte < 0x80 || byte === 0xc2 || (byte >= 0xe1 && byte <= 0xe3) || byte === 0xef;
}

const NUMBER_LIKE = /^[+-]?[\p{N}_]+$/u;
/** A fast path: an ASCII integer that does not have three digits, or a column with a character that no number has. */
const COMMON_BAD_STATUS = /^-?(?:[1-9](?:\d|\d{3,})?)?$|[",./a-z]/;
const DECIMAL_DIGIT = /\p{Nd}/u;

/**
 * Tests whether isdigit(), int() and [0-9]{3} disagree on `column`, which is not a status from 100 to 999: it
 * has a leading zero, three digits with a sign or "_", or non-ASCII digits.
 */
export function isAmbiguousStatus(column: string): boolean {
  if (COMMON_BAD_STATUS.test(column)) return false;
  return NUMBER_LIKE.test(column) && (/^0.|[^ -~]/.test(column) || listStatusKeys(column).length > 0);
}

/** Returns the keys that a program may print if it accepts `column` as a status: its text and its numeric value. */
export function listStatusKeys(column: string): string[] {
  if (!NUMBER_LIKE.test(column)) return [];
  const digits = Array.from(column.replace(/[+_-]/g, ''), toAsciiDigit);
  const number = digits.join('').replace(/^0+(?=.)/, '');
  return digits.length === 3 || number.length === 3 ? [column, number] : [];
}

/**
 * Converts a digit of any script to ASCII. Unicode encodes each script's decimal digits consecutively from
 * zero.
 */
function toAsciiDigit(character: string): string {
  if (!DECIMAL_DIGIT.test(character)) return character.normalize('NFKC');
  const codePoint = character.codePointAt(0) ?? 0;
  let precedingDigitCount = 0;
  while (DECIMAL_DIGIT.test(String.fromCodePoint(codePoint - precedingDigitCount - 1))) precedingDigitCount++;
  return String(precedingDigitCount % 10);
}
