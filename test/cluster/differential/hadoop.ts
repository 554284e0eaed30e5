import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { TASK_COUNTER_GROUP } from '../../../runner/hadoop/streaming/counters.ts';
import { resolvePackagePath } from '../../../runner/utils/package-paths.ts';

const BUILTIN_COUNTER_GROUPS = /^(org\.apache\.hadoop\.|Shuffle Errors$)/;
const RECORD_COUNTER = /^(?:MAP|COMBINE|REDUCE)_(?:\w+_RECORDS|OUTPUT_BYTES|INPUT_GROUPS)$/;

/** No retry, which could hide a failure. The other settings make a job cheap. */
const SETTINGS = [
  ...['mapreduce.map.maxattempts=1', 'mapreduce.reduce.maxattempts=1', 'mapreduce.task.io.sort.mb=2'],
  ...['yarn.app.mapreduce.am.resource.mb=768', 'mapreduce.client.completion.pollinterval=200'],
];
const SETTINGS_BY_RUNNER = {
  /** YARN, with a container for each task. */
  containers: [],
  /** YARN, with all tasks in the ApplicationMaster's JVM. It allows only one reducer. */
  uber: ['mapreduce.job.ubertask.enable=true'],
  /** The same task code in the client's JVM. Jobs share a working directory, so they cannot ship files. */
  local: ['mapreduce.framework.name=local'],
};

/**
 * Runs `jobs` in the working directory `cwd`, each with the output directory `hadoop` in its own `directory`.
 * Returns the counters of each in the form of `grade run --format json`, or undefined if it failed.
 */
export async function runOnHadoop(jobs, cwd) {
  for (const { directory, args, runner } of jobs) {
    const settings = [...SETTINGS, ...SETTINGS_BY_RUNNER[runner]].map((setting) => `-D${setting}`);
    const output = ['-output', `file://${directory}/hadoop`];
    writeFileSync(join(directory, 'arguments'), [...settings, ...args, ...output].join('\0'));
  }
  const home = process.env.LAB_HADOOP_HOME;
  await execa(
    `${home}/java/bin/java`,
    [
      ...['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '--add-opens=java.base/java.lang=ALL-UNNAMED'],
      ...[`-Dhadoop.home.dir=${home}`, '-cp', `${process.env.HADOOP_CONF_DIR}:${home}/lib/*`],
      resolvePackagePath('test/cluster/differential/SubmitJobs.java'),
      ...jobs.map(({ directory }) => directory),
    ],
    { cwd },
  );
  return jobs.map(({ directory }) => readCounters(join(directory, 'result')));
}

function readCounters(path) {
  const [isSuccessful, ...fields] = readFileSync(path, 'utf8').split('\0');
  if (isSuccessful !== 'true') return undefined;
  const counters = {};
  while (fields.length > 0) {
    const [group, name, value] = fields.splice(0, 3);
    if (group === TASK_COUNTER_GROUP && RECORD_COUNTER.test(name)) counters[name] = Number(value);
    if (!BUILTIN_COUNTER_GROUPS.test(group)) counters[`${group}/${name}`] = Number(value);
  }
  return counters;
}
