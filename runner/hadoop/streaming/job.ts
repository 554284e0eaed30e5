import type { JobConf } from '../evidence.ts';
import { createKeyFieldComparator } from './comparator.ts';
import { createKeyFieldPartitioner } from './partitioners.ts';
import {
  COMPARATOR_CLASS,
  COMPARATOR_OPTIONS,
  getIntegerSetting,
  getPartitionerClass,
  KEY_FIELD_COMPARATORS,
  KEY_FIELD_PARTITIONER,
  KEY_FIELD_SEPARATOR,
  MAP_KEY_FIELDS,
  PARTITIONER_FIELD_COUNT,
  PARTITIONER_OPTIONS,
  REDUCE_KEY_FIELDS,
  SEPARATOR_SETTINGS,
} from './settings.ts';
import type { RecordFormat, StageProgram, Stages, Task } from './stages.ts';

/** A parsed `mapred streaming` command. */
export interface StreamingJob {
  /** Paths and globs. */
  inputs: string[];
  output?: string;
  /** From `-files` and `-file`. `name` is the name in a task's working directory. */
  files: { path: string; name: string }[];
  /** Argument vectors, which no shell interprets. An undefined reducer is the identity. */
  mapper: string[];
  combiner?: string[];
  reducer?: string[];
  /** Undefined if the command does not set it. Hadoop's default is 1. */
  reducerCount?: number;
  /** From `-D` and `-partitioner`, by their current names. */
  settings: ReadonlyMap<string, string>;
  /** From `-cmdenv`. */
  environment: Record<string, string>;
}

/** Returns the stages of `job`. Calls `createProgram` once for each of its commands. */
export function createStages(
  job: StreamingJob,
  createProgram: (argv: string[], role: Task['role']) => StageProgram,
): Stages {
  return {
    ...readRecordFormat(job.settings),
    mapper: createProgram(job.mapper, 'mapper'),
    combiner: job.combiner && createProgram(job.combiner, 'combiner'),
    reducer: job.reducer && createProgram(job.reducer, 'reducer'),
  };
}

/** Returns the format that `conf` selects. A partitioner or comparator of another class is taken as the default. */
export function readRecordFormat(conf: JobConf): RecordFormat {
  const getText = (key: string): string | undefined => conf.get(key) || undefined;
  const separator = getText(KEY_FIELD_SEPARATOR);
  const fieldCount = getIntegerSetting(conf, PARTITIONER_FIELD_COUNT);
  const deprecatedOptions = fieldCount === undefined ? undefined : fieldCount > 0 ? `-k1,${fieldCount}` : '';
  return {
    ...Object.fromEntries(Object.entries(SEPARATOR_SETTINGS).map(([name, key]) => [name, getText(key)])),
    mapKeyFields: getIntegerSetting(conf, MAP_KEY_FIELDS),
    reduceKeyFields: getIntegerSetting(conf, REDUCE_KEY_FIELDS),
    partitioner:
      getPartitionerClass(conf) === KEY_FIELD_PARTITIONER
        ? createKeyFieldPartitioner(deprecatedOptions ?? getText(PARTITIONER_OPTIONS) ?? '', separator)
        : undefined,
    comparator: KEY_FIELD_COMPARATORS.includes(getText(COMPARATOR_CLASS)?.trim() ?? '')
      ? createKeyFieldComparator(getText(COMPARATOR_OPTIONS) ?? '', separator)
      : undefined,
  };
}
