// A model of one Hadoop Streaming job, which test/cluster/differential.test.ts compares with real Hadoop.
import { setMaxListeners } from 'node:events';
import { Counters, type CounterValues } from './counters.ts';
import { PageStore } from './shuffle/page-store.ts';
import type { Segment } from './shuffle/segment.ts';
import type { Observation, Schedule, Split, Stages } from './stages.ts';
import { runMapTask, runReduceTask, type TaskContext } from './tasks.ts';

export interface PipelineOptions {
  /** The maximum number of tasks that run at once. Defaults to 1. */
  concurrency?: number;
  /** Limits the map output in memory to about `memoryBytes`. Without it, nothing is written to disk. */
  spill?: { directory: string; memoryBytes: number };
  /** Receives the part files in chunks, at least one each. The result then has no `partitions`. */
  appendToPart?: (index: number, chunk: Buffer) => void;
  /** Called after each process, and before each reducer. Holds those records in memory. */
  observe?: (observation: Observation) => void;
  signal?: AbortSignal;
}

export interface PipelineResult {
  /** The content of each part file: one for each reducer, or for each split of a map-only job. */
  partitions: Buffer[];
  /** The record counters in TASK_COUNTER_GROUP, and the user counters. */
  counters: CounterValues;
}

/** Runs a job. After a task fails, waits for the running tasks and rejects with the first error. */
export async function runPipeline(
  stages: Stages,
  splits: AsyncIterable<Split> | Iterable<Split>,
  schedule: Schedule,
  { concurrency = 1, spill, appendToPart, observe, signal }: PipelineOptions = {},
): Promise<PipelineResult> {
  const { directory = '', memoryBytes = Infinity } = spill ?? {};
  const controller = new AbortController();
  const abortTasks = (): void => controller.abort(signal?.reason);
  const chunksByPart: Buffer[][] = [];
  const context: TaskContext = {
    stages,
    schedule,
    observe,
    counters: new Counters(),
    comparator: (key) => copyString(stages.comparator?.(key) ?? key),
    store: new PageStore(memoryBytes / 2, directory),
    sortBufferBytes: memoryBytes / 2 / concurrency,
    signal: controller.signal,
    appendToPart: appendToPart ?? ((index, chunk) => (chunksByPart[index] ??= []).push(chunk)),
  };
  setMaxListeners(0, controller.signal);
  signal?.throwIfAborted();
  signal?.addEventListener('abort', abortTasks);
  try {
    const mapOutputs: ReadonlyMap<number, Segment[]>[] = [];
    await runTasks(splits, concurrency, controller, async (split, index) => {
      mapOutputs[index] = await runMapTask(split, index, context);
    });
    if (schedule.isValueOrderReversed) mapOutputs.reverse();
    const reducerInputs = Array.from({ length: schedule.reducerCount }, (_, partition) =>
      mapOutputs.flatMap((output) => output.get(partition) ?? []),
    );
    await runTasks(reducerInputs, concurrency, controller, (segments, index) =>
      runReduceTask(segments, index, context),
    );
    return {
      partitions: chunksByPart.map((chunks) => Buffer.concat(chunks)),
      counters: context.counters.values,
    };
  } finally {
    signal?.removeEventListener('abort', abortTasks);
    context.store.close();
  }
}

/** V8 represents a longer substring as a view, which is several times slower to compare than a copy. */
function copyString(latin1: string): string {
  return latin1.length < 13 ? latin1 : Buffer.from(latin1, 'latin1').toString('latin1');
}

/** Calls `runTask` on each of `inputs`, which are read only as tasks start. The first error aborts `controller`. */
async function runTasks<Input>(
  inputs: AsyncIterable<Input> | Iterable<Input>,
  concurrency: number,
  controller: AbortController,
  runTask: (input: Input, index: number) => Promise<void>,
): Promise<void> {
  const queue = (async function* () {
    let index = 0;
    for await (const input of inputs) yield { input, index: index++ };
  })();
  const runWorker = async (): Promise<void> => {
    for await (const { input, index } of queue) {
      await runTask(input, index).catch((error: unknown) => controller.abort(error));
      if (controller.signal.aborted) break;
    }
  };
  await Promise.all(
    Array.from({ length: concurrency }, () => runWorker().catch((error: unknown) => controller.abort(error))),
  );
  controller.signal.throwIfAborted();
}
