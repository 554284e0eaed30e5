import type { JobConf } from '../../../runner/hadoop/evidence.ts';
import {
  getIntegerSetting,
  KEY_FIELD_SEPARATOR,
  PARTITIONER_FIELD_COUNT,
  PARTITIONER_OPTIONS,
} from '../../../runner/hadoop/streaming/settings.ts';

export function hasCombiner(conf: JobConf): boolean {
  return conf.get('mapred.combiner.class') !== undefined;
}

/** Tests a setting that Hadoop Streaming adds to every job, even if the mapper is a Java class. */
export function isStreaming(conf: JobConf): boolean {
  return conf.get('stream.map.input.writer.class') !== undefined;
}

/** FIELD[.CHARACTER][,FIELD[.CHARACTER]], with the flags n and r, which matter only for sorting. */
const KEY_RANGE = /^(\d+)(?:\.(\d+))?[nr]*,(\d+)(?:\.(\d+))?[nr]*$/;

/** Returns the key of the setting that keeps KeyFieldBasedPartitioner from hashing exactly the first field, if any. */
export function findPartitionerMismatch(conf: JobConf, width?: number): string | undefined {
  if ((conf.get(KEY_FIELD_SEPARATOR) || '\t') !== '\t') return KEY_FIELD_SEPARATOR;
  const fieldCount = getIntegerSetting(conf, PARTITIONER_FIELD_COUNT);
  if (fieldCount !== undefined) return fieldCount === 1 ? undefined : PARTITIONER_FIELD_COUNT;
  const ranges = [...(conf.get(PARTITIONER_OPTIONS) ?? '').matchAll(/(?<!\S)-k\s*(\S+)/g)];
  const isCorrect = ranges.length > 0 && ranges.every(([, range = '']) => isFirstField(range, width));
  return isCorrect ? undefined : PARTITIONER_OPTIONS;
}

/** Whether `range` covers exactly field 1, of `width` characters. End character 0 means the end of the field. */
function isFirstField(range: string, width = 0): boolean {
  const [, field, from = 1, lastField, to = 0] = KEY_RANGE.exec(range) ?? [];
  return (
    [field, from, lastField].every((position) => Number(position) === 1) && [0, width].includes(Number(to))
  );
}
