import type { Text } from '../messages/message.ts';
import type { Crash, ProgramConstants } from './runtimes/runtime.ts';

/** Resource limits for one run of a program, including its child processes. */
export interface Limits {
  cpuSeconds: number;
  wallSeconds: number;
  memoryMb: number;
  processes: number;
  outputMb: number;
  diskMb: number;
}

/** Time limits that replace the program's limits for one run. */
export type LimitOverrides = Partial<Pick<Limits, 'cpuSeconds' | 'wallSeconds'>>;

/** The back end that isolates programs from the machine. */
export type Isolation = 'bubblewrap' | 'unshare' | 'unprivileged-user' | 'limits-only';

export type Termination =
  | { kind: 'exit'; code: number }
  | { kind: 'signal'; signal: string }
  | { kind: 'limit'; limit: keyof Limits };

export interface RunResult {
  stdout: Buffer;
  stderr: Buffer;
  ending: Termination;
  /** The time that the run computed or slept. Excludes time spent waiting for a CPU. */
  usedSeconds?: number;
  /** If the run failed on a file that was omitted from the working directory, the message of that omission. */
  omittedFile?: Text;
}

export type Environment = Readonly<Record<string, string>>;

export interface Omission {
  /** A sentence that names the file, and the limit or rule that excludes it. */
  message: Text;
  exceedsLimit: boolean;
}

/** The files of a program's working directory, by relative path. */
export interface ProgramFiles extends ReadonlyMap<string, Buffer> {
  /** Files of the submission that are not copied to the working directory. */
  omitted?: ReadonlyMap<string, Omission>;
}

export interface ProgramOptions {
  /** Variables to add to the sandbox's default environment. */
  environment?: Environment;
  /** Replaces the session's files as the working directory. A server keeps in memory what any of its programs received. */
  files?: ProgramFiles;
  /** The command as the user entered it, if its paths differ from those in the sandbox. */
  displayArgv?: readonly string[];
}

/** A command with its arguments, environment and side files. */
export interface Program {
  /** The command that reproduces a run in a shell, such as `env NAME=value python3 mapper.py`. */
  argv: readonly string[];
  limits: Limits;
  /**
   * Runs a new process with `input` on stdin. Rejects only for an error of the grader or the machine.
   * Runs of one program are sequential, in call order. If `limitOverrides` is a function, it is called
   * when the run leaves the queue, after the promise callbacks of the previous run.
   */
  run: (
    input: Buffer,
    limitOverrides?: LimitOverrides | (() => LimitOverrides | undefined),
  ) => Promise<RunResult>;
  /** Returns the error message on the `stderr` of a run, or undefined if no runtime recognizes one. */
  parseCrash: (stderr: Buffer) => Crash | undefined;
  /** Reads the source without running it, in bounded time. Returns the same object on every call. */
  getConstants: () => ProgramConstants;
  /** Python scripts only: returns the program `python3 -c source FILE`, with the same files, environment and limits. */
  withDriver?: (source: string) => Program;
}

/** The sandbox servers and the side files of one submission. */
export interface SandboxSession {
  /** Creates a program that the first matching runtime starts. No process exists until its first run. */
  createProgram: (argv: readonly string[], options?: ProgramOptions) => Program;
  /** Terminates every process and removes every temporary file. */
  close: () => Promise<void>;
}

export interface Sandbox {
  isolation: Isolation;
  /** Set if programs do not run with the first python3 on PATH. Names the interpreter and the reason. */
  notice?: string;
  openSession: (files: ProgramFiles) => SandboxSession;
  /** Starts a server for the next session, unless one is waiting. If that fails, the session starts its own. */
  prestartServer: () => Promise<void>;
  /** Ends a server that no session has taken. It also ends when the process exits. */
  close: () => Promise<void>;
}

export interface SandboxOptions {
  limits: Limits;
  /** Whose programs run. Selects the fallback back end if namespaces are unavailable. */
  trustLevel: 'own' | 'submission' | 'class';
  /** False under `--no-sandbox`. */
  isolate: boolean;
  /** Paths that a program must not read: the lab, the logs, the submissions and the results. */
  hiddenPaths: readonly string[];
}
