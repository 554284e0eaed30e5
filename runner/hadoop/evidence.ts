import type { FileTree } from '../files/file-tree.ts';

/**
 * A student's HDFS files and job history, live or saved. Methods throw a Failure if the student's copy is damaged
 * or rejected, and any other error if the cluster or the machine fails.
 */
export interface Evidence {
  live: boolean;
  /** HDFS, by absolute path. */
  hdfs: FileTree;
  /** Lists each finished job once, newest first. Parses a file only if its name has no job id. */
  jobs: () => Promise<JobEntry[]>;
  /** Jobs that are submitted and not yet finished. Only a live cluster has any. */
  runningJobs: () => Promise<RunningJob[]>;
}

export interface JobEntry {
  id: string;
  /** Whether the job may be named `name`. A file name may contain a truncated job name, or none. */
  canHaveName: (name: string) => boolean;
  /** The .jhist file, parsed once. */
  history: () => Promise<JobHistory>;
  /** The _conf.xml file, parsed once. */
  conf: () => Promise<JobConf>;
  /** The end of the stderr of the attempt that `selectLoggedAttempt` returns. Undefined if it is unreadable for any reason. */
  stderr: () => Promise<Buffer | undefined>;
}

export interface RunningJob {
  id: string;
  conf: JobConf;
}

export type JobState = 'SUCCEEDED' | 'FAILED' | 'KILLED' | 'ERROR';

export interface JobHistory {
  id: string;
  name: string;
  user: string;
  state: JobState;
  submitTime: number;
  finishTime?: number;
  totalMaps: number;
  totalReduces: number;
  /** The job's totals. A job that did not succeed has none. */
  counters: Counters;
  /** The counters of each task that succeeded, by task index. Output task N writes part file N. */
  taskCounters: Record<Attempt['task'], ReadonlyMap<number, Counters>>;
  diagnostics: string;
  /** Attempts that failed or were killed, in the order they ended. */
  unsuccessfulAttempts: Attempt[];
}

/** Values by group name, then counter name. A counter that was never updated is absent. */
export type Counters = ReadonlyMap<string, ReadonlyMap<string, number>>;

export interface Attempt {
  id: string;
  task: 'map' | 'reduce';
  status: 'FAILED' | 'KILLED';
  error: string;
  /** Undefined if the attempt never started. */
  container?: Container;
}

/** Where an attempt ran, according to its history file. Untrusted. */
export interface Container {
  id: string;
  host: string;
  /** The port of the NodeManager's web interface. */
  httpPort: number;
}

export interface JobConf {
  /** Returns the value of `key`, with `${other.key}` expanded as Hadoop does. */
  get: (key: string) => string | undefined;
}
