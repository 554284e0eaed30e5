// Derives inputs from the user's sample: the parts and the orders that Hadoop may give a task.
import { compareKeys, splitRecord } from '../../runner/hadoop/streaming/records.ts';
import { seededRandom } from '../data.ts';
import { groupRecords } from '../oracle/groups.ts';
import type { Lines } from '../oracle/oracle.ts';
import type { InputStrategy } from '../search/strategy.ts';

type Random = ReturnType<typeof seededRandom>;

/** Bounds the cost of a random case. */
const MAX_PART_LINES = 200;
const MAX_PART_KEYS = 10;

/** Returns the sample, then random splits of it. */
export function createSplitStrategy(sample: Lines): InputStrategy {
  return createSampleStrategy([sample, sample.slice(1), sample.slice(0, 1)], (random) => {
    const start = random.below(sample.length);
    return sample.slice(start, start + 1 + random.below(MAX_PART_LINES));
  });
}

/** Returns the records of the sample sorted by key, with values in several orders, then random subsets of its keys. */
export function createPartitionStrategy(sample: Lines): InputStrategy {
  const groups = groupLines(sample);
  const orders = [groups, groups.map((lines) => lines.toReversed()), groups.map((lines) => lines.toSorted())];
  return createSampleStrategy([...orders.map((ordered) => ordered.flat()), []], (random) => {
    const indexes = Array.from({ length: 1 + random.below(MAX_PART_KEYS) }, () =>
      random.below(groups.length),
    );
    return [...new Set(indexes)]
      .sort((left, right) => left - right)
      .flatMap((index) => shuffleLines(groups[index] ?? [], random));
  });
}

/** Returns the lines of each key, sorted by key. As in Hadoop, a key ends at the first tab. */
export function groupLines(lines: Lines): Lines[] {
  return groupRecords(lines, splitRecord)
    .sort((left, right) => compareKeys(left.key, right.key))
    .map(({ key, values }) => values.map((value) => `${key}\t${value}`));
}

function shuffleLines(lines: Lines, random: Random): Lines {
  return lines
    .map((line) => ({ line, rank: random.below(2 ** 32) }))
    .sort((left, right) => left.rank - right.rank)
    .map(({ line }) => line);
}

function createSampleStrategy(
  fixedInputs: readonly Lines[],
  generateInput: (random: Random) => Lines,
): InputStrategy {
  return {
    name: 'sample',
    listInputs: ({ search: { seed, runs } }) => [
      ...fixedInputs.map((input) => () => input),
      ...Array.from({ length: runs }, (_, index) => () => generateInput(seededRandom(seed, index))),
    ],
  };
}
