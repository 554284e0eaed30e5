import { posix } from 'node:path';
import { getJobSpecs, type Lab } from '../config/lab.ts';
import { createJobEnvironment } from '../hadoop/streaming/job-environment.ts';
import type { Role } from './check.ts';

/**
 * Returns the environment of the first `role` task of the lab's first job. A combiner runs inside a map task,
 * which reads the file `inputName`.
 */
export function createTaskEnvironment(
  lab: Lab,
  role: Role,
  inputName = lab.config.data?.files[0] ?? 'part-00000',
): Record<string, string> {
  const { hdfs, data } = lab.config;
  const [job = { name: 'streamjob', input: posix.join(hdfs, 'in'), output: posix.join(hdfs, 'out') }] =
    getJobSpecs(lab);
  return createJobEnvironment(
    { settings: new Map([['mapreduce.job.name', job.name]]), environment: {} },
    { role, index: 0, reducerCount: 1, split: role === 'reducer' ? undefined : { fileName: inputName } },
    {
      inputDirectory: job.input,
      outputDirectory: job.output,
      user: /^\/user\/([^/]+)/.exec(hdfs)?.[1],
      mapCount: data?.files.length,
    },
  );
}
