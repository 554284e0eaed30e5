import type { RunResult } from '../../../runner/sandbox/sandbox.ts';
import { sum } from '../../../runner/utils/collections.ts';
import type { Lines } from '../../oracle/oracle.ts';
import { exitedWithZero, getStdoutLines } from '../../search/run-result.ts';
import { bisectKinds, testAll } from '../credit/kinds.ts';
import type { CreditContext, CreditRules, Measurement } from '../credit/rules.ts';
import { getMapperProfile, listKinds, sampleGradedLines } from '../mapper/credit.ts';
import type { MapperRules } from '../mapper/rules.ts';
import { type CounterName, sumCounterUpdates } from './diagnosers.ts';

type CounterReader = (result: RunResult) => number;

/** Also matches updates that Hadoop ignores because of their spacing, letter case, prefix or missing amount. */
const LENIENT_UPDATE = /reporter ?: ?counter ?: ?([^,\n]{1,80}),([^,\n]{1,80})(?:, ?(\d+))?/gi;

function sumLenientUpdates({ group, name }: CounterName, { stderr, stdout }: RunResult): number {
  const normalizeNames = (...names: string[]): string =>
    names
      .map((text) => text.trim().toLowerCase())
      .sort()
      .join();
  const updates = [...Buffer.concat([stderr, stdout]).toString().matchAll(LENIENT_UPDATE)];
  return sum(
    updates.map(([, first = '', second = '', amount = '1']) =>
      normalizeNames(first, second) === normalizeNames(group, name) ? Number(amount) : 0,
    ),
  );
}

export function createCounterCredit(
  rules: MapperRules,
  counter: CounterName,
  countBrokenLines: (input: Lines) => number,
): CreditRules {
  const readStrictly: CounterReader = (result) => sumCounterUpdates(counter, result);
  const readLeniently: CounterReader = (result) => sumLenientUpdates(counter, result);

  async function measure(context: CreditContext): Promise<Measurement | undefined> {
    const profile = await getMapperProfile(rules, context);
    if (!profile) return undefined;
    const realLines = await sampleGradedLines(rules, context);
    const validResult = await context.run(profile.frameLines([]));
    const brokenResult = await context.run(profile.frameLines(rules.cases.broken));
    for (const readCounter of [readStrictly, readLeniently]) {
      const surplus = readCounter(validResult);
      const testInput = async (input: Lines): Promise<boolean> => {
        const result = await context.run(input);
        return exitedWithZero(result) && readCounter(result) - surplus === countBrokenLines(input);
      };
      // Skips a bisection in which every run would fail.
      if (exitedWithZero(brokenResult) && readCounter(brokenResult) === surplus) continue;
      // The second frame exposes a counter that also counts valid lines.
      const passesByKind = await bisectKinds(listKinds(rules, 'broken'), (lines) =>
        testInput(profile.frameLines(profile.frameLines(lines))),
      );
      if (!passesByKind.includes(true)) continue;
      return {
        isNearMiss: readCounter === readLeniently || surplus !== 0,
        passesRealInput: realLines && (await testInput(realLines)),
        passesByKind,
      };
    }
    return undefined;
  }

  /** Whether the counter follows the mapper's own classification of lines, and is right where that classification is. */
  async function holdsInIsolation(context: CreditContext): Promise<boolean> {
    const profile = await getMapperProfile(rules, context);
    if (!profile) return false;
    const inputs = await context.listCommonInputs();
    // Updates on stdout are one mistake, which the check on the mapper's output reports.
    const isOnStdout = await testAll(inputs, async (input) => {
      const { stdout } = await context.run(input);
      return sumCounterUpdates(counter, { stderr: stdout }) === countBrokenLines(input);
    });
    if (isOnStdout) return true;
    // Without a broken line that passes, the tests below would accept a mapper that has no counter.
    if ((await profile.listPassingLines('broken')).length === 0) return false;

    const frame = profile.frameLines([]);
    const extraLineCount = getStdoutLines(await context.run(frame)).length - frame.length;
    const countRecords = (result: RunResult): number => getStdoutLines(result).length - extraLineCount;

    /** Whether the counter is right for the lines before the one at which the mapper stopped reading, if it did. */
    const testReadLines = (input: Lines, result: RunResult): boolean => {
      const amount = readStrictly(result);
      const readLines = input.slice(0, countRecords(result) + amount);
      const isTruncated = countRecords(result) < input.length - countBrokenLines(input);
      return (
        exitedWithZero(result) &&
        [input, ...(isTruncated ? [readLines] : [])].map(countBrokenLines).includes(amount)
      );
    };
    return testAll(await context.listInputs(), async (input) => {
      const result = await context.run(input);
      if (testReadLines(input, result)) return true;
      if (exitedWithZero(result) && countRecords(result) + readStrictly(result) !== input.length)
        return false;
      // A source-guided broken line has unusual text, so the defects of valid lines cannot be removed from it.
      if (!inputs.includes(input)) return true;
      const isolated = await profile.isolateInput(input, context.failedAspects);
      return testReadLines(isolated, await context.run(isolated));
    });
  }

  return {
    isFunctional: async (context) => (await getMapperProfile(rules, context)) !== undefined,
    measure,
    isolateInput: async (context, input) =>
      (await getMapperProfile(rules, context))?.isolateInput(input, context.failedAspects) ?? input,
    holdsInIsolation,
  };
}
