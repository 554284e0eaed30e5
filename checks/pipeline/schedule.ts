// The choices that Hadoop makes for a job. A stage that sets its number of reducers keeps it.
import type { StageRun } from '../../runner/config/pipeline-stages.ts';
import type { StreamingJob } from '../../runner/hadoop/streaming/job.ts';
import type { KeyValue } from '../../runner/hadoop/streaming/records.ts';
import { getIntegerSetting, MIN_SPLIT_BYTES, SPLIT_SLOP } from '../../runner/hadoop/streaming/settings.ts';
import { cycle, sum } from '../../runner/utils/collections.ts';
import { seededRandom } from '../data.ts';
import { countLines, type InputFile } from './test-case.ts';

export interface Schedule {
  /** `files`: one split for each file. `uneven`: two of different sizes. `many`: several. `lines`: up to one for each line. */
  splitting: 'files' | 'uneven' | 'many' | 'lines';
  reducerCount: number;
  valueOrder: 'ascending' | 'descending' | 'arrival' | 'shuffled';
  /** Of several passes, the first runs on two spills, and the second on their merged output. */
  combinerPasses: number;
}

/** What `cat | map | sort | reduce` does. It defines the expected output. */
export const BASELINE: Schedule = {
  splitting: 'files',
  reducerCount: 1,
  valueOrder: 'ascending',
  combinerPasses: 0,
};
/** What Hadoop usually does with a small input. */
export const HADOOP_DEFAULT: Schedule = { ...BASELINE, valueOrder: 'arrival', combinerPasses: 1 };

/**
 * Most share their splits with another, so their map tasks are cached. A combiner runs only with one reducer,
 * because it takes a process for each split and partition. Prime reducer counts separate different keys.
 */
export const OTHER_SCHEDULES: readonly Schedule[] = [
  { splitting: 'files', reducerCount: 2, valueOrder: 'descending', combinerPasses: 0 },
  { splitting: 'uneven', reducerCount: 3, valueOrder: 'shuffled', combinerPasses: 0 },
  { splitting: 'uneven', reducerCount: 1, valueOrder: 'descending', combinerPasses: 3 },
  { splitting: 'many', reducerCount: 5, valueOrder: 'shuffled', combinerPasses: 0 },
];

export const ALL_SCHEDULES: readonly Schedule[] = [BASELINE, HADOOP_DEFAULT, ...OTHER_SCHEDULES];

/** Takes a process for each line, so it is used only for a mapper that keeps state. */
export const LINE_SPLITS: Schedule = { ...BASELINE, splitting: 'lines' };

/** The lines of `file` from index `start` up to `end`. */
export interface LineRange {
  file: InputFile;
  start: number;
  end: number;
}

const MAX_LINE_CUTS = 64;
const MANY_CUT_COUNT = { first: 8, later: 4 };
const MAX_UNEVEN_FILES = 3;

/** Returns the splits of `files`, in order. No split spans two files. */
export function splitFiles(
  files: readonly InputFile[],
  { splitting }: Schedule,
  seed: number,
  { stage, stageIndex, runIndex }: StageRun,
): LineRange[] {
  const isFirstJob = stageIndex + runIndex === 0;
  const splittable = files
    .filter((file) => isSplittable(file, stage.job))
    .sort((left, right) => right.lines.length - left.lines.length);
  const cuts = new Map(splittable.map((file) => [file, new Set<number>()]));
  if (splitting === 'uneven') {
    for (const file of splittable.slice(0, isFirstJob ? MAX_UNEVEN_FILES : 1))
      cuts.get(file)?.add(Math.ceil(file.lines.length / 3));
  } else if (
    isFirstJob &&
    (splitting === 'lines' || (splitting === 'many' && countLines(splittable) <= MANY_CUT_COUNT.first))
  ) {
    for (const { file, index } of selectLineCuts(splittable, seed)) cuts.get(file)?.add(index);
  } else if (splitting === 'many' && splittable[0]) {
    // Splits of one line come first, because they most often produce no record.
    const [largest] = splittable;
    cuts
      .get(largest)
      ?.add(1)
      .add(largest.lines.length - 1);
    const random = seededRandom(seed, largest.lines.length);
    for (let count = 2; count < MANY_CUT_COUNT[isFirstJob ? 'first' : 'later']; count++) {
      const file = cycle(splittable, count + 1);
      cuts.get(file)?.add(random.below(file.lines.length));
    }
  }
  return files.flatMap((file) => {
    const starts = [...new Set([0, ...(cuts.get(file) ?? [])])].sort((left, right) => left - right);
    return starts.map((start, index) => ({ file, start, end: starts[index + 1] ?? file.lines.length }));
  });
}

/** Hadoop splits neither a gzip file nor one within the job's minimum split size. */
function isSplittable({ name, lines }: InputFile, { settings }: StreamingJob): boolean {
  const minBytes = getIntegerSetting(settings, MIN_SPLIT_BYTES) ?? 0;
  const byteCount = sum(lines.map(({ length }) => length + 1));
  return lines.length > 1 && !name.endsWith('.gz') && byteCount > minBytes * SPLIT_SLOP;
}

/** Returns up to MAX_LINE_CUTS line indexes. First come those between lines with a common prefix, which state most often spans. */
function selectLineCuts(files: readonly InputFile[], seed: number): { file: InputFile; index: number }[] {
  const random = seededRandom(seed);
  const getFirstColumn = (line = ''): string => /^[^\t ,]*/.exec(line)?.[0] ?? '';
  const getPriority = (line: string, previous?: string): number =>
    Number(line === previous) +
    Number(getFirstColumn(line) === getFirstColumn(previous)) +
    random.below(1000) / 800;
  return files
    .flatMap((file) =>
      file.lines.map((line, index) => ({ file, index, priority: getPriority(line, file.lines[index - 1]) })),
    )
    .filter(({ index }) => index > 0)
    .sort((left, right) => right.priority - left.priority)
    .slice(0, MAX_LINE_CUTS);
}

/** Returns the function that orders the records of one key, or undefined to keep their order of arrival. */
export function createValueOrder(
  { valueOrder, reducerCount }: Schedule,
  seed: number,
): ((records: KeyValue[]) => KeyValue[]) | undefined {
  if (valueOrder === 'arrival') return undefined;
  const random = seededRandom(seed, reducerCount);
  return (records) => {
    if (valueOrder === 'shuffled') {
      const ranked = records.map((record) => ({ record, rank: random.below(2 ** 32) }));
      return ranked.sort((left, right) => left.rank - right.rank).map(({ record }) => record);
    }
    const direction = valueOrder === 'ascending' ? 1 : -1;
    // A comparator can tie keys that differ.
    return records.toSorted(
      (left, right) =>
        direction * (compareBytes(left.key, right.key) || compareBytes(left.value, right.value)),
    );
  };
}

export function compareBytes(left: string, right: string): number {
  return Number(left > right) - Number(left < right);
}
