import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { StreamingCommandError } from '../hadoop/streaming/command/command-error.ts';
import type { CounterValues } from '../hadoop/streaming/counters.ts';
import { createStages, type StreamingJob } from '../hadoop/streaming/job.ts';
import { runPipeline } from '../hadoop/streaming/pipeline.ts';
import { formatPartName, JobLimitError } from '../hadoop/streaming/stages.ts';
import { runMessages } from '../messages/local-run.ts';
import { sum } from '../utils/collections.ts';
import { getStats } from '../utils/file-system.ts';
import { computeInputSplits } from './input-splits.ts';
import { JobFailure } from './job-failure.ts';
import { LocalPrograms, type ProgramContext } from './local-programs.ts';
import { pauseOptimizer } from './pause-optimizer.ts';
import { type LocalizedFiles, localizeFiles } from './task-directory.ts';

const SHUFFLE_MEMORY_BYTES = 48 * 2 ** 20;
const MAX_SHORT_JOB_BYTES = 2 * 2 ** 20;
/** With more tasks than cores, no core is idle during the last of a few equal tasks. */
const EXTRA_TASKS = 2;

/** The caller removes `temporaryDirectory`. */
export interface RunContext extends Pick<ProgramContext, 'temporaryDirectory' | 'onStderr'> {
  signal: AbortSignal;
}

export interface JobPaths {
  inputFiles: readonly string[];
  outputDirectory: string;
  /** Replaces the files that the job names. */
  files?: LocalizedFiles;
}

export interface JobResult {
  outputDirectory: string;
  /** Absolute paths, in the order of the tasks. */
  partFiles: string[];
  counters: CounterValues;
}

export function assertOutputIsNew(path: string): void {
  if (getStats(path)) throw new StreamingCommandError(runMessages.outputExists({ path }));
}

/**
 * Runs `job` on `inputFiles`, and writes its part files and `_SUCCESS` to the new directory `outputDirectory`, which
 * is removed after any error. Rejects with a JobFailure if a task fails.
 */
export async function runLocalJob(
  job: StreamingJob,
  { inputFiles, outputDirectory, files: localizedFiles }: JobPaths,
  { temporaryDirectory, onStderr, signal }: RunContext,
): Promise<JobResult> {
  assertOutputIsNew(outputDirectory);
  const splits = computeInputSplits(inputFiles, job);
  const files = localizedFiles ?? localizeFiles(job.files, temporaryDirectory);
  const metadata = {
    fileSystem: 'file:',
    inputDirectory: dirname(inputFiles[0] ?? '/'),
    outputDirectory: resolve(outputDirectory),
    user: process.env.USER,
    mapCount: splits.length,
  };
  const programs = new LocalPrograms({ job, metadata, files, temporaryDirectory, onStderr });
  const stages = createStages(job, (argv) => (task, streams) => programs.runTask(argv, task, streams));
  const partFiles: string[] = [];
  const appendToPart = (index: number, chunk: Buffer): void => {
    partFiles[index] ??= resolve(outputDirectory, formatPartName(index));
    appendFileSync(partFiles[index], chunk);
  };

  mkdirSync(dirname(metadata.outputDirectory), { recursive: true });
  // Not recursive, so that it fails if another process has created the directory.
  mkdirSync(metadata.outputDirectory);
  let resumeOptimizer: (() => void) | undefined;
  try {
    // Hadoop does not keep the order of values, so a reducer that relies on it must not work here either.
    const schedule = { reducerCount: job.reducerCount ?? 1, isValueOrderReversed: true };
    programs.prestartReducer(schedule.reducerCount);
    // After the first spawn, because Node's cached bytecode for the modules that it loads requires the default flags.
    if (sum(splits.map(({ length = 0 }) => length)) <= MAX_SHORT_JOB_BYTES)
      resumeOptimizer = pauseOptimizer();
    const { counters } = await runPipeline(stages, splits, schedule, {
      concurrency: availableParallelism() + EXTRA_TASKS,
      spill: { directory: temporaryDirectory, memoryBytes: SHUFFLE_MEMORY_BYTES },
      appendToPart,
      signal,
    });
    writeFileSync(join(metadata.outputDirectory, '_SUCCESS'), '');
    return { outputDirectory, partFiles, counters };
  } catch (error) {
    rmSync(metadata.outputDirectory, { recursive: true, force: true });
    throw error instanceof JobLimitError ? new JobFailure(error.message) : error;
  } finally {
    resumeOptimizer?.();
    await programs.close();
  }
}
