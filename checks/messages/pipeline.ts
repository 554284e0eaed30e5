import { defineMessages } from '../../runner/messages/message.ts';

/** The verdict of a pipeline step. */
export const pipelineMessages = defineMessages('pipeline', {
  title: "The pipeline's output is right under every schedule",
  wrongOutput: "The pipeline's output is wrong.",
  wrongOrder: "The pipeline's output has the right lines in the wrong order.",
  sameOutput: "The pipeline's output stays the same when its input changes.",
  mapperFailed: 'The mapper of stage {stage} ({command}) failed.',
  combinerFailed: 'The combiner of stage {stage} ({command}) failed.',
  reducerFailed: 'The reducer of stage {stage} ({command}) failed.',
  emptyTaskInput: 'It received no input, as happens on Hadoop when a task gets no records.',
  jobLimit: 'Stage {stage} exceeded a limit of Hadoop: it has too many counters or too long a line.',
  stageOutputLimit:
    'The tasks of stage {stage} printed more than {megabytes} MB or {lineCount} lines in all.',
  sideFileLimit: 'The output that becomes {name} is larger than the limit of {megabytes} MB.',
  totalTimeLimit: "The step's tasks took more than {seconds} s in all.",
  hiddenWrongOutput: "The pipeline's output is right on every visible input, but wrong on a hidden one.",
  hiddenFailed: 'The pipeline is right on every visible input, but one of its tasks fails on a hidden one.',
  hiddenSameOutput: "The pipeline's output stays the same when a hidden input changes.",
  differenceHint: 'Follow the records through the stages to find the first that is wrong.',
  crashHint: 'Use the error to find what the program assumes that is not true of this input.',
  hiddenHint: 'Hidden input is not shown. Read the assignment again for a case that the visible input lacks.',
  credit:
    'Right on {passedInputCount} of {inputCount} inputs in an ordinary run, and in {passedRunCount} of {runCount} runs under other schedules.',
  creditForRows: 'Rows that are right count in part.',
});

/** The sentences that describe a schedule. */
export const scheduleMessages = defineMessages('schedule', {
  wholeFiles: 'One map task for each file.',
  splitRanges: 'Files are split. The first map tasks read these lines: {ranges}.',
  splitFiles: 'Files are split among several map tasks.',
  reducers: {
    one: '1 reducer, unless a stage sets the number.',
    other: '{count} reducers, unless a stage sets the number.',
  },
  ascending: "A key's values arrive in ascending order.",
  descending: "A key's values arrive in descending order.",
  arrival: "A key's values arrive in the order in which they were printed.",
  shuffled: "A key's values arrive in random order.",
  noCombiner: 'The combiner does not run.',
  combinerPasses: {
    one: 'The combiner runs once.',
    other: "The combiner runs {count} times: on parts of a map task's output, then on its own output.",
  },
});

/** The titles of the records between programs. `{stage}` is `stage` or `stageRun`. */
export const traceMessages = defineMessages('trace', {
  stage: 'Stage {stage}',
  stageRun: 'Stage {stage}, run {run}',
  map: '{stage}: mapper output',
  combine: '{stage}: combiner output',
  shuffle: '{stage}: reducer input',
  shuffleOfReducer: '{stage}: input of reducer {reducer}',
  reduce: '{stage}: reducer output',
});
