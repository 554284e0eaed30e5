import type { KeyCounts } from '../runner/dataset/dataset.ts';
import { addDoubtful, addSettled, emptyTally } from '../runner/dataset/key-counts.ts';
import { splitLines } from '../runner/hadoop/streaming/records.ts';
import { decodeLosslessly } from '../runner/hadoop/streaming/utf8.ts';

export { type Random, seededRandom } from '../runner/utils/random.ts';

/** What one line adds to the counts: 1 per key, or `amount` per pair. `maybe` lists the possible keys of an ambiguous line. */
export type LineCount = readonly (string | readonly [key: string, amount: number])[] | { maybe: string[] };

/** Returns an aggregator for a data module's `tallies`, which applies `countLine` to each line of a chunk. */
export function tallyLines(countLine: (line: string) => LineCount): (chunk: Buffer) => KeyCounts {
  return (chunk) => {
    const keyCounts = emptyTally();
    for (const line of splitLines(decodeLosslessly(chunk))) {
      keyCounts.lines++;
      const count = countLine(line);
      if ('maybe' in count) addDoubtful(keyCounts, count.maybe);
      else for (const entry of count) addEntry(keyCounts, entry);
    }
    return keyCounts;
  };
}

function addEntry(keyCounts: KeyCounts, entry: string | readonly [string, number]): void {
  if (typeof entry === 'string') addSettled(keyCounts, entry);
  else addSettled(keyCounts, ...entry);
}
