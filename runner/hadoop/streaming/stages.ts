// The arguments of `runPipeline`. Records are latin1 strings, so every byte is preserved.
import type { SortKeyEncoder } from './comparator.ts';
import type { Partitioner } from './partitioners.ts';
import type { KeyValue } from './records.ts';

export type ByteStream = AsyncIterable<Buffer> | Iterable<Buffer>;

/** The input of one map task. */
export interface Split {
  fileName: string;
  /** Complete LF-terminated lines. A stream is read once, when the task runs. */
  content: Buffer | ByteStream;
  /** The byte range in the file, for the task environment. */
  start?: number;
  length?: number;
}

/** Identifies a process of a job. A combiner runs inside a map task. */
export interface Task {
  role: 'mapper' | 'combiner' | 'reducer';
  /** The number of the map task or of the reduce task, from 0. */
  index: number;
  reducerCount: number;
  /** The input of the map task. Undefined for a reducer. */
  split?: Omit<Split, 'content'>;
  /** The partition that a combiner or a reducer reads. */
  partition?: number;
}

export interface TaskStreams {
  /** Input records are counted as they are read, so a program reads all of them. */
  stdin: ByteStream;
  /** Both functions may throw, which must reject the program's promise. */
  writeStdout: (chunk: Buffer) => void;
  writeStderr: (chunk: Buffer) => void;
  /** Aborted when another task fails, or by the caller. */
  signal: AbortSignal;
}

/** Runs one process to its end. A rejection fails the pipeline. */
export type StageProgram = (task: Task, streams: TaskStreams) => Promise<void>;

/** How a job splits, partitions and sorts records. Separators are text, and default to a tab. */
export interface RecordFormat {
  /** `stream.num.map.output.key.fields`. Defaults to 1. */
  mapKeyFields?: number;
  mapOutputSeparator?: string;
  /** `stream.num.reduce.output.key.fields`. Defaults to 1. All reduce settings also apply to the combiner. */
  reduceKeyFields?: number;
  reduceInputSeparator?: string;
  reduceOutputSeparator?: string;
  /** Between a key and its value in a part file. */
  partSeparator?: string;
  /** Defaults to HashPartitioner. */
  partitioner?: Partitioner;
  /** Defaults to the order of unsigned bytes. */
  comparator?: SortKeyEncoder;
}

export interface Stages extends RecordFormat {
  /** An undefined mapper or reducer is the identity. */
  mapper?: StageProgram;
  combiner?: StageProgram;
  reducer?: StageProgram;
}

/** The choices that Hadoop makes for a job, apart from the splits. */
export interface Schedule {
  /** 0 for a map-only job. */
  reducerCount: number;
  /** How often the combiner runs on each partition of a map task's output. Defaults to 1, as for one spill. */
  combinerPasses?: number;
  /** By default, the values of a key are in the order of the map tasks, then in the order of a task's output. */
  isValueOrderReversed?: boolean;
  /** Reorders the records whose keys the comparator finds equal, before each combiner and reducer. Holds them all in memory. */
  orderValues?: (records: KeyValue[]) => KeyValue[];
}

/** The records that `task` wrote, or for `shuffle` those that the reducer `task` receives. */
export interface Observation {
  phase: 'map' | 'combine' | 'shuffle' | 'reduce';
  task: Task;
  records: KeyValue[];
}

/** The job fails on Hadoop, or exceeds a limit of the model, because of what a program printed. */
export class JobLimitError extends Error {
  override readonly name = 'JobLimitError';
}

/** Adapts `run`, which takes the entire stdin and returns the entire output, to a StageProgram. */
export function createBufferedProgram(
  run: (input: Buffer, task: Task) => Promise<{ stdout: Buffer; stderr: Buffer }>,
): StageProgram {
  return async (task, { stdin, writeStdout, writeStderr }) => {
    const chunks: Buffer[] = [];
    for await (const chunk of stdin) chunks.push(chunk);
    const { stdout, stderr } = await run(Buffer.concat(chunks), task);
    writeStdout(stdout);
    writeStderr(stderr);
  };
}

/** Returns the name of the output file of task number `index`. */
export function formatPartName(index: number): string {
  return `part-${String(index).padStart(5, '0')}`;
}
