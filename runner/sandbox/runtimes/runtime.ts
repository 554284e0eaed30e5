import { splitLines } from '../../hadoop/streaming/records.ts';

/** How the sandbox server starts a program. */
export interface ExecutionPlan {
  argv: readonly string[];
  /** The file to execute, or null for a Python script that a fork of the server interprets. */
  executable: string | null;
  /** Python modules that the server imports before it forks. */
  imports: string[];
  /** Executables whose installations must be readable in the sandbox. */
  tools: string[];
}

export interface Traceback {
  /** The exception class, such as `ValueError`. */
  type: string;
  /** The full exception line, such as `ValueError: invalid literal…`. */
  exception: string;
  /** True if raised by text passed to eval(), exec() or literal_eval(), not by the script's source. */
  isFromEval: boolean;
  /** The innermost frame in the student's files. */
  location?: { file: string; line: number; source: string };
}

/** An error message that was recognized on stderr. */
export interface Crash {
  /** The lines to display: the error message and its source location. They are not truncated. */
  excerpt: string[];
  /** Set for a Python exception. */
  traceback?: Traceback;
}

/** The distinct literals and constant expressions of a program's source, in source order. Untrusted. */
export interface ProgramConstants {
  /** Includes bytes literals and the source of regular expressions. */
  strings: readonly string[];
  numbers: readonly number[];
}

/** Starts the programs of one language and parses their errors. Implementations are listed in registry.ts. */
export interface Runtime {
  /** Whether this runtime starts `argv`. `files` is the content of the working directory. */
  canRun: (argv: readonly string[], files: ReadonlyMap<string, Buffer>) => boolean;
  /** Called once per program, before its first run. */
  planExecution: (
    argv: readonly string[],
    files: ReadonlyMap<string, Buffer>,
  ) => ExecutionPlan | Promise<ExecutionPlan>;
  /** Returns undefined if `stderrLines` contain no error in this runtime's format. */
  parseCrash: (stderrLines: readonly string[], argv: readonly string[]) => Crash | undefined;
  /** Returns the constants in the source of `argv`. Must not run it or throw, whatever `files` contain. */
  extractConstants: (argv: readonly string[], files: ReadonlyMap<string, Buffer>) => ProgramConstants;
  /** Returns the command that runs `driverSource`, which receives the script of `argv` as its argument. */
  createDriverCommand?: (argv: readonly string[], driverSource: string) => string[];
}

const STDERR_TAIL_BYTES = 64 << 10;

/** Returns the lines of the last 64 KB of `stderr`. */
export function getStderrTail(stderr: Buffer): string[] {
  return splitLines(stderr.toString('utf8', Math.max(0, stderr.length - STDERR_TAIL_BYTES)));
}
