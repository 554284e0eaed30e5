import type { CheckResult, Result } from '../../engine/result.ts';
import type { Counterexample } from '../../messages/failure.ts';
import { escapeControlCharacters, escapeLayoutCharacters, truncateText } from '../../utils/text/escape.ts';
import { quoteBlockPair } from '../text/quote-block.ts';
import { findCrashLocation } from './crash-location.ts';
import type { CheckDetail, ResultDetail, SourceFile } from './page-data.ts';

/** A counterexample can have hundreds of kilobytes. The student's result file keeps the full text. */
const MAX_CHARACTERS = 1200;
const MAX_BLOCK_COUNT = 12;

export function buildResultDetail({ error, steps }: Result, files: readonly SourceFile[]): ResultDetail {
  return {
    files: files.map(formatSourceFile),
    stepScores: steps.map(({ score }) => score),
    error: formatOptionalBlock(error),
    checks: steps.map((step) => step.checks.map((check) => buildCheckDetail(check, files))),
  };
}

/** Normalizes line endings as Python does, and escapes the characters that could hide or reorder code. */
function formatSourceFile({ name, text, isTruncated }: SourceFile): SourceFile {
  return {
    name: escapeControlCharacters(name),
    text: text.replace(/\r\n?/g, '\n').replace(/[^\n\t]+/g, escapeLayoutCharacters),
    isTruncated,
  };
}

function buildCheckDetail(check: CheckResult, files: readonly SourceFile[]): CheckDetail | null {
  const { status, score, mistake, counterexample, stderr, advice } = check;
  if (status === 'pass' && advice.length === 0) return null;
  const crashLocation = findCrashLocation(check, files);
  const { explanation, ...contrasted } = diffValues(counterexample ?? check);
  return {
    status,
    score,
    scoreReason: check.scoreReason && formatProse(check.scoreReason),
    mistake,
    message:
      status === 'pass' ? '' : formatProse(explanation ? `${check.message} ${explanation}` : check.message),
    hint: check.hint && formatProse(check.hint),
    expected: formatOptionalBlock(check.expected),
    actual: formatOptionalBlock(check.actual),
    ...(counterexample
      ? { counterexample: { ...formatCounterexample(counterexample), ...contrasted } }
      : contrasted),
    stderr: stderr && { ...stderr, caption: formatProse(stderr.caption), text: formatLines(stderr.text) },
    advice: advice.map(formatProse),
    crashLocation: crashLocation && { ...crashLocation, error: formatProse(crashLocation.error) },
  };
}

type Contrast = Pick<CheckResult, 'expected' | 'actual'> & { explanation?: string };

/** Returns replacements for `expected` and `actual` if they would look alike or be truncated before they differ. */
function diffValues({ expected, actual }: Contrast): Contrast {
  if (expected === undefined || actual === undefined || expected === actual) return {};
  const pair = quoteBlockPair(expected, actual);
  const hasSameStart =
    formatBlock(expected.slice(0, MAX_CHARACTERS)) === formatBlock(actual.slice(0, MAX_CHARACTERS));
  if (pair.explanation === undefined && !hasSameStart) return {};
  return {
    expected: pair.expected.join('\n'),
    actual: pair.actual.join('\n'),
    explanation: pair.explanation,
  };
}

function formatCounterexample({
  input,
  expected,
  actual,
  command = '',
  crash,
  pipeline,
}: Counterexample<string>): Counterexample<string> {
  return {
    input: formatBlock(input),
    expected: formatBlock(expected),
    actual: formatBlock(actual),
    crash: formatOptionalBlock(crash),
    pipeline: pipeline && {
      files: pipeline.files
        .slice(0, MAX_BLOCK_COUNT)
        .map(({ name, content }) => ({ name: formatProse(name), content: formatBlock(content) })),
      schedule: formatProse(pipeline.schedule),
      stages: pipeline.stages
        .slice(0, MAX_BLOCK_COUNT)
        .map(({ title, records }) => ({ title: formatProse(title), records: formatBlock(records) })),
    },
    // A truncated command is unusable, so a long one is omitted.
    command: command.length <= MAX_CHARACTERS ? formatBlock(command) : undefined,
  };
}

/** Truncates each line instead of the end of `text`, which has the exception. */
function formatLines(text: string): string {
  return text.split('\n').map(formatBlock).join('\n');
}

function formatOptionalBlock(text?: string): string | undefined {
  return text === undefined ? undefined : formatBlock(text);
}

/** Like `formatBlock`, but also escapes tabs. */
function formatProse(text: string): string {
  return formatBlock(text).replace(/\t/g, escapeControlCharacters);
}

/** Truncates `text` and escapes its control characters, except newlines and tabs, which the page renders. */
function formatBlock(text: string): string {
  return truncateText(text, MAX_CHARACTERS).replace(/[^\n\t]+/g, escapeControlCharacters);
}
