import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Lab } from '../config/lab.ts';
import { sum } from '../utils/collections.ts';
import { getErrorMessage } from '../utils/errors.ts';
import { countInThreads } from './count-in-threads.ts';
import { getDataConfig } from './data-module.ts';
import type { Logs } from './dataset.ts';
import { emptyTally, mergeCounts } from './key-counts.ts';
import { createSplitReader } from './read-split.ts';
import { computeSplits, type Split } from './splits.ts';

/** Opens the logs in `directory`. Reads only the files that lab.yaml lists. */
export function openLogDirectory(lab: Lab, directory: string): Logs {
  return {
    async recount(aggregatorName) {
      const config = getDataConfig(lab);
      const splits = config.files.flatMap((name) => computeSplits(join(directory, name)));
      const partialResults = await countInThreads({
        labPath: lab.path,
        config,
        aggregatorName,
        splits,
      });

      const total = emptyTally();
      for (const partialResult of partialResults) mergeCounts(total, partialResult.keyCounts);
      const completedSplits = partialResults.flatMap((partialResult) => partialResult.completedSplits);
      const countLines = (path: string): number =>
        sum(completedSplits.filter((split) => split.path === path).map(({ lines }) => lines));
      return {
        ...total,
        files: config.files.map((name) => ({ name, lines: countLines(join(directory, name)) })),
      };
    },
    async *readSplits() {
      for (const name of getDataConfig(lab).files) {
        const path = join(directory, name);
        const splits = computeSplits(path);
        yield { name, size: (await stat(path)).size, chunks: () => copyChunks(splits) };
      }
    },
    async *readContent(name) {
      try {
        const path = join(directory, name);
        if (computeSplits(path).length > 0) yield* createReadStream(path, { highWaterMark: 2 ** 20 });
      } catch (error) {
        yield getErrorMessage(error);
      }
    },
  };
}

/** Yields a copy of each chunk of `splits`, because the split reader reuses its buffer. */
function* copyChunks(splits: Split[]): Generator<Buffer> {
  const readSplit = createSplitReader();
  for (const split of splits) for (const chunk of readSplit(split)) yield Buffer.from(chunk);
}
