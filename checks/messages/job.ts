import { defineMessages } from '../../runner/messages/message.ts';

/** Text about which job was selected for a step, or why none was. */
export const jobMessages = defineMessages('job', {
  rerunHint: 'Then remove the old output (hdfs dfs -rm -r -f {output}) and run the job again.',

  notRun: 'The history has no job named {name} that wrote to {output}.',
  outputWithoutJob: '{output} holds output, but no successful job named {name} in the history wrote it.',
  nameAndOutputHint: 'The job needs -D mapreduce.job.name={name} and -output {output}.',
  submitHistoryHint: 'If it did run on YARN, submit its history too: grade collect packs it.',
  running: '{id} is still running.',
  interrupted:
    '{output} holds the _temporary directory of a job that did not reach its end and left no history, as after yarn application -kill.',

  wrongName: '{id} wrote to {output}, but it is named {actual}.',
  wrongNameHint: 'Put -D mapreduce.job.name={name} right after mapred streaming.',
  alsoWrongName: 'It is also named {actual}, not {name}.',
  alsoWrongNameHint: 'The job needs -D mapreduce.job.name={name}.',
  wrongOutput: '{id} is named {name}, but it wrote to another directory.',
  wrongOutputHint: 'Run the job again with -output {output}.',

  nearMissCredit: 'Only this detail is wrong, and the rest of the job is still graded.',

  unreadableRun: 'Another run of this job could not be checked. {reason}',
  closestRun: 'These checks are about {id}, the run that comes closest. About your newest run: {failure}',
});

/** Text of the rules on a job's scripts, input, settings and counters. */
export const jobRuleMessages = defineMessages('jobRule', {
  succeededTitle: 'A streaming job named {name} SUCCEEDED and wrote {output}',
  succeededWithScriptsTitle: 'A streaming job named {name} SUCCEEDED with {scripts} and wrote {output}',
  notStreaming: '{id} was not started by Hadoop Streaming.',

  wrongScript: '{id} did not run {file} as its {role}.',
  renamedScript: '{id} ran {actual} as its {role}, but the lab names {file}.',
  noShell: 'Hadoop starts no shell, so the first program got the rest of the command as arguments.',
  noCommand: 'no {role}',
  linkedCommand: '{command} (a link to {file})',
  // Here {role} is the name of Hadoop's option, and is not translated.
  scriptHint: "List {file} after -files, and use -{role} 'python3 {file}'.",

  combinerTitle: 'A combiner really ran',
  noCombiner: '{id} had no combiner.',
  noCombinerHint: "Add -combiner 'python3 {script}' to the command.",
  unusedCombiner: '{id} named a combiner, but it never ran.',
  unusedCombinerHint: 'A combiner runs only where the mapper prints something and the job has a reducer.',
  combinerExpected: 'COMBINE_INPUT_RECORDS above 0',

  inputTitle: 'It read every line of the input files, from the input directory',
  wrongInput: '{id} read from outside {input}.',
  wrongInputHint: 'Upload the input files to {input}, and use -input {input}.',
  wrongLineCount: {
    one: '{id} read 1 line, but the input files have {expected}.',
    other: '{id} read {count} lines, but the input files have {expected}.',
  },
  uploadAgainHint: 'Upload the input files again, complete and unchanged (hdfs dfs -put -f).',
  listInputHint: 'hdfs dfs -ls {input} shows what is there.',
  counterQuantity: '{quantity} ({counter})',

  // {counts} is the lab's plural noun phrase for what the counter counts.
  counterTitle: 'Its counter {counter} equals the number of {counts}',
  wrongCounter: '{counter} is {actual} in {id}, but the input has {expected} {counts}.',
  wrongCounterHint: 'The mapper must add 1 for each of the {counts}, and for no other line.',
  range: '{min} to {max}',
  missingCounter: '{id} has no counter {counter}.',
  counterOnStdout: '{id} has no counter {counter}: the updates went to stdout.',
  missingCounterHint: 'The mapper must write exactly {update} and a newline to stderr.',
  noUserCounters: 'no counter of your own',

  settingsTitle: 'It had {reducers}, a key of {fields}, and was partitioned by the first',
  reducerCount: { one: '1 reducer', other: '{count} reducers' },
  fieldCount: { one: '1 field', other: '{count} fields' },
  keyFieldCount: { one: 'a key of 1 field', other: 'a key of {count} fields' },
  wrongSettings: {
    one: '{id} ran with 1 setting missing or wrong.',
    other: '{id} ran with {count} settings missing or wrong.',
  },
  defaultPartitioner: 'the default partitioner, which hashes the whole key',
  unsetSetting: '{key}=(not set)',
  optionWithout: '{option} without {key}',
  useOptionsHint: 'Use {options}.',
  optionOrderHint: 'Every -D goes before -files.',
});
