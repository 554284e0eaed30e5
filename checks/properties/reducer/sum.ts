import type { Mistake } from '../../../runner/messages/mistake.ts';
import { sum } from '../../../runner/utils/collections.ts';
import { behavesLike, curedBy, type Diagnoser, where } from '../../diagnosis/diagnoser.ts';
import { reducerMistakes } from '../../messages/mistakes/reducer.ts';
import { reducerMessages } from '../../messages/programs.ts';
import { diffLines, hasSameLines } from '../../oracle/difference.ts';
import { getKey, groupRecords, mapValues, toSortedLines } from '../../oracle/groups.ts';
import type { Lines } from '../../oracle/oracle.ts';
import { withDefaultRange } from './legality.ts';
import type { Aggregate } from './rules.ts';

const MAX_COUNT = 10 ** 12;
const COUNT_RANGE = { min: 0, max: MAX_COUNT, maxSum: Number.MAX_SAFE_INTEGER };

const sumValues = (values: readonly (string | number)[]): number => sum(values.map(Number));

/** The sum of integers from 0 to 10^12, printed as decimal digits. Sums stay below 2^53. */
export const SUM: Aggregate = {
  name: reducerMessages.sum(),
  values: withDefaultRange(COUNT_RANGE, {
    plain: ['1', '5', '7', '2', '3'],
    odd: [
      '0',
      '10',
      '999',
      '65536',
      '16777217',
      '2147483647',
      '4294967296',
      '999999999999',
      String(MAX_COUNT),
    ],
    random: (fc) => fc.oneof(fc.nat(20), fc.nat(100_000), fc.integer({ min: 0, max: MAX_COUNT })).map(String),
  }),
  reduce: (values) => String(sumValues(values)),
  suspects: createSumDiagnosers,
};

function createSumDiagnosers(probe: Lines): Diagnoser[] {
  /** Returns a diagnoser for each of `faultyReducers`, which get a key's values and the sums of all earlier keys. */
  const createDiagnosers = (
    mistake: Mistake,
    ...faultyReducers: ((values: number[], earlierSums: number[]) => number | string)[]
  ): Diagnoser[] =>
    faultyReducers.map((reduce) => {
      const computeFaultyOutput = (input: Lines): Lines => {
        const earlierSums: number[] = [];
        return groupRecords(input).map(({ key, values }) => {
          const line = `${key}\t${reduce(values.map(Number), earlierSums)}`;
          earlierSums.push(sumValues(values));
          return line;
        });
      };
      return behavesLike(mistake, computeFaultyOutput, probe);
    });

  return [
    where(
      ({ input }) => input.length < 100,
      ...createDiagnosers(
        reducerMistakes['counts-lines'],
        (values) => values.length,
        (values) => sumValues(values.slice(0, 1)) + values.length - 1,
      ),
      ...createDiagnosers(
        reducerMistakes['keeps-one-value'],
        (values) => sumValues(values.slice(0, 1)),
        (values) => sumValues(values.slice(-1)),
        (values) => Math.max(...values),
        (values) => Math.min(...values),
      ),
      ...createDiagnosers(
        reducerMistakes['counts-concatenated'],
        (values) => values.join(''),
        (values) => `0${values.join('')}`,
      ),
      ...createDiagnosers(reducerMistakes['total-not-reset'], (values, earlierSums) =>
        sumValues([...earlierSums, ...values]),
      ),
      ...createDiagnosers(
        reducerMistakes['first-count-lost'],
        (values) => sumValues(values.slice(1)),
        (values) => 1 + sumValues(values.slice(1)),
        (values, earlierSums) => (earlierSums.length === 0 ? sumValues(values) : sumValues(values.slice(1))),
        (values, earlierSums) =>
          earlierSums.length === 0 ? sumValues(values) : 1 + sumValues(values.slice(1)),
      ),
    ),
    createValueFormatDiagnoser(reducerMistakes['float-sums'], (value) => value.replace(/\.0+$/, '')),
    createValueFormatDiagnoser(reducerMistakes['sum-formatted'], (value) =>
      value.replace(/^[+ 0]+(?=\d)|[,_]/g, ''),
    ),
    ({ printed, crashed }) =>
      !crashed && printed.some((line) => /\t[\d.]+e\+?\d+$/i.test(line)) && reducerMistakes['sum-formatted'],
    where(
      ({ expected, printed, crashed }) =>
        !crashed &&
        hasSameLines(
          diffLines(expected, printed).missing,
          expected.filter((line) => line.endsWith('\t0')),
        ) &&
        printed.length < expected.length,
      curedBy(reducerMistakes['zero-sum-dropped'], (line) => line.replace(/\t0$/, '\t1')),
    ),
    createLargeCountDiagnoser(getKey(probe[0] ?? '')),
  ];
}

/** Detects a failure that small counts cure, and confirms it with the largest counts, under `baselineKey` if there is one key. */
function createLargeCountDiagnoser(baselineKey: string): Diagnoser {
  const replaceLargeCount = (line: string, count: number): string => line.replace(/\t\d\d+$/, `\t${count}`);
  const diagnoseBySmallCounts = curedBy(reducerMistakes['large-count'], (line) => replaceLargeCount(line, 3));
  return async (context) => {
    const inputKeys = new Set(context.input.map(getKey));
    // A changed key shows that the count's digits matter, not its magnitude.
    if (!context.printed.every((line) => inputKeys.has(getKey(line)))) return undefined;
    const mistake = await diagnoseBySmallCounts(context);
    if (!mistake) return undefined;
    const groups = groupRecords(context.input);
    const probe = toSortedLines(
      groups.map((group) => (groups.length === 1 ? { ...group, key: baselineKey } : group)),
    );
    // The counts differ, so that a mistake about equal neighbors does not fail.
    for (const count of [MAX_COUNT, MAX_COUNT - 1])
      if (await context.failsOn(probe.map((line, index) => replaceLargeCount(line, count - index))))
        return mistake;
    return undefined;
  };
}

/** Reports `mistake` if the output is correct after `rewrite` is applied to each value. */
function createValueFormatDiagnoser(mistake: Mistake, rewrite: (value: string) => string): Diagnoser {
  return ({ expected, printed, crashed }) =>
    !crashed && hasSameLines(expected, mapValues(printed, rewrite)) && mistake;
}
