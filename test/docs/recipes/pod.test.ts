import { describe, expect, test } from 'vitest';
import { startMockCluster, getStoppedServerUrl } from '../../support/mock-cluster.ts';
import { renamePaths } from '../../support/reference-run.ts';
import { canCreateContainer, createContainer, resolveRecipe } from './container.ts';
import { correctSubmission, COURSE_SEED, incorrectSubmission, BOB_LINE_COUNT } from './submissions.ts';

async function checkStep(step, files, webhdfs) {
  const pod = createContainer();
  await pod.installKit('/platform');
  pod.writeAll(
    '/root/hdp/streaming',
    renamePaths(files, (path) => !path.includes('/') && path),
  );
  await pod.generateLogs('/data/logs');
  return pod.run([
    resolveRecipe('pod/check-step'),
    step,
    '--webhdfs',
    webhdfs ?? (await startMockCluster()).url,
  ]);
}

describe.runIf(canCreateContainer)('check-step (needs root and bubblewrap)', () => {
  test('passes a step on the evidence of the cluster, regardless of the other steps', async () => {
    expect(await checkStep('4', incorrectSubmission)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('10/10'),
    });
  });

  test('fails a wrong step', async () => {
    expect(await checkStep('8', incorrectSubmission)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('report.md'),
    });
  });

  test('distinguishes a stopped cluster from an incorrect submission', async () => {
    expect((await checkStep('3', correctSubmission, await getStoppedServerUrl())).exitCode).toBe(2);
  });

  test('grades against the logs of write-logs without the course seed', async () => {
    const pod = createContainer();
    await pod.installKit('/platform');
    pod.writeAll('/data/work', correctSubmission);
    await pod.run([resolveRecipe('pod/write-logs'), 'bob'], { env: { GRADE_COURSE_SEED: COURSE_SEED } });
    expect(await pod.run([resolveRecipe('pod/check-step'), '3', '/data/work'])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(BOB_LINE_COUNT),
    });
  });
});
