// The job settings that the model reads.
import type { JobConf } from '../evidence.ts';

export const MAP_KEY_FIELDS = 'stream.num.map.output.key.fields';
export const REDUCE_KEY_FIELDS = 'stream.num.reduce.output.key.fields';
export const KEY_FIELD_SEPARATOR = 'mapreduce.map.output.key.field.separator';
export const PARTITIONER_CLASS = 'mapred.partitioner.class';
export const PARTITIONER_OPTIONS = 'mapreduce.partition.keypartitioner.options';
/** Deprecated. If it is set, the partitioner ignores PARTITIONER_OPTIONS. */
export const PARTITIONER_FIELD_COUNT = 'num.key.fields.for.partition';
export const COMPARATOR_CLASS = 'mapreduce.job.output.key.comparator.class';
export const COMPARATOR_OPTIONS = 'mapreduce.partition.keycomparator.options';
export const REDUCER_COUNT = 'mapreduce.job.reduces';
/** The last split of a file may be this much larger than the others. */
export const SPLIT_SLOP = 1.1;
/** The extensions of the input codecs that Hadoop has and the model lacks. */
export const UNSUPPORTED_CODEC = /\.(?:bz2|deflate|snappy|lz4|zst)$/;

export const MAP_COUNT = 'mapreduce.job.maps';
export const MIN_SPLIT_BYTES = 'mapreduce.input.fileinputformat.split.minsize';
export const RECURSIVE_INPUT = 'mapreduce.input.fileinputformat.input.dir.recursive';
export const TASK_TIMEOUT = 'mapreduce.task.timeout';

/** The setting for each separator of a RecordFormat. */
export const SEPARATOR_SETTINGS = {
  mapOutputSeparator: 'stream.map.output.field.separator',
  reduceInputSeparator: 'stream.reduce.input.field.separator',
  reduceOutputSeparator: 'stream.reduce.output.field.separator',
  partSeparator: 'mapreduce.output.textoutputformat.separator',
} as const;

/** Every setting that `readRecordFormat` reads. */
export const RECORD_FORMAT_SETTINGS = [
  ...[MAP_KEY_FIELDS, REDUCE_KEY_FIELDS, KEY_FIELD_SEPARATOR, ...Object.values(SEPARATOR_SETTINGS)],
  ...[PARTITIONER_CLASS, PARTITIONER_OPTIONS, PARTITIONER_FIELD_COUNT, COMPARATOR_CLASS, COMPARATOR_OPTIONS],
];

export const KEY_FIELD_PARTITIONER = 'org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner';
export const KEY_FIELD_COMPARATORS = [
  'org.apache.hadoop.mapred.lib.KeyFieldBasedComparator',
  'org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator',
];

/** The deprecated name of each setting. Hadoop accepts both names. */
export const DEPRECATED_NAMES: ReadonlyMap<string, string> = new Map([
  [KEY_FIELD_SEPARATOR, 'map.output.key.field.separator'],
  [PARTITIONER_OPTIONS, 'mapred.text.key.partitioner.options'],
  [COMPARATOR_CLASS, 'mapred.output.key.comparator.class'],
  [COMPARATOR_OPTIONS, 'mapred.text.key.comparator.options'],
  [REDUCER_COUNT, 'mapred.reduce.tasks'],
  [MAP_COUNT, 'mapred.map.tasks'],
  [MIN_SPLIT_BYTES, 'mapred.min.split.size'],
  [RECURSIVE_INPUT, 'mapred.input.dir.recursive'],
  [TASK_TIMEOUT, 'mapred.task.timeout'],
  [SEPARATOR_SETTINGS.partSeparator, 'mapred.textoutputformat.separator'],
  ['mapreduce.job.name', 'mapred.job.name'],
  ['mapreduce.job.queuename', 'mapred.job.queue.name'],
  ['mapreduce.output.fileoutputformat.compress', 'mapred.output.compress'],
]);

/** Parses the setting `key` as Hadoop does: surrounding spaces, a sign, leading zeros and hexadecimal are allowed. */
export function getIntegerSetting(conf: JobConf, key: string): number | undefined {
  const text = conf.get(key)?.trim();
  return text ? Number(text) : undefined;
}

/** Streaming uses the old MapReduce API, which reads only this key. */
export function getPartitionerClass(conf: JobConf): string | undefined {
  return conf.get(PARTITIONER_CLASS)?.trim();
}
