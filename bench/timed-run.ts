import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { getErrorMessage } from '../runner/utils/errors.ts';
import { resolvePackagePath } from '../runner/utils/package-paths.ts';
import type { BenchmarkContext } from './context.ts';

export interface Command {
  /** Each run starts in a new, empty directory. */
  argv: string[];
  env?: Record<string, string>;
  exitCode?: number;
  /** Throws if `stdout`, or the files in the run's working `directory`, are wrong. */
  verify: (stdout: string, directory: string) => unknown;
  /** For a command that times one part of its run: returns that time, which replaces the wall time. */
  parseSeconds?: (stdout: string) => number;
}

export interface Timing {
  seconds: number;
  /** The peak resident memory of the largest process. */
  peakMb: number;
}

/** The variables that locate the home directory, Java and the benchmark's cluster. */
const INHERITED_VARIABLE = /^(HOME|JAVA_HOME|(LAB_)?HADOOP_\w+)$/;

/** The entire environment of a timed command. Variables such as PYTHONUNBUFFERED would slow only one side. */
export const ENVIRONMENT = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED_VARIABLE.test(name))),
  PATH: `/usr/bin:${process.env.PATH ?? ''}`,
  NO_COLOR: '1',
  LC_ALL: 'C.UTF-8',
};

/**
 * Runs `commands` round-robin `repeats` times, so that changes in load affect all equally. Returns each
 * command's median time and peak memory.
 */
export async function timeInterleaved(
  commands: Command[],
  repeats: number,
  context: BenchmarkContext,
): Promise<Timing[]> {
  const samples = commands.map((command) => ({ command, runs: [] as Timing[] }));
  for (let round = 0; round < repeats; round++) {
    for (const { command, runs } of samples) runs.push(await timeCommand(command, context));
  }
  return samples.map(({ runs }) => ({
    seconds: computeMedian(runs.map(({ seconds }) => seconds)),
    peakMb: Math.max(...runs.map(({ peakMb }) => peakMb)),
  }));
}

async function timeCommand(command: Command, context: BenchmarkContext): Promise<Timing> {
  if (!existsSync('/usr/bin/time')) throw new Error('Measuring memory needs GNU time: apt install time');
  const { argv, env, exitCode = 0, verify } = command;
  const [cwd, report] = [context.createDirectory(), join(context.createDirectory(), 'timing')];
  const run = await execa('bash', [resolvePackagePath('bench/timed.sh'), report, ...argv], {
    cwd,
    env: { ...ENVIRONMENT, ...env },
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
  });
  try {
    if (run.exitCode !== exitCode) throw new Error(`expected exit code ${exitCode}, got ${run.exitCode}`);
    await verify(run.stdout, cwd);
  } catch (error) {
    const output = `${run.stdout.slice(-1000)}\n${run.stderr.slice(-1000)}`;
    throw new Error(`Verification failed for ${argv.join(' ')}: ${getErrorMessage(error)}\n${output}`);
  }
  rmSync(cwd, { recursive: true });
  const [kilobytes = NaN, start = NaN, end = NaN] = readFileSync(report, 'utf8').split(/\s/).map(Number);
  return { seconds: command.parseSeconds?.(run.stdout) ?? end - start, peakMb: kilobytes / 1024 };
}

export function computeMedian(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}
