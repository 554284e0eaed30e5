import type { Dataset, ExpectedCounts } from '../../../runner/dataset/dataset.ts';
import { getIntegerSetting } from '../../../runner/hadoop/streaming/settings.ts';
import { Failure } from '../../../runner/messages/failure.ts';
import type { Text } from '../../../runner/messages/message.ts';
import { getMistakeText } from '../../../runner/messages/mistake.ts';
import { bindingMessages } from '../../messages/binding.ts';
import { jobMistakes } from '../../messages/mistakes/job.ts';
import { isSumOfFiles } from '../expected-counts.ts';
import { appendRerunHint, type Job, type JobContext, taskCounter } from '../job.ts';

const INPUT_COUNTER_GROUP = 'org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter';
const INPUT_FILE_COUNT = 'mapreduce.input.fileinputformat.numinputfiles';
/** An editor may add or remove a BOM and the last line ending. */
const SIZE_TOLERANCE_BYTES = 5;
/** A task that read all lines of a file in a smaller fraction of its bytes read a compressed copy. */
const MAX_COMPRESSION_RATIO = 0.8;

/**
 * Whether the input counters of `job` exclude the dataset. They do not if the job read only some of its files,
 * or further files. Use this only to explain wrong output: correct output proves the dataset.
 */
export async function hasReadOtherData(
  { history, conf }: Job,
  expectedCounts: ExpectedCounts,
  dataset: Dataset,
): Promise<boolean> {
  const lineCounts = new Map(expectedCounts.files.map(({ name, lines }) => [name, lines]));
  const files: { lines: number; size: number }[] = [];
  for await (const { name, size } of dataset.readSplits())
    files.push({ lines: lineCounts.get(name) ?? 0, size });

  const comparisons = [...history.taskCounters.map.values()].flatMap((counters) => {
    const lineCount = taskCounter({ counters }, 'MAP_INPUT_RECORDS');
    if (lineCount === 0) return [];
    const byteCount = counters.get(INPUT_COUNTER_GROUP)?.get('BYTES_READ') ?? 0;
    const candidates = files.filter(({ lines }) => lines === lineCount);
    if (candidates.length === 0) return 'unknown';
    return candidates.some((file) => canHaveSize(file, byteCount)) ? 'same' : 'different';
  });
  if (comparisons.includes('same')) return false;
  const hasTaskPerFile =
    comparisons.length > 1 && comparisons.length === getIntegerSetting(conf, INPUT_FILE_COUNT);
  if (hasTaskPerFile || (comparisons.length > 0 && !comparisons.includes('unknown'))) return true;
  // A task that read a split, or concatenated files, matches no file, so only the job's total is comparable.
  const totalLineCount = taskCounter(history, 'MAP_INPUT_RECORDS');
  return totalLineCount > 0 && !isSumOfFiles(totalLineCount, expectedCounts);
}

/** Whether a copy of the file can have `byteCount` bytes: unchanged, with converted line endings, or compressed. */
function canHaveSize({ lines, size }: { lines: number; size: number }, byteCount: number): boolean {
  return (
    byteCount < size * MAX_COMPRESSION_RATIO ||
    [size, size + lines, size - lines].some((bytes) => Math.abs(bytes - byteCount) <= SIZE_TOLERANCE_BYTES)
  );
}

export function createOtherDataFailure(id: string, evidence: Text, { spec }: JobContext): Failure {
  const mistake = jobMistakes['other-data'];
  return new Failure([bindingMessages.otherData({ id }), evidence], {
    mistake,
    hint: appendRerunHint(getMistakeText(mistake, 'hint'), spec),
  });
}

/** Returns the sentence that says how the input counters of `job` differ from `expectedCounts`. */
export function describeOtherData({ history }: Job, { lines }: ExpectedCounts): Text {
  const count = taskCounter(history, 'MAP_INPUT_RECORDS');
  return count === lines
    ? bindingMessages.otherSizes()
    : bindingMessages.otherLineCount({ count, expected: lines });
}
