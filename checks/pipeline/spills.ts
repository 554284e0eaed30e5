// A map task whose output exceeds its buffer combines each spill, then combines the merged spills again.
import type { StreamingJob } from '../../runner/hadoop/streaming/job.ts';
import { splitLines, splitRecord } from '../../runner/hadoop/streaming/records.ts';
import { compareBytes } from './schedule.ts';
import { encodeLatin1Lines } from './test-case.ts';

/** Whether the keys of `job` are first columns in byte order, which `mergeSpills` requires. */
export function canMergeSpills({ settings }: StreamingJob): boolean {
  return ![...settings.keys()].some((key) => /^stream\.|comparator/.test(key));
}

/** Divides the sorted records of `input` between two spills, so that each key with several values is in both. */
export function splitIntoSpills(input: Buffer): Buffer[] {
  const lines = splitLines(input.toString('latin1'));
  return [0, 1]
    .map((remainder) => encodeLatin1Lines(lines.filter((_, index) => index % 2 === remainder)))
    .filter(({ length }) => length > 0);
}

export function mergeSpills(outputs: readonly Buffer[]): Buffer {
  const records = outputs
    .flatMap((output) => splitLines(output.toString('latin1')))
    .map((line) => ({ line, key: splitRecord(line).key }));
  return encodeLatin1Lines(
    records.sort((left, right) => compareBytes(left.key, right.key)).map(({ line }) => line),
  );
}
