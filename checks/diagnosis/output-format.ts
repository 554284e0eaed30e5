// Diagnosers of correct results that are printed in a format that Hadoop would misread.
import type { Mistake } from '../../runner/messages/mistake.ts';
import { getStderrTail } from '../../runner/sandbox/runtimes/runtime.ts';
import { counterMistakes } from '../messages/mistakes/counter.ts';
import { outputMistakes } from '../messages/mistakes/output.ts';
import { diffLines, hasSameLines } from '../oracle/difference.ts';
import { getKey } from '../oracle/groups.ts';
import type { Lines } from '../oracle/oracle.ts';
import { type Diagnoser, where } from './diagnoser.ts';

/** The pattern in diagnoseSeparators backtracks, so it is applied only to shorter lines. */
const MAX_MATCH_LENGTH = 200;

const sortFields = (line: string): string => line.split('\t').sort().join('\t');

export const diagnoseBlankLines: Diagnoser = ({ printed, expected, crashed }) =>
  !crashed &&
  hasSameLines(
    expected,
    printed.filter((line) => line.trim() !== ''),
  ) &&
  outputMistakes['blank-output-lines'];

export const diagnoseOutputFormat: Diagnoser = where(
  ({ crashed, expected }) => !crashed && expected.length > 0,
  ({ printed }) =>
    printed.some((line) => /reporter:counter/i.test(line)) && counterMistakes['counter-on-stdout'],
  ({ printed, expected, outcome }) =>
    printed.length === 0 &&
    diffLines(expected, getStderrTail(outcome.stderr)).missing.length === 0 &&
    outputMistakes['output-on-stderr'],
  diagnoseBlankLines,
  ({ printed, expected }) => areLinesConcatenated(expected, printed) && outputMistakes['missing-newline'],
  ({ printed, expected }) =>
    hasSameLines(
      expected.map(getKey),
      printed.map((line) => line.trimEnd()),
    ) && outputMistakes['value-missing'],
  ({ printed, expected }) =>
    hasSameLines(expected.map(sortFields), printed.map(sortFields)) && outputMistakes['fields-swapped'],
  ({ printed, expected }) => {
    const { missing, extra } = diffLines(expected, printed);
    const [record = ''] = missing;
    return (
      missing.length === extra.length &&
      (diagnoseSeparators(record, extra) ?? diagnoseSpacing(record, extra[0] ?? ''))
    );
  },
);

/** Whether `printed` is `expected` without line terminators, or with a literal `\n` or `/n` in their place. */
function areLinesConcatenated(expected: Lines, printed: Lines): boolean {
  const joinText = (lines: Lines): string =>
    lines
      .join('')
      .replace(/[\\/]n/g, '')
      .replaceAll(' ', '');
  const hasLiteralNewline = printed.length === 1 && /[\\/]n$/.test(printed[0] ?? '');
  return (printed.length < expected.length || hasLiteralNewline) && joinText(printed) === joinText(expected);
}

/** Finds a line of `actualLines` that has the fields of `record`, and diagnoses the text around and between them. */
function diagnoseSeparators(record: string, actualLines: Lines): Mistake | undefined {
  const gap = String.raw`((?:[\\/]t|<TAB>|<tab>|b'|[^\p{L}\p{N}])*?)`;
  const fields = record.split('\t').map((field) => field.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&'));
  const pattern = new RegExp(`^${gap}${fields.join(gap)}${gap}$`, 'u');
  const match = actualLines
    .slice(0, 20)
    .flatMap((line) => (line.length < MAX_MATCH_LENGTH && pattern.exec(line)?.slice(1)) || []);
  const [before, ...between] = match.slice(0, fields.length + 1);
  const after = between.pop();
  if (before === undefined || after === undefined) return undefined;

  if (/^(b'|[([{]b?')/.test(before)) return outputMistakes['python-repr'];
  if ((before + after).trim() !== '') return undefined;
  if (between.every((text) => /^ *\t *$/.test(text))) return outputMistakes['padded-fields'];
  if (between.every((text) => /^( +|\t)$/.test(text))) return outputMistakes['space-for-tab'];
  // Text next to a real tab is part of a wrong key or value, not of the separator.
  return between.every((text) => !text.includes('\t') || text.trim() === '')
    ? outputMistakes['wrong-separator']
    : undefined;
}

/** Diagnoses the whitespace of a `line` whose fields also differ from `record`, so that only field counts can be compared. */
function diagnoseSpacing(record: string, line: string): Mistake | undefined {
  const countFields = (text: string, separator: RegExp): number => text.trim().split(separator).length;
  if (record.includes(' ') || countFields(line, /\s+/) !== countFields(record, /\t/)) return undefined;
  if (countFields(line, /\t/) < countFields(record, /\t/)) return outputMistakes['space-for-tab'];
  // A space on one side of the tab may be part of the wrong field.
  return line.includes(' \t ') ? outputMistakes['padded-fields'] : undefined;
}
