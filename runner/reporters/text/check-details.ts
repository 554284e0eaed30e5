import type { CheckResult } from '../../engine/result.ts';
import { formatText, type Text } from '../../messages/message.ts';
import { reportMessages } from '../../messages/report.ts';
import { escapeControlCharacters, truncateText } from '../../utils/text/escape.ts';
import { padToWidth } from '../../utils/text/width.ts';
import { quoteBlock, quoteBlockPair } from './quote-block.ts';
import { wrapText } from './style.ts';

const LABEL_WIDTH = 10;
const MAX_BLOCK_COUNT = 12;
const MAX_PROSE_LENGTH = 1500;
const MAX_COMMAND_LENGTH = 1200;

/** Returns the escaped and truncated text below the title of `check`. Empty for a pass without advice. */
export function formatCheckDetails(
  check: CheckResult,
  width = Infinity,
  styleLabel: (label: string) => string = String,
): string {
  const formatProse = (text: string, indent = LABEL_WIDTH): string[] => wrapProse(text, width - indent);
  const formatBlock = (text: string): string[] => quoteBlock(text, width - LABEL_WIDTH);
  const { counterexample, mistake, mistakeSummary, stderr } = check;
  const { expected, actual } = counterexample ?? check;
  const formatSection = (
    label: Text,
    text: string | undefined,
    formatLines: (text: string) => string[],
  ): string[] => labelLines(label, text === undefined ? [] : formatLines(text), styleLabel);
  const trace = counterexample?.pipeline;
  const formatTitledBlocks = (label: Text, blocks: [title: string, text: string][]): string[] => {
    const lines = blocks
      .slice(0, MAX_BLOCK_COUNT)
      .flatMap(([title, text]) => [...formatProse(title), ...formatBlock(text)]);
    const count = blocks.length - MAX_BLOCK_COUNT;
    if (count > 0) lines.push(formatText(reportMessages.omittedBlocks({ count })));
    return labelLines(label, lines, styleLabel);
  };
  const pair =
    expected === undefined || actual === undefined
      ? undefined
      : quoteBlockPair(expected, actual, width - LABEL_WIDTH);
  return [
    ...splitMessage(check).flatMap((line) => formatProse(line, 0)),
    ...(trace
      ? [
          ...formatTitledBlocks(
            reportMessages.inputLabel(),
            trace.files.map(({ name, content }) => [name, content]),
          ),
          ...formatSection(reportMessages.scheduleLabel(), trace.schedule, formatProse),
          ...formatTitledBlocks(
            reportMessages.recordsLabel(),
            trace.stages.map(({ title, records }) => [title, records]),
          ),
        ]
      : formatSection(reportMessages.inputLabel(), counterexample?.input, formatBlock)),
    ...formatSection(reportMessages.expectedLabel(), expected, (text) => pair?.expected ?? formatBlock(text)),
    ...formatSection(reportMessages.actualLabel(), actual, (text) => pair?.actual ?? formatBlock(text)),
    ...formatSection(reportMessages.differenceLabel(), pair?.explanation, formatProse),
    ...formatSection(reportMessages.crashLabel(), counterexample?.crash, formatBlock),
    ...formatTitledBlocks(reportMessages.stderrLabel(), stderr ? [[stderr.caption, stderr.text]] : []),
    ...formatSection(reportMessages.mistakeLabel(), mistake && `${mistakeSummary} [${mistake}]`, formatProse),
    ...formatSection(reportMessages.hintLabel(), check.hint, formatProse),
    ...formatSection(reportMessages.commandLabel(), counterexample?.command, formatCommand),
    ...check.advice.flatMap((advice) => formatSection(reportMessages.adviceLabel(), advice, formatProse)),
  ].join('\n');
}

/** Returns the lines that give the points of a failed `check` and their reason. Empty if it has no `scoreReason`. */
export function formatCredit(
  { score, maxScore, scoreReason }: CheckResult,
  width = Infinity,
  styleLabel: (label: string) => string = String,
): string[] {
  if (scoreReason === undefined) return [];
  const text = formatText([reportMessages.points({ score, maxScore }), scoreReason]);
  return labelLines(reportMessages.creditLabel(), wrapProse(text, width - LABEL_WIDTH), styleLabel);
}

/** Returns the details and the credit of `check` as unstyled, unwrapped text. */
export function formatExplanation(check: CheckResult): string {
  return [formatCheckDetails(check), ...formatCredit(check)].join('\n');
}

function wrapProse(text: string, width: number): string[] {
  return wrapText(escapeControlCharacters(truncateText(text, MAX_PROSE_LENGTH)), width);
}

function labelLines(label: Text, lines: string[], styleLabel: (label: string) => string): string[] {
  return lines.map((line, index) =>
    index === 0
      ? styleLabel(padToWidth(formatText(label), LABEL_WIDTH)) + line
      : ' '.repeat(LABEL_WIDTH) + line,
  );
}

/** Splits only an error's `message` into lines. A failure's may quote student output, so its newlines are escaped. */
function splitMessage({ status, message }: CheckResult): string[] {
  if (status === 'pass') return [];
  return status === 'error' ? message.split('\n') : [message];
}

/** Omits a long command instead of truncating it, because a truncated command would do something else. */
function formatCommand(text: string): string[] {
  return [
    text.length <= MAX_COMMAND_LENGTH
      ? escapeControlCharacters(text)
      : formatText(reportMessages.commandTooLong()),
  ];
}
