// Formats two strings so that their first difference is visible.
import { escapeCharacter, escapeControlCharacters, truncateText } from './escape.ts';
import { formatText } from './message.ts';
import { notationMessages } from './notation-messages.ts';

export interface StringPair {
  expected: string;
  actual: string;
}

export interface Contrast extends StringPair {
  /** An escape sequence, such as `<TAB>`, that `actual` has as literal text where `expected` has the character. */
  literalEscape?: string;
  /** True if the strings are equal after Unicode normalization. */
  differsInNormalization?: boolean;
  /** The 1-based code point position of the first difference, if truncation or similar glyphs hide it. */
  differencePosition?: number;
}

/** Code units that are kept on either side of the first difference. */
const CONTEXT_LENGTH = 24;
const ESCAPE_SEQUENCE = /^<(?:TAB|CR|LF|ESC|SPACE|U\+[0-9A-F]{4,6})>/;
/** ASCII and composed Hangul, no two of which share a glyph. Any other character may be a homoglyph. */
const UNAMBIGUOUS = /^[!-~가-힣]$/;
const FIRST_CLUSTER = /^.[\p{M}\u1160-\u11ff]*/su;
const SIMILAR_ASCII = /^(?:[0Oo]{2}|[1Il|]{2}|['`]{2})$/;

/** In UTF-16 code units, and never inside a surrogate pair. */
export function getCommonPrefixLength(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first.codePointAt(length) === second.codePointAt(length))
    length += (first.codePointAt(length) ?? 0) > 0xffff ? 2 : 1;
  return length;
}

/** Truncates both strings to about `maxLength` code units that include their first difference. */
export function truncateAroundDifference(expected: string, actual: string, maxLength: number): StringPair {
  const index = getCommonPrefixLength(expected, actual);
  const isHidden =
    expected !== actual &&
    Math.max(expected.length, actual.length) > maxLength &&
    index > maxLength - CONTEXT_LENGTH;
  const truncateString = (text: string): string => {
    if (!isHidden) return truncateText(text, maxLength);
    const context = text.slice(index - CONTEXT_LENGTH, index).replace(/^[\uDC00-\uDFFF]/, '');
    return `…${context}${truncateText(text.slice(index), maxLength - CONTEXT_LENGTH)}`;
  };
  return { expected: truncateString(expected), actual: truncateString(actual) };
}

/** Both strings, truncated and escaped. If the arguments differ, the results differ visibly. `maxLength` is at least 48. */
export function contrastStrings(expected: string, actual: string, maxLength: number): Contrast {
  const truncated = truncateAroundDifference(expected, actual, maxLength);
  const index = getCommonPrefixLength(truncated.expected, truncated.actual);
  const [expectedGlyphs, actualGlyphs] = [
    toGlyphs(truncated.expected, index),
    toGlyphs(truncated.actual, index),
  ];
  const pair = {
    expected: markLiteralEscapes(expectedGlyphs, actualGlyphs),
    actual: markLiteralEscapes(actualGlyphs, expectedGlyphs),
  };
  if (expected === actual) return pair;

  const literalEscape = ESCAPE_SEQUENCE.exec(truncated.actual.slice(index))?.[0];
  if (literalEscape !== undefined && literalEscape === expectedGlyphs.rest[0])
    return { ...pair, literalEscape };
  if (expected.normalize() === actual.normalize()) return { ...pair, differsInNormalization: true };

  const fullIndex = getCommonPrefixLength(expected, actual);
  const isHardToSee =
    index !== fullIndex || SIMILAR_ASCII.test((expected[fullIndex] ?? '') + (actual[fullIndex] ?? ''));
  return isHardToSee ? { ...pair, differencePosition: [...expected.slice(0, fullIndex)].length + 1 } : pair;
}

interface Glyphs {
  prefix: string;
  /** What is displayed for each code point from the first difference on. */
  rest: string[];
}

function toGlyphs(text: string, differenceIndex: number): Glyphs {
  const clusterEnd = differenceIndex + (FIRST_CLUSTER.exec(text.slice(differenceIndex))?.[0].length ?? 0);
  const trailingStart = text.replace(/ *\r?$/, '').length;
  const glyphs: Glyphs = { prefix: '', rest: [] };
  let index = 0;
  for (const character of text) {
    const isAtDifference = index >= differenceIndex && index < clusterEnd;
    const isAmbiguous =
      character === ' '
        ? index >= trailingStart || (isAtDifference && (text[index - 1] ?? ' ') === ' ')
        : isAtDifference && !UNAMBIGUOUS.test(character);
    const glyph = isAmbiguous ? escapeCharacter(character) : escapeControlCharacters(character);
    if (index < differenceIndex) glyphs.prefix += glyph;
    else glyphs.rest.push(glyph);
    index += character.length;
  }
  return glyphs;
}

/** Joins the glyphs, and marks literal text that spells an escape sequence displayed in `other`. */
function markLiteralEscapes({ prefix, rest }: Glyphs, other: Glyphs): string {
  let text = prefix;
  for (let index = 0; index < rest.length; index++) {
    const literal =
      rest[index] === '<' ? ESCAPE_SEQUENCE.exec(rest.slice(index, index + 10).join(''))?.[0] : undefined;
    if (literal !== undefined && other.rest.includes(literal)) {
      text += formatText(notationMessages.literal({ text: literal }));
      index += literal.length - 1;
    } else {
      text += rest[index];
    }
  }
  return text;
}
