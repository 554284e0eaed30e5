import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  listLogDirectories,
  readContainerStderr,
} from '../../../../runner/hadoop/task-logs/aggregated-logs.ts';
import { STDERR_TAIL_BYTES } from '../../../../runner/hadoop/task-logs/attempts.ts';
import { findFirstLog, NAME_ERROR_END, readTaskLogRecording } from '../../../support/task-logs.ts';

function createLogFile(content, deadline = Infinity) {
  const file = { size: content.length, deadline, fetchedBytes: 0 };
  file.readRange = async (offset, length) => {
    file.fetchedBytes += length;
    return content.subarray(offset, offset + length);
  };
  return file;
}

describe.each(['tfile', 'tfile-gz', 'indexed'])('the recorded log %s', async (name) => {
  const { content, containerId } = findFirstLog(await readTaskLogRecording(name));

  test('gives the last 16 KB of a stderr of 2 MB', async () => {
    const stderr = await readContainerStderr(createLogFile(content), containerId);
    expect(stderr).toHaveLength(STDERR_TAIL_BYTES);
    expect(String(stderr)).toMatch(NAME_ERROR_END);
  });

  test("gives another container's stderr, and none for an unknown container", async () => {
    const readStderr = (id) => readContainerStderr(createLogFile(content), containerId.replace(/2$/, id));
    expect(String(await readStderr('1'))).toMatch(/^[^한]*\nlog4j:WARN See .*\n$/);
    expect(await readStderr('9')).toBeUndefined();
  });

  test("does not fetch another container's large stderr", async () => {
    const file = createLogFile(content);
    await readContainerStderr(file, 'container_unknown');
    expect(file.fetchedBytes).toBeLessThan(2 ** 20);
  });

  test('is not read after the deadline', async () => {
    await expect(readContainerStderr(createLogFile(content, 0), containerId)).rejects.toThrow('timed out');
  });

  test('throws or gives a bounded stderr if its start or its indexes are damaged', async () => {
    const offset = fc.oneof(fc.nat(200), fc.integer({ min: -400, max: -1 }));
    const testDamage = async (edits, removedBytes) => {
      const damaged = Buffer.from(content.subarray(0, content.length - removedBytes));
      for (const [index, byte] of edits) damaged[index < 0 ? damaged.length + index : index] = byte;
      const stderr = await readContainerStderr(createLogFile(damaged), containerId).catch(() => undefined);
      expect(stderr?.length ?? 0).toBeLessThanOrEqual(STDERR_TAIL_BYTES);
    };
    const edits = fc.array(fc.tuple(offset, fc.nat(255)), { minLength: 1, maxLength: 4 });
    await fc.assert(fc.asyncProperty(edits, fc.constantFrom(0, 0, 0, 1, 5000), testDamage), {
      seed: 1,
      numRuns: 60,
    });
  });
});

test.each([
  ['Hadoop 3.3', {}, '/tmp/logs/kim/bucket-logs-tfile/2345'],
  ['Hadoop 2', {}, '/tmp/logs/kim/logs'],
  [
    'another root and suffix',
    {
      'yarn.nodemanager.remote-app-log-dir': 'hdfs://name-node:8020/app-logs/',
      'yarn.nodemanager.remote-app-log-dir-suffix': 'yarn',
    },
    '/app-logs/kim/bucket-yarn-tfile/2345',
  ],
  ['an empty suffix', { 'yarn.nodemanager.remote-app-log-dir-suffix': '' }, '/tmp/logs/kim'],
  [
    "Hadoop 3.1's IndexedFile",
    { 'yarn.log-aggregation.file-formats': 'Indexed, TFile' },
    '/tmp/logs/kim/logs-ifile',
  ],
  [
    "a format's own root and suffix",
    {
      'yarn.log-aggregation.file-formats': 'IFile',
      'yarn.log-aggregation.IFile.remote-app-log-dir': '/indexed',
      'yarn.log-aggregation.IFile.remote-app-log-dir-suffix': 'all',
    },
    '/indexed/kim/bucket-all/2345',
  ],
])('the log directories include that of %s', (_, settings, parent) => {
  const directories = listLogDirectories((key) => settings[key], 'kim', 'application_1_12345');
  expect(directories).toContain(`${parent}/application_1_12345`);
});
