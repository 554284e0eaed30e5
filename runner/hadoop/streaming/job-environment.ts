// Hadoop Streaming exports each job setting to a task, with `_` replacing every non-alphanumeric character of its name.
import { posix } from 'node:path';
import type { StreamingJob } from './job.ts';
import { MAP_COUNT, REDUCER_COUNT, TASK_TIMEOUT } from './settings.ts';
import type { Task } from './stages.ts';

const JOB_NUMBER = '1700000000000_0001';
export const HDFS_BLOCK_BYTES = 128 * 2 ** 20;
export const DEFAULT_TASK_TIMEOUT_MS = 600_000;

/** Hadoop also exports a deprecated name, but only for the settings that the task itself sets. */
const DEPRECATED_ALIASES: ReadonlyMap<string, string> = new Map([
  ['mapreduce.job.id', 'mapred.job.id'],
  ['mapreduce.job.local.dir', 'job.local.dir'],
  ['mapreduce.map.input.file', 'map.input.file'],
  ['mapreduce.map.input.length', 'map.input.length'],
  ['mapreduce.map.input.start', 'map.input.start'],
  ['mapreduce.task.attempt.id', 'mapred.task.id'],
  ['mapreduce.task.id', 'mapred.tip.id'],
  ['mapreduce.task.ismap', 'mapred.task.is.map'],
  ['mapreduce.task.output.dir', 'mapred.work.output.dir'],
  ['mapreduce.task.partition', 'mapred.task.partition'],
]);

/** What a task can read about its job, apart from the command. */
export interface JobMetadata {
  /** The prefix of every path. */
  fileSystem?: string;
  /** An absolute directory, against which the `fileName` of a split is resolved. */
  inputDirectory?: string;
  outputDirectory?: string;
  user?: string;
  mapCount?: number;
}

/** Returns the variables that Hadoop sets for `task`: the settings of `job`, those of the task, then `-cmdenv`. */
export function createJobEnvironment(
  job: Pick<StreamingJob, 'settings' | 'environment'>,
  { index, reducerCount, split, role }: Task,
  {
    fileSystem = 'hdfs://localhost:9000',
    user = 'student',
    inputDirectory = `/user/${user}/input`,
    outputDirectory = `/user/${user}/output`,
    mapCount = 1,
  }: JobMetadata = {},
): Record<string, string> {
  const isMap = role !== 'reducer';
  const taskNumber = `${JOB_NUMBER}_${isMap ? 'm' : 'r'}_${String(index).padStart(6, '0')}`;
  const attemptId = `attempt_${taskNumber}_0`;
  const settings = {
    'mapreduce.job.name': 'streamjob',
    'mapreduce.job.queuename': 'default',
    'mapreduce.framework.name': 'yarn',
    [TASK_TIMEOUT]: DEFAULT_TASK_TIMEOUT_MS,
    ...Object.fromEntries(job.settings),
    [MAP_COUNT]: mapCount,
    [REDUCER_COUNT]: reducerCount,
    'fs.defaultFS': fileSystem,
    'mapreduce.job.id': `job_${JOB_NUMBER}`,
    'mapreduce.job.user.name': user,
    'mapreduce.job.local.dir': '.',
    'mapreduce.task.id': `task_${taskNumber}`,
    'mapreduce.task.attempt.id': attemptId,
    'mapreduce.task.partition': index,
    'mapreduce.task.ismap': isMap,
    'mapreduce.task.output.dir': `${fileSystem}${outputDirectory}/_temporary/1/_temporary/${attemptId}`,
    'mapreduce.input.fileinputformat.inputdir': fileSystem + inputDirectory,
    'mapreduce.output.fileoutputformat.outputdir': fileSystem + outputDirectory,
    ...(!isMap && { 'mapred.map.tasks': mapCount }),
    ...(split && {
      'mapreduce.map.input.file': fileSystem + posix.resolve(inputDirectory, split.fileName),
      'mapreduce.map.input.start': split.start ?? 0,
      'mapreduce.map.input.length': split.length ?? HDFS_BLOCK_BYTES,
    }),
  };
  const variables = Object.entries(settings).flatMap(([key, value]) =>
    [key, DEPRECATED_ALIASES.get(key) ?? key].map(
      (name) => [name.replace(/[^A-Za-z0-9]/g, '_'), String(value)] as const,
    ),
  );
  return { ...Object.fromEntries(variables), ...job.environment };
}
