import { defineMessages } from './message.ts';

/** The messages of `grade run`. */
export const runMessages = defineMessages('run', {
  notLocal: '{path} is not a local path. "grade run" reads and writes only local files.',
  outputExists: 'The output directory {path} already exists. As on Hadoop, remove it or name another.',
  noInput: 'The input {path} matches no file. Hadoop skips names that start with "_" or ".".',
  inputSubdirectory:
    'The input {path} is a directory inside an input directory. To read it, add -D {setting}=true.',
  notRegularFile: '{path} is not a regular file.',
  unsupportedCodec: 'The compression of {path} is not supported. Use gzip or plain text.',
  damagedGzip: '{path} is not a gzip file, or is damaged: {reason}.',
  missingFile: 'The file {path} does not exist, so it cannot be shipped to the tasks.',
  invalidLinkName: '{name} is not a valid name for a shipped file.',
  interrupted: 'The job was interrupted, and wrote no output.',

  mapperTask: 'The mapper of map task {index} ({file})',
  combinerTask: 'The combiner of map task {index} ({file})',
  reducerTask: 'The reducer of reduce task {index}',
  exited: '{task} exited with code {code}.',
  brokenPipe: '{task} exited before it had read its input. Hadoop fails the task with "Broken pipe".',
  timedOut: '{task} read and wrote nothing for {milliseconds} ms, which is mapreduce.task.timeout.',
  notShippedHint: 'A task has only the files that -files names, and {file} is not one of them.',
  stderrHeading: '{task} wrote to stderr:',
  omittedLines: { one: '({count} earlier line is omitted)', other: '({count} earlier lines are omitted)' },
  jobFailed: 'The job failed, and wrote no output.',

  counters: 'Counters',
  outputDirectory: 'Output directory: {path}',
  noJob: 'Step {step} has no job to run. These steps have one: {steps}.',
  noJobs: 'No step of this lab has a job to run.',
  stepArguments: '--step takes only a directory of scripts and -output DIR, but got {argument}.',
  stepOnly: '{option} requires --step.',
  inputHeading: 'Input {number}: {files}',
  noVisibleInput: 'All inputs of step {step} are hidden.',
});
