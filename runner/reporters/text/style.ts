import { getDisplayWidth } from '../../utils/text/width.ts';

/** Options of the text reporter. Output that is not a terminal gets no color and no `width`. */
export interface Style {
  color: boolean;
  width?: number;
}

/** Wraps `text` at spaces. A word wider than `width` columns is not split. */
export function wrapText(text: string, width = Infinity): string[] {
  if (width === Infinity || getDisplayWidth(text) <= width) return [text];
  const lines: string[] = [];
  let line = '';
  for (const spacesAndWord of text.match(/ *[^ ]+/g) ?? []) {
    if (line !== '' && getDisplayWidth(line + spacesAndWord) > width) {
      lines.push(line);
      line = '';
    }
    line += line === '' ? spacesAndWord.trimStart() : spacesAndWord;
  }
  return [...lines, line];
}

const MIN_WIDTH = 60;
const MAX_WIDTH = 110;

/** Returns the style for stdout. Color requires a terminal, and NO_COLOR disables it. */
export function getStdoutStyle(): Style {
  if (!process.stdout.isTTY) return { color: false };
  return {
    color: !process.env.NO_COLOR && process.env.TERM !== 'dumb',
    width: Math.min(Math.max(process.stdout.columns, MIN_WIDTH), MAX_WIDTH),
  };
}
