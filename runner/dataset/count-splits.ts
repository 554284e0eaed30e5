import { setImmediate } from 'node:timers/promises';
import type { DataConfig } from '../config/lab.ts';
import { importAggregator } from './data-module.ts';
import type { KeyCounts } from './dataset.ts';
import { addChunks, emptyTally } from './key-counts.ts';
import { createSplitReader } from './read-split.ts';
import type { Split } from './splits.ts';

export interface CountJob {
  labPath: string;
  config: DataConfig;
  aggregatorName: string;
  splits: Split[];
}

export interface SharedJob extends CountJob {
  /** In shared memory: the index of the first split that no thread has taken. */
  nextIndex: Int32Array;
}

/** The counts of the splits that one thread processed. */
export interface PartialResult {
  keyCounts: KeyCounts;
  completedSplits: { path: string; lines: number }[];
}

/** Takes and aggregates splits until none is left. All threads share `nextIndex`, which balances the load. */
export async function countSplits({
  labPath,
  config,
  aggregatorName,
  splits,
  nextIndex,
}: SharedJob): Promise<PartialResult> {
  const aggregateChunk = await importAggregator(labPath, config, aggregatorName);
  const readSplit = createSplitReader();
  const partialResult: PartialResult = { keyCounts: emptyTally(), completedSplits: [] };
  for (let split; (split = splits[Atomics.add(nextIndex, 0, 1)]);) {
    // Yields to the event loop first: the main thread also sends WebHDFS requests and the input of programs.
    await setImmediate();
    partialResult.completedSplits.push({
      path: split.path,
      lines: addChunks(partialResult.keyCounts, readSplit(split), aggregateChunk),
    });
  }
  return partialResult;
}
