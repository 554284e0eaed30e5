import { memoizeByKey } from '../../../runner/utils/memoize.ts';
import { behavesLike, type Diagnoser, where } from '../../diagnosis/diagnoser.ts';
import { diagnoseBlankLines, diagnoseOutputFormat } from '../../diagnosis/output-format.ts';
import {
  branchOnSize,
  createLargeInputDiagnoser,
  createNoOutputDiagnoser,
  createStreamDiagnosers,
  diagnoseLongLine,
  diagnoseNonAsciiText,
} from '../../diagnosis/stream.ts';
import { diagnoseNonZeroExit } from '../../diagnosis/termination.ts';
import { mapperMistakes } from '../../messages/mistakes/mapper.ts';
import { outputMistakes } from '../../messages/mistakes/output.ts';
import { diffLines, hasSameLines } from '../../oracle/difference.ts';
import { getKey, sumByKey } from '../../oracle/groups.ts';
import { getExpectedLines, type Lines, type Oracle } from '../../oracle/oracle.ts';
import { getLineBuilder } from './guided/line-builder.ts';
import { getMapperInputs } from './inputs.ts';
import type { MapperRules } from './rules.ts';

/** Returns the diagnosers of a mapper's output, in order of precedence. */
export function createMapperDiagnosers(rules: MapperRules, oracle: Oracle): Diagnoser[] {
  const probe = getMapperInputs(rules).getProbe();
  const sizeDiagnosers = [
    diagnoseBlankLines,
    createExtraTextDiagnoser(rules),
    createLargeInputDiagnoser((input) => neutralizeLines(rules, input)),
    createEarlyStopDiagnoser(rules, oracle),
    diagnoseAnyNonAsciiText,
  ];
  const otherDiagnosers = [
    diagnoseOutputFormat,
    createBrokenLineDiagnoser(rules, oracle),
    diagnoseNonZeroExit,
    where(
      ({ input }) => input.every((line) => rules.judge(line).kind === 'valid'),
      ...createStreamDiagnosers(oracle, probe),
      behavesLike(
        mapperMistakes['mapper-aggregates'],
        async (input) => sumByKey(await getExpectedLines(oracle, input)),
        probe,
      ),
      createExtraTextDiagnoser(rules),
      createLongLineDiagnoser(rules),
      diagnoseAnyNonAsciiText,
      ...(rules.suspects ?? []),
      diagnoseWrongValue,
      createNoOutputDiagnoser(probe),
      createFirstLineDiagnoser(oracle, probe),
    ),
  ];
  return [branchOnSize(sizeDiagnosers, otherDiagnosers)];
}

/** Replaces each line of `input` with the baseline line, padded to the same byte count if possible. */
function neutralizeLines(rules: MapperRules, input: Lines): Lines {
  const builder = getLineBuilder(rules);
  const buildLine = memoizeByKey((byteCount: number) => {
    const [line = builder.baseline] = builder.generatePaddedLines(byteCount);
    return line;
  });
  return input.map((line) => buildLine(Buffer.byteLength(line)));
}

/** Confirms that length is the only cause: the mapper also fails on the baseline line with one field padded. */
function createLongLineDiagnoser(rules: MapperRules): Diagnoser {
  return async (context) => {
    const mistake = await diagnoseLongLine(context);
    if (!mistake) return undefined;
    const builder = getLineBuilder(rules);
    const byteCount = Math.max(...context.input.map((line) => Buffer.byteLength(line)));
    const probe = [byteCount, byteCount + builder.baseline.length].flatMap((size) => [
      ...builder.generatePaddedLines(size),
    ]);
    return (probe.length === 0 || (await context.failsOn(probe))) && mistake;
  };
}

/** Applies if the program passes without the input's broken lines. Detects a crash, a kept line or an early stop. */
function createBrokenLineDiagnoser(rules: MapperRules, oracle: Oracle): Diagnoser {
  const { judge, cases } = rules;
  const isValid = (line: string): boolean => judge(line).kind === 'valid';
  return async (context) => {
    const { input, expected, printed, crashed, passesOn, failsOn } = context;
    const broken = input.map((line) => judge(line)).filter((verdict) => verdict.kind === 'broken');
    if (broken.length === 0 || !(await passesOn(input.filter(isValid)))) return undefined;
    if (crashed) return mapperMistakes['crash-on-broken-line'];

    const { missing, extra } = diffLines(expected, printed);
    if (missing.length > 0) return createEarlyStopDiagnoser(rules, oracle)(context);
    if (!extra.every((line) => hasSameShape(expected[0] ?? '', line))) return outputMistakes['extra-output'];
    // A line that is kept only beside a similar valid line shows a cache, not a missing condition.
    return (
      broken.every(({ mistake }) => mistake === broken[0]?.mistake) &&
      (await failsOn(input.map((line) => (isValid(line) ? cases.valid[0] : line)))) &&
      broken[0]?.mistake
    );
  };
}

/** Detects a program that prints nothing for the valid lines after a broken one. */
function createEarlyStopDiagnoser({ judge, cases }: MapperRules, oracle: Oracle): Diagnoser {
  return async ({ input, crashed, printedOn }) => {
    const lastBrokenIndex = input.findLastIndex((line) => judge(line).kind === 'broken');
    if (crashed || lastBrokenIndex < 0) return undefined;
    // Two more lines distinguish a program that stops from one that loses only the next line.
    const probeOutput = await printedOn([...input, cases.valid[0], cases.valid[1] ?? cases.valid[0]]);
    const firstBrokenIndex = input.findIndex((line) => judge(line).kind === 'broken');
    for (const end of new Set([firstBrokenIndex, lastBrokenIndex]))
      if (probeOutput && hasSameLines(await getExpectedLines(oracle, input.slice(0, end)), probeOutput))
        return mapperMistakes['stops-at-broken-line'];
    return undefined;
  };
}

/** Detects a skipped first line despite other errors: the output has every key of `probe` but the first, in both line orders. */
function createFirstLineDiagnoser(oracle: Oracle, probe: Lines): Diagnoser {
  return async ({ printed, printedOn }) => {
    if (printed.length > 0) return undefined;
    for (const input of [probe, probe.toReversed()]) {
      const stdout = (await printedOn(input))?.join('\n');
      const records = await getExpectedLines(oracle, input);
      const [hasFirstKey, ...hasOtherKeys] = records.map((record) => stdout?.includes(getKey(record)));
      if (hasFirstKey || hasOtherKeys.length === 0 || !hasOtherKeys.every(Boolean)) return undefined;
    }
    return outputMistakes['first-line-skipped'];
  };
}

/** Whether `line` has as many fields as `record`, and ends in a number if `record` does. */
function hasSameShape(record: string, line: string): boolean {
  const hasNumericValue = (text: string): boolean => /\t\d+$/.test(text);
  return (
    line.split('\t').length === record.split('\t').length &&
    (!hasNumericValue(record) || hasNumericValue(line))
  );
}

/** Detects debug text among correct records. If a line can have several records, an extra line of the same shape is a wrong record instead. */
function createExtraTextDiagnoser({ judge }: MapperRules): Diagnoser {
  return ({ input: [firstLine = ''], expected, printed, crashed }) => {
    const { missing, extra } = diffLines(expected, printed);
    const verdict = judge(firstLine);
    const hasRecordList = verdict.kind === 'valid' && Array.isArray(verdict.readings[0]);
    const isRecord = (line: string): boolean =>
      expected.includes(line) || (hasRecordList && hasSameShape(expected[0] ?? line, line));
    return !crashed && missing.length === 0 && !extra.some(isRecord) && outputMistakes['extra-output'];
  };
}

const diagnoseWrongValue: Diagnoser = ({ expected, printed, crashed }) =>
  !crashed && hasSameLines(expected.map(getKey), printed.map(getKey)) && mapperMistakes['wrong-value'];

/** Excludes a condition on one particular word: the mapper must also fail if the non-ASCII letters are reversed. */
const diagnoseAnyNonAsciiText: Diagnoser = async (context) => {
  const mistake = await diagnoseNonAsciiText(context);
  const reverse = (word: string): string => [...word].reverse().join('');
  return (
    mistake &&
    (await context.failsOn(context.input.map((line) => line.replace(/\P{ASCII}+/gu, reverse)))) &&
    mistake
  );
};
