import { eastAsianWidth } from 'get-east-asian-width';

/** Returns the number of terminal columns that `text` occupies. A Hangul syllable takes two. */
export function getDisplayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text.normalize('NFC').replace(/\p{Mn}/gu, ''))
    width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

/** Appends spaces to `text` until it occupies `width` columns. */
export function padToWidth(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - getDisplayWidth(text)));
}

/** Returns the longest prefix of `text` that fits in `width` columns. */
export function takeColumns(text: string, width: number): string {
  let prefix = '';
  let remainingWidth = width;
  for (const character of text) {
    remainingWidth -= getDisplayWidth(character);
    if (remainingWidth < 0) break;
    prefix += character;
  }
  return prefix;
}
