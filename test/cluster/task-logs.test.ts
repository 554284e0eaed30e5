// The workspace has the model solution, and the jobs ship other scripts. So a traceback can come only from a log.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { resolvePackagePath } from '../../runner/utils/package-paths.ts';
import { findCheck, grade, gradeJson } from '../support/cli.ts';
import { createTempDirectory } from '../support/temp-directory.ts';
import { stopDaemons, suspendDaemon } from './faults/daemons.ts';
import { NAME_NODE } from './faults/webhdfs.ts';
import { LAB_TIMEOUT_MS } from './support.ts';

const YARN_SITE = join(process.env.HADOOP_CONF_DIR, 'yarn-site.xml');
const LOCAL_LOGS = join(process.env.LAB_HADOOP_HOME, 'logs/containers');
const POLL_OPTIONS = { timeout: 120_000, interval: 500 };

const JOB_FILES = {
  'input.log': '200\t1\n',
  'mapper.py': 'import sys\nfor line in sys.stdin:\n    print(colums[8])\n',
  'reducer.py': 'import sys\nfor line in sys.stdin:\n    int(line)\n',
};

const JOBS = [
  {
    step: 3,
    name: 'status',
    options: ['-files', 'mapper.py', '-mapper', 'python3 mapper.py'],
    mistake: 'undefined-name',
    stderr: /^Traceback .*\n {2}File "mapper.py", line 3, [^]*\nNameError: name 'colums' is not defined$/,
  },
  {
    step: 5,
    name: 'daily',
    options: ['-files', 'reducer.py', '-mapper', 'cat', '-reducer', 'python3 reducer.py'],
    mistake: 'script-crashed',
    stderr: /^Traceback .*\n {2}File "reducer.py", line 3, [^]*\nValueError: invalid literal for int/,
  },
  {
    step: 6,
    name: 'bad',
    options: ['-mapper', 'python3 mapper.py'],
    mistake: 'script-not-shipped',
    stderr: /python3: can't open file 'mapper.py'/,
  },
];

const EXPECTED_CHECKS = JOBS.map(({ mistake, stderr }) => ({
  status: 'fail',
  mistake,
  stderr: { source: 'task-log', text: expect.stringMatching(stderr) },
}));

vi.setConfig({ testTimeout: LAB_TIMEOUT_MS });

describe('the stderr of a crashing mapper, a crashing reducer and a script that was not shipped', () => {
  test('is read from HDFS, live and from the collected zip, with log aggregation on', async () => {
    const { labOptions, applicationIds } = await runFailingJobs('aggregated');
    await vi.waitUntil(() => !applicationIds.some((id) => existsSync(join(LOCAL_LOGS, id))), POLL_OPTIONS);
    await expectStderrLiveAndCollected(labOptions);
  });

  test('is read from the NodeManager, live and from the collected zip, with log aggregation off', async () => {
    const yarnSite = readFileSync(YARN_SITE, 'utf8');
    onTestFinished(() => restartNodeManager(yarnSite), LAB_TIMEOUT_MS);
    await restartNodeManager(yarnSite.replace(/(?<=log-aggregation-enable<\/name><value>)true/, 'false'));
    const { labOptions, applicationIds } = await runFailingJobs('local');
    for (const id of applicationIds) {
      const directory = `/tmp/logs/root/bucket-logs-tfile/${id.slice(-4)}/${id}`;
      expect((await fetch(`${NAME_NODE}/webhdfs/v1${directory}?op=LISTSTATUS&user.name=root`)).status).toBe(
        404,
      );
    }
    const result = await expectStderrLiveAndCollected(labOptions);

    const resumeDaemon = suspendDaemon('nodemanager');
    const resultWithoutLogs = await gradeSteps(labOptions);
    resumeDaemon();
    expect(listScores(resultWithoutLogs)).toEqual(listScores(result));
    expect(listJobChecks(resultWithoutLogs).map(({ stderr }) => stderr?.source)).not.toContain('task-log');
  });
});

/** Runs JOBS concurrently, for a copy of the lab with its own workspace, HDFS directory and job names. */
async function runFailingJobs(prefix) {
  const [workspace, directory] = [createTempDirectory(), createTempDirectory(JOB_FILES)];
  cpSync(resolvePackagePath('reference/solution'), workspace, { recursive: true });
  const lab = readFileSync(resolvePackagePath('graders/lab.yaml'), 'utf8')
    .replace(/^workspace: .*/m, `workspace: ${workspace}`)
    .replace(/^hdfs: .*/m, `hdfs: /user/root/${prefix}`)
    .replaceAll('name: hdp-', `name: ${prefix}-`);
  writeFileSync(join(directory, 'lab.yaml'), lab);

  const runJob = async ({ name, options }) => {
    const settings = [
      `job.name=${prefix}-${name}`,
      'job.maps=1',
      'map.maxattempts=1',
      'reduce.maxattempts=1',
    ];
    const { stderr } = await execa(
      'mapred',
      [
        'streaming',
        ...settings.flatMap((setting) => ['-D', `mapreduce.${setting}`]),
        ...options,
        ...['-input', `file://${directory}/input.log`, '-output', `/user/root/${prefix}/${name}`],
      ],
      { cwd: directory, reject: false },
    );
    expect(stderr).toContain('failed with state FAILED');
    return /application_\d+_\d+/.exec(stderr)[0];
  };
  const applicationIds = await Promise.all(JOBS.map(runJob));
  return { labOptions: ['--lab', join(directory, 'lab.yaml')], applicationIds };
}

async function expectStderrLiveAndCollected(labOptions) {
  const result = await gradeSteps(labOptions);
  expect(listJobChecks(result)).toMatchObject(EXPECTED_CHECKS);
  const zip = join(createTempDirectory(), 'submission.zip');
  expect((await grade(['collect', '-o', zip, ...labOptions])).exitCode).toBe(0);
  expect(listJobChecks(await gradeSteps([zip, ...labOptions]))).toEqual(listJobChecks(result));
  return result;
}

async function restartNodeManager(yarnSite) {
  await stopDaemons('nodemanager');
  writeFileSync(YARN_SITE, yarnSite);
  await execa('lab-hadoop', ['start', 'yarn']);
}

function gradeSteps(args) {
  return gradeJson([...args, '--step', JOBS.map(({ step }) => step).join()]);
}

function listJobChecks(result) {
  return JOBS.map(({ step }) => findCheck(result, step, 'job-succeeded'));
}

function listScores({ steps }) {
  return steps.flatMap(({ checks }) => checks.map(({ id, status, score }) => [id, status, score]));
}
