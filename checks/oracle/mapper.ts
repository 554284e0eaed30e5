import type { Text } from '../../runner/messages/message.ts';
import type { Mistake } from '../../runner/messages/mistake.ts';
import { memoizeByKey } from '../../runner/utils/memoize.ts';
import { areLinesEqual, createFunctionOracle, type Lines, type Oracle } from './oracle.ts';

/** The classification of one input line under a lab's rules. */
export type LineVerdict =
  /** `readings` has the correct record, or list of records, for each interpretation of the rules. A mapper must use one interpretation for all lines. */
  | { kind: 'valid'; readings: readonly (string | readonly string[])[] }
  /** `reason` completes "This line is broken: …". `mistake` is reported if the mapper prints a record for the line. */
  | { kind: 'broken'; reason: Text; mistake?: Mistake }
  /** The rules do not specify the line, so no program gets it. */
  | { kind: 'ungraded' };

export type LineClassifier = (line: string) => LineVerdict;

const getVerdictCache = memoizeByKey<LineClassifier, WeakMap<Lines, LineVerdict[]>>(() => new WeakMap());

/** Returns a function that applies `classifyLine` to each line of an input, once per input. */
export const getInputClassifier = memoizeByKey((classifyLine: LineClassifier) => (input: Lines) => {
  const cache = getVerdictCache(classifyLine);
  let verdict: LineVerdict;
  const verdicts =
    cache.get(input) ??
    // The largest inputs consist of runs of equal lines.
    input.map((line, index) => (line === input[index - 1] ? verdict : (verdict = classifyLine(line))));
  cache.set(input, verdicts);
  return verdicts;
});

/**
 * Replaces each line of `input` with the result of `transform`, or drops it if that is undefined. Classifies only
 * the new lines. Returns `input` itself if no line changes, so that its run and its expected output are reused.
 */
export function transformInput(
  classifyLine: LineClassifier,
  input: Lines,
  transform: (line: string, kind: LineVerdict['kind'], index: number) => string | undefined,
): Lines {
  const classifyReplacement = memoizeByKey(classifyLine);
  const lines: string[] = [];
  const verdicts: LineVerdict[] = [];
  getInputClassifier(classifyLine)(input).forEach((verdict, index) => {
    const line = transform(input[index] ?? '', verdict.kind, index);
    if (line === undefined) return;
    lines.push(line);
    verdicts.push(line === input[index] ? verdict : classifyReplacement(line));
  });
  if (areLinesEqual(lines, input)) return input;
  getVerdictCache(classifyLine).set(lines, verdicts);
  return lines;
}

/** Adapts `classifyLine`, a lab's `judge` function, to an oracle. */
export const getMapperOracle = memoizeByKey((classifyLine: LineClassifier): Oracle =>
  createFunctionOracle((input) => {
    const verdicts = getInputClassifier(classifyLine)(input);
    let readingCount = 1;
    // Avoids flatMap, which is several times slower.
    const buildAlternative = (index: number): Lines => {
      const lines: string[] = [];
      for (const verdict of verdicts) {
        if (verdict.kind !== 'valid') continue;
        readingCount = Math.max(readingCount, verdict.readings.length);
        const records = verdict.readings[index] ?? verdict.readings[0] ?? [];
        if (typeof records === 'string') lines.push(records);
        else for (const record of records) lines.push(record);
      }
      return lines;
    };
    const alternatives: [Lines, ...Lines[]] = [buildAlternative(0)];
    while (alternatives.length < readingCount) alternatives.push(buildAlternative(alternatives.length));
    return {
      alternatives,
      getSourceIndexes: () =>
        verdicts.flatMap((verdict, index) => {
          const records = verdict.kind === 'valid' ? verdict.readings.slice(0, 1).flat() : [];
          return records.map(() => index);
        }),
    };
  }),
);
