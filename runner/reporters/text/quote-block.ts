import { explainContrast } from '../../messages/contrast.ts';
import { formatText } from '../../messages/message.ts';
import { reportMessages } from '../../messages/report.ts';
import { contrastStrings } from '../../utils/text/contrast.ts';
import { escapeControlCharacters, truncateText } from '../../utils/text/escape.ts';
import { pairLines } from '../../utils/text/line-pairs.ts';
import { notationMessages } from '../../utils/text/notation-messages.ts';
import { takeColumns } from '../../utils/text/width.ts';

const HEAD_LINES = 7;
const TAIL_LINES = 2;
const MAX_LINE_LENGTH = 200;

/** Returns the lines of `text`, escaped and prefixed with a gutter that separates them from the report. */
export function quoteBlock(text: string, width = Infinity): string[] {
  return quoteLines(splitBlock(text)).flatMap((line) => wrapQuotedLine(line, width));
}

export interface BlockPair {
  expected: string[];
  actual: string[];
  explanation?: string;
}

/** Like `quoteBlock` for both texts, but their first difference is never elided, truncated or displayed alike. */
export function quoteBlockPair(expected: string, actual: string, width = Infinity): BlockPair {
  const [expectedLines, actualLines] = [splitBlock(expected), splitBlock(actual)];
  const { missingIndexes, extraIndexes, pairs } = pairLines(expectedLines, actualLines);
  const [expectedOverrides, actualOverrides] = [new Map<number, string>(), new Map<number, string>()];
  const explanations = pairs.map(({ expectedIndex, actualIndex }) => {
    const contrast = contrastStrings(
      expectedLines[expectedIndex] ?? '',
      actualLines[actualIndex] ?? '',
      MAX_LINE_LENGTH,
    );
    expectedOverrides.set(expectedIndex, markEmptyLine(contrast.expected, contrast.actual));
    actualOverrides.set(actualIndex, markEmptyLine(contrast.actual, contrast.expected));
    return explainContrast(contrast);
  });
  const onlyNewlineDiffers = expected !== actual && missingIndexes.length + extraIndexes.length === 0;
  const formatLines = (text: string, lines: string[]): string[] => [
    ...lines.flatMap((line) => wrapQuotedLine(line, width)),
    ...(onlyNewlineDiffers && !text.endsWith('\n') ? [formatText(reportMessages.noFinalNewline())] : []),
  ];
  return {
    expected: formatLines(expected, quoteLines(expectedLines, missingIndexes[0], expectedOverrides)),
    actual: formatLines(
      actual,
      quoteLines(actualLines, pairs[0]?.actualIndex ?? extraIndexes[0], actualOverrides),
    ),
    explanation: explanations[0] && formatText(explanations[0]),
  };
}

function markEmptyLine(line: string, other: string): string {
  const emptyLine = formatText(notationMessages.emptyLine());
  if (line === '') return emptyLine;
  return line === emptyLine && other === '' ? formatText(notationMessages.literal({ text: line })) : line;
}

function splitBlock(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** Wraps `line` at `width` columns. Continuation lines get a dotted gutter. */
function wrapQuotedLine(line: string, width: number): string[] {
  const head = width === Infinity ? line : takeColumns(line, width);
  return head === line ? [line] : [head, ...wrapQuotedLine(`┆ ${line.slice(head.length)}`, width)];
}

/** The line at `requiredIndex` is never elided. `overrides` contains lines that are already escaped, by index. */
function quoteLines(lines: string[], requiredIndex = 0, overrides = new Map<number, string>()): string[] {
  if (lines.length === 0) return [formatText(reportMessages.emptyBlock())];
  const quoteRange = (start: number, end: number): string[] =>
    lines.slice(start, end).map((line, offset) => `│ ${overrides.get(start + offset) ?? escapeLine(line)}`);
  if (lines.length <= HEAD_LINES + TAIL_LINES + 3) return quoteRange(0, lines.length);
  const tailStart = lines.length - TAIL_LINES;
  const formatOmission = (start: number, end: number): string[] =>
    start < end ? [formatText(reportMessages.omittedLines({ count: end - start, total: lines.length }))] : [];
  const middle =
    requiredIndex < HEAD_LINES || requiredIndex >= tailStart
      ? formatOmission(HEAD_LINES, tailStart)
      : [
          ...formatOmission(HEAD_LINES, requiredIndex),
          ...quoteRange(requiredIndex, requiredIndex + 1),
          ...formatOmission(requiredIndex + 1, tailStart),
        ];
  return [...quoteRange(0, HEAD_LINES), ...middle, ...quoteRange(tailStart, lines.length)];
}

function escapeLine(line: string): string {
  if (line === '') return formatText(notationMessages.emptyLine());
  return escapeControlCharacters(truncateText(line, MAX_LINE_LENGTH)).replace(/ (?= *(<CR>)?$)/g, '<SPACE>');
}
