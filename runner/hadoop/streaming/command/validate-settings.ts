import type { Text } from '../../../messages/message.ts';
import { commandMessages } from '../../../messages/streaming-command.ts';
import { isValidKeyOptions } from '../key-fields.ts';
import * as keys from '../settings.ts';
import { StreamingCommandError } from './command-error.ts';

/** Returns why `value` is rejected for the setting or option `name`, if it is. */
type Validator = (name: string, value: string) => Text | undefined;

const MAX_TASKS = 10_000;

const createIntegerValidator =
  (min: number, max = Number.MAX_SAFE_INTEGER): Validator =>
  (name, value) =>
    /^\s*\+?\d+\s*$/.test(value) && Number(value) >= min && Number(value) <= max
      ? undefined
      : commandMessages.notInteger({ name, value, min, max });

const createChoiceValidator =
  (...choices: string[]): Validator =>
  (name, value) =>
    choices.includes(value.trim()) ? undefined : commandMessages.unsupportedValue({ name, value });

const validateKeyOptions: Validator = (name, value) =>
  isValidKeyOptions(value) ? undefined : commandMessages.invalidKeyOptions({ name, value });

/** The settings that are modelled, and the options whose values are restricted. */
const VALIDATORS = new Map<string, Validator>([
  ...Object.values(keys.SEPARATOR_SETTINGS).map((key): [string, Validator] => [key, () => undefined]),
  ...[keys.PARTITIONER_CLASS, '-partitioner'].map((key): [string, Validator] => [
    key,
    createChoiceValidator(keys.KEY_FIELD_PARTITIONER, 'org.apache.hadoop.mapred.lib.HashPartitioner'),
  ]),
  [keys.COMPARATOR_CLASS, createChoiceValidator(...keys.KEY_FIELD_COMPARATORS)],
  [keys.PARTITIONER_OPTIONS, validateKeyOptions],
  [keys.COMPARATOR_OPTIONS, validateKeyOptions],
  [keys.PARTITIONER_FIELD_COUNT, createIntegerValidator(0, MAX_TASKS)],
  [keys.MAP_KEY_FIELDS, createIntegerValidator(1, MAX_TASKS)],
  [keys.REDUCE_KEY_FIELDS, createIntegerValidator(1, MAX_TASKS)],
  [keys.REDUCER_COUNT, createIntegerValidator(0, MAX_TASKS)],
  [keys.MAP_COUNT, createIntegerValidator(0, MAX_TASKS)],
  [keys.MIN_SPLIT_BYTES, createIntegerValidator(0)],
  [keys.TASK_TIMEOUT, createIntegerValidator(0, 2 ** 31 - 1)],
  // Hadoop miscomputes the offsets of fields after a longer separator.
  [
    keys.KEY_FIELD_SEPARATOR,
    (name, value) => (Buffer.byteLength(value) > 1 ? commandMessages.longSeparator({ name }) : undefined),
  ],
  [
    keys.RECURSIVE_INPUT,
    (name, value) =>
      /^\s*(?:true|false)\s*$/i.test(value) ? undefined : commandMessages.notBoolean({ name, value }),
  ],
  ['mapreduce.output.fileoutputformat.compress', createChoiceValidator('false')],
  ['stream.non.zero.exit.is.failure', createChoiceValidator('true')],
  ['-numReduceTasks', createIntegerValidator(0, MAX_TASKS)],
  ['-inputformat', createChoiceValidator('org.apache.hadoop.mapred.TextInputFormat', 'TextInputFormat')],
  ['-outputformat', createChoiceValidator('org.apache.hadoop.mapred.TextOutputFormat')],
  ['-io', createChoiceValidator('text')],
]);

/** Hadoop reads settings with these prefixes. Any other setting is the user's own, and only reaches the environment. */
const HADOOP_SETTING =
  /^(?:(?:mapreduce|mapred|stream|yarn|hadoop|dfs|fs|io|textinputformat|(?:map|reduce)\.output)\.|tmp(?:files|jars|archives)$)/;

/** Names, queues, resources, retries and tuning, which cannot change a job's output. */
const NEUTRAL_SETTING = new RegExp(
  [
    /^yarn\./,
    /^mapred(?:uce)?\.job\.(?:name|queue\.?name|priority|tags|ubertask\.|acl-|running\.|jvm\.|reduce\.slowstart\.)/,
    /^mapred(?:uce)?\..*(?:memory\.mb|java\.opts|cpu\.vcores|max\.?attempts|speculative(?:\.execution)?|log\.level)$/,
    /^mapreduce\.(?:framework\.name|jobhistory\.|client\.|task\.io\.sort\.|map\.sort\.|reduce\.shuffle\.)/,
    /^mapreduce\.map\.output\.compress|^mapred\.(?:compress\.map\.output|map\.output\.compression\.codec)$/,
    // Only the new MapReduce API reads split.maxsize, and a mapper receives no key to separate.
    /^(?:mapreduce\.input\.fileinputformat\.split\.maxsize|mapred\.max\.split\.size|stream\.map\.input\.field\.separator)$/,
    /^(?:dfs\.replication|io\.sort\.(?:mb|factor)|io\.file\.buffer\.size)$/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** Throws a StreamingCommandError unless the setting or option `key`, written as `name`, is modelled or neutral. */
export function assertSupported(key: string, value: string, name = key): void {
  const validate = VALIDATORS.get(key);
  const problem = validate?.(name, value);
  if (problem) throw new StreamingCommandError(problem);
  if (!validate && HADOOP_SETTING.test(key) && !NEUTRAL_SETTING.test(key))
    throw new StreamingCommandError(commandMessages.unsupportedSetting({ name }));
}
