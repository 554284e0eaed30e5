import { formatText } from './message.ts';
import { notationMessages } from './notation-messages.ts';

const ESCAPE_SEQUENCES: Record<string, string> = {
  '\t': '<TAB>',
  '\r': '<CR>',
  '\n': '<LF>',
  '\x1b': '<ESC>',
  ' ': '<SPACE>',
};

/** Control and format characters (bidi overrides, the BOM), line separators, lone surrogates, and spaces other than U+0020. */
const INVISIBLE_CHARACTER = /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}]/gu;

/** Replaces the invisible characters of `text` with escape sequences, so that it cannot move the cursor or start a new line. */
export function escapeControlCharacters(text: string): string {
  return text.replace(INVISIBLE_CHARACTER, escapeCharacter);
}

/** Escapes only control characters, line separators and bidirectional overrides. Keeps the spaces and joiners of prose. */
export function escapeLayoutCharacters(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, escapeCharacter);
}

/** Returns the escape sequence of `character`, such as `<TAB>`, `<SPACE>` or `<U+00A0>`. */
export function escapeCharacter(character: string): string {
  return ESCAPE_SEQUENCES[character] ?? `<U+${formatCodePoint(character)}>`;
}

function formatCodePoint(character: string): string {
  return (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
}

/** Truncates `text` to `length` code units, and appends the number of omitted ones. */
export function truncateText(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
  return formatText(notationMessages.truncated({ start, count: text.length - start.length }));
}
