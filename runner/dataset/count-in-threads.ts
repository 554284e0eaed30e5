import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { sum } from '../utils/collections.ts';
import { getBundlePath } from '../utils/package-paths.ts';
import { type CountJob, countSplits, type PartialResult, type SharedJob } from './count-splits.ts';

/** One thread aggregates about this many bytes in the time that a worker takes to start. */
const BYTES_PER_THREAD = 48 * 2 ** 20;
/** Further threads would be limited by memory bandwidth, and each uses about 15 MB. */
const MAX_THREADS = 8;

/** Aggregates `job.splits` on the main thread and, for large inputs, on workers. Returns one result per thread. */
export async function countInThreads(job: CountJob): Promise<PartialResult[]> {
  const shared: SharedJob = { ...job, nextIndex: new Int32Array(new SharedArrayBuffer(4)) };
  const bytes = sum(job.splits.map(({ from, to }) => to - from));
  const threadCount = Math.min(Math.ceil(bytes / BYTES_PER_THREAD), availableParallelism(), MAX_THREADS);
  const workerResults = Array.from({ length: threadCount - 1 }, () => countSplitsInWorker(shared));
  try {
    return await Promise.all([...workerResults, countSplits(shared)]);
  } finally {
    // Marks all splits as taken, so that the other threads stop if one has failed.
    Atomics.store(shared.nextIndex, 0, job.splits.length);
  }
}

async function countSplitsInWorker(workerData: SharedJob): Promise<PartialResult> {
  // Loaded here, because small logs need no worker.
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const worker = new Worker(getBundlePath('runner/dataset/count.worker.ts'), { workerData });
  const [partialResult] = (await once(worker, 'message')) as [PartialResult];
  return partialResult;
}
