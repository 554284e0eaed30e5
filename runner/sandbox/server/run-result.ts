import { constants } from 'node:os';
import type { RunResult, Termination } from '../sandbox.ts';
import type { RunRequest, RunResponse } from './server.ts';

/** Which limit to report if several are exceeded. Time limits are last, because exceeding another often causes a timeout. */
const LIMIT_PRIORITY = ['processes', 'memoryMb', 'diskMb', 'outputMb', 'cpuSeconds', 'wallSeconds'] as const;

/** Truncates the output of `response` to the output limit. Throws if the program could not be started. */
export function toRunResult(response: RunResponse, { argv, limits }: RunRequest): RunResult {
  if (response.spawnError !== '') throw new Error(`Cannot run ${argv.join(' ')}: ${response.spawnError}`);
  const maxOutputBytes = limits.outputMb * 2 ** 20;
  return {
    stdout: response.stdout.subarray(0, maxOutputBytes),
    stderr: response.stderr.subarray(0, maxOutputBytes),
    ending: getTermination(response),
    usedSeconds: response.usedSeconds,
  };
}

function getTermination({ waitStatus, exceededLimits, deniedLimit }: RunResponse): Termination {
  const limit = LIMIT_PRIORITY.find((name) => name === deniedLimit || exceededLimits.includes(name));
  if (limit !== undefined) return { kind: 'limit', limit };
  const signalNumber = waitStatus & 0x7f;
  if (signalNumber === 0) return { kind: 'exit', code: waitStatus >> 8 };
  const signal = Object.entries(constants.signals).find(([, number]) => number === signalNumber)?.[0];
  return { kind: 'signal', signal: signal ?? `signal ${signalNumber}` };
}
