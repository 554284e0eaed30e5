import { splitLines } from '../../runner/hadoop/streaming/records.ts';
import type { RunResult } from '../../runner/sandbox/sandbox.ts';
import { memoizeByKey } from '../../runner/utils/memoize.ts';
import { encodeLines, type Lines } from '../oracle/oracle.ts';

/** Bounds the cost of a program that prints without end. */
const MAX_STDOUT_BYTES = 8 << 20;

export function exitedWithZero({ ending }: RunResult): boolean {
  return ending.kind === 'exit' && ending.code === 0;
}

const getTruncatedLines = memoizeByKey(({ stdout }: RunResult): Lines =>
  splitLines(stdout.toString('utf8', 0, MAX_STDOUT_BYTES)),
);

/** Returns the lines in the first 8 MB of stdout, or in the first `minBytes` if that is more. */
export function getStdoutLines(result: RunResult, minBytes = 0): Lines {
  return minBytes > MAX_STDOUT_BYTES
    ? splitLines(result.stdout.toString('utf8', 0, minBytes))
    : getTruncatedLines(result);
}

/** Fast path for a correct program that prints in order: compares bytes, without splitting stdout into lines. */
export function hasExactOutput(result: RunResult, expected: Lines): boolean {
  return exitedWithZero(result) && encodeLines(expected).equals(result.stdout);
}

export function hasExceededTimeLimit({ ending }: RunResult): boolean {
  return ending.kind === 'limit' && (ending.limit === 'cpuSeconds' || ending.limit === 'wallSeconds');
}
