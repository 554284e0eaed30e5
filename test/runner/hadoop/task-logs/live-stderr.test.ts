import { join, posix } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readNodeManagerStderr } from '../../../../runner/hadoop/task-logs/node-manager.ts';
import { DEFAULT_TIMEOUTS } from '../../../../runner/hadoop/webhdfs/http-client.ts';
import { openLiveEvidence } from '../../../../runner/hadoop/webhdfs/live-evidence.ts';
import { openCluster } from '../../../../runner/hadoop/webhdfs/open-cluster.ts';
import { collectSubmission } from '../../../../runner/submission/collect/collect.ts';
import { openSubmission } from '../../../../runner/submission/open-submission.ts';
import { grade } from '../../../support/cli.ts';
import { DONE, startHttpServer, startMockCluster } from '../../../support/mock-cluster.ts';
import { lab, readRecordedFiles } from '../../../support/reference-run.ts';
import { findFirstLog, NAME_ERROR_END, readTaskLogRecording } from '../../../support/task-logs.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';

const env = { HADOOP_USER_NAME: 'root', HADOOP_CONF_DIR: '', HADOOP_HOME: '' };

/** Starts a mock cluster that has only the jobs and logs of the recording `name`. */
async function startRecordedCluster(name) {
  const [cluster, files] = await Promise.all([startMockCluster(), readTaskLogRecording(name)]);
  cluster.files.clear();
  for (const [path, content] of Object.entries(files)) {
    if (path.startsWith('hdfs/')) cluster.files.set(path.slice('hdfs'.length), content);
    if (path.startsWith('history/')) cluster.files.set(`${DONE}/${posix.basename(path)}`, content);
  }
  return { cluster, log: findFirstLog(files) };
}

function connectToCluster({ url }, timeouts = DEFAULT_TIMEOUTS) {
  const evidence = openLiveEvidence({ webhdfs: url, env, timeouts });
  onTestFinished(evidence.hdfs.close);
  return evidence;
}

async function readAllStderr(evidence) {
  return Promise.all((await evidence.jobs()).map(async (job) => (await job.stderr())?.toString()));
}

test("the collected zip has each failed job's stderr, as the live cluster gives it", async () => {
  const { cluster } = await startRecordedCluster('tfile');
  const live = await readAllStderr(connectToCluster(cluster));
  expect(live).toEqual([
    expect.stringContaining("can't open file"),
    expect.stringMatching(/^Traceback [^]*\nValueError: too many values/),
    expect.stringMatching(NAME_ERROR_END),
  ]);

  const [workspace, output] = [
    createTempDirectory({ 'mapper.py': '' }),
    join(createTempDirectory(), 'work.zip'),
  ];
  await collectSubmission(lab, { workspace, output, webhdfs: cluster.url, env });
  const submission = openSubmission(lab, { path: output });
  onTestFinished(submission.close);
  expect(await readAllStderr(await submission.evidence())).toEqual(live);
});

test("a log is found by the settings in the job's configuration", async () => {
  const { cluster } = await startRecordedCluster('indexed');
  expect(await readAllStderr(connectToCluster(cluster))).toEqual([expect.stringMatching(NAME_ERROR_END)]);
});

test("a log is found in Hadoop 2's directory, next to a damaged one", async () => {
  const { cluster, log } = await startRecordedCluster('tfile-gz');
  cluster.files.set(log.path, log.content.subarray(0, 1000));
  cluster.files.set(log.path.replace('bucket-logs-tfile/0001', 'logs'), log.content);
  expect(await readAllStderr(connectToCluster(cluster))).toEqual([expect.stringMatching(NAME_ERROR_END)]);
});

test('a timeout while reading a log does not fail later reads of other files', async () => {
  const { cluster, log } = await startRecordedCluster('tfile-gz');
  cluster.files.set('/file', Buffer.from('content'));
  cluster.onDataNode = ({ path }) => path === log.path;
  const evidence = connectToCluster(cluster, { ...DEFAULT_TIMEOUTS, idleMs: 1000 });
  expect(await readAllStderr(evidence)).toEqual([undefined]);
  expect(String(await evidence.hdfs.read('/file'))).toBe('content');
});

test('grading right work reads no log, although step 7 has a failed job', async () => {
  const cluster = await startMockCluster();
  const names = Object.values(lab.config.files);
  const workspace = createTempDirectory(
    Object.fromEntries(Object.entries(readRecordedFiles()).filter(([path]) => names.includes(path))),
  );
  const { exitCode } = await grade([workspace, '--step', '7', '--webhdfs', cluster.url], { env });
  expect(exitCode).toBe(0);
  expect(cluster.requests.filter(({ path }) => path.startsWith('/tmp/logs'))).toEqual([]);
});

describe('a NodeManager', () => {
  const HEADER =
    'Container: c on localhost:8041\nLogAggregationType: LOCAL\n===\nLogType:stderr\nLogContents:\n';

  /** Starts a NodeManager that sends `body`, and a ResourceManager that lists it if `isListed`. */
  async function readFromNode(body, { status = 200, isListed = true } = {}) {
    const requests = [];
    const nodeUrl = new URL(
      await startHttpServer((request, response) => {
        requests.push(request);
        response.writeHead(status, { 'content-type': 'text/plain' }).end(body);
      }),
    );
    const resourceManager = await startHttpServer((_, response) =>
      response.end(
        JSON.stringify({ nodes: { node: [{ nodeHTTPAddress: isListed ? nodeUrl.host : 'node:1' }] } }),
      ),
    );
    const { hdfs, taskLogs } = openCluster({ webhdfs: resourceManager, env });
    onTestFinished(hdfs.close);
    const container = { id: 'c', host: nodeUrl.hostname, httpPort: Number(nodeUrl.port) };
    const stderr = await readNodeManagerStderr(taskLogs.http, { resourceManager, user: 'root' }, container);
    return { stderr: stderr?.toString(), requests };
  }

  test('is asked for the tail, and its header and footer are removed', async () => {
    expect(await readFromNode(`${HEADER}a\nb\nEnd of LogType:stderr.\n***\n\n`)).toMatchObject({
      stderr: 'a\nb\n',
      requests: [{ path: '/ws/v1/node/containerlogs/c/stderr', query: { size: '-16384' } }],
    });
  });

  test('of Hadoop 2.7 sends the entire log, of which the tail is kept', async () => {
    const { stderr } = await readFromNode(`${'x'.repeat(100_000)}end`);
    expect(stderr).toBe(`${'x'.repeat(16_381)}end`);
  });

  test('that has deleted the log gives none', async () => {
    expect((await readFromNode('Cannot find this log', { status: 404 })).stderr).toBeUndefined();
  });

  test('is not contacted unless the ResourceManager lists it', async () => {
    expect(await readFromNode('log', { isListed: false })).toEqual({ stderr: undefined, requests: [] });
  });
});
