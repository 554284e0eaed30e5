import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BenchmarkContext } from '../context.ts';
import { buildGradeArgv, createGradeCommand, runUntimed } from '../grade.ts';
import { generateEarlierHistory, RECORDED_JOB_COUNT, writeDirectory } from '../inputs.ts';
import { resolvePeerFile } from '../peer-tools.ts';
import { prepareScalingComparison, type Row } from '../row.ts';

export const liveRow: Row = {
  name: 'live',
  repeats: 11,
  live: true,
  peer: { name: '3 Hadoop commands + mawk', goal: { times: 20 } },
  prepare: () => ({
    workload: 'Step 4 on the live cluster',
    commands: [
      createGradeCommand(['--step', '4'], { pass: [4] }),
      { argv: ['bash', resolvePeerFile('step-4.sh')], verify: (stdout) => assert.equal(stdout, 'pass') },
    ],
  }),
};

export const collectRow: Row = {
  name: 'collect',
  repeats: 5,
  live: true,
  prepare: (context) =>
    prepareScalingComparison(
      { workload: '`grade collect`', size: RECORDED_JOB_COUNT, unit: 'jobs' },
      async (jobs) => ({
        argv: buildGradeArgv('collect', '-o', 'submission.zip'),
        env:
          jobs === RECORDED_JOB_COUNT
            ? undefined
            : { HADOOP_CONF_DIR: await createLongHistoryConf(context, jobs) },
        async verify(_, directory) {
          const zip = join(directory, 'submission.zip');
          assert.equal((await runUntimed(['unzip', '-Z1', zip])).match(/\.jhist$/gm)?.length, jobs);
          await runUntimed(buildGradeArgv(zip));
        },
      }),
    ),
};

/**
 * Returns a HADOOP_CONF_DIR whose history directory has `jobs` jobs: the cluster's own and generated earlier
 * ones.
 */
async function createLongHistoryConf(context: BenchmarkContext, jobs: number): Promise<string> {
  await runUntimed(['hdfs', 'dfs', '-mkdir', '/longer']);
  await runUntimed(['hdfs', 'dfs', '-cp', '/tmp/hadoop-yarn/staging/history', '/longer']);
  const historyDirectory = writeDirectory(context, generateEarlierHistory(jobs - RECORDED_JOB_COUNT));
  await runUntimed(['hdfs', 'dfs', '-put', join(historyDirectory, 'history'), '/longer']);

  const conf = context.createDirectory();
  cpSync(process.env.HADOOP_CONF_DIR ?? '', conf, { recursive: true });
  const property =
    '<property><name>yarn.app.mapreduce.am.staging-dir</name><value>/longer</value></property>';
  writeFileSync(join(conf, 'mapred-site.xml'), `<configuration>${property}</configuration>`);
  return conf;
}
