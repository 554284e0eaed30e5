import { describe, expect, test } from 'vitest';
import { getClassroomPoints, readGithub } from '../../runner/reporters/platform-rules.ts';
import { lab } from '../../support/reference-run.ts';
import { canCreateContainer } from './container.ts';
import { correctSubmission, createFileReadingSubmission, incorrectSubmission } from './submissions.ts';
import { createActionsRunner, steps, TEMP, workflow, WORKSPACE } from './workflow.ts';

async function gradePush(files, { seed = lab.config.data.seed, ...options } = {}) {
  const container = createActionsRunner();
  await container.installKit(TEMP);
  if (seed !== null) await container.generateLogs(`${WORKSPACE}/logs`, seed);
  container.writeAll(WORKSPACE, { ...files, '.git/HEAD': 'ref: refs/heads/main\n' });
  return {
    ...(await container.runStep('Grade', options)),
    readDocument: () => readGithub(container.readOutput()),
  };
}

test('the workflow has the names by which Classroom and its reporter find the result', () => {
  const { id } = steps.find(({ name }) => name === 'Grade');
  expect([workflow.name, ...Object.keys(workflow.jobs)]).toEqual([
    'Autograding Tests',
    'run-autograding-tests',
  ]);
  expect(steps.at(-1)).toMatchObject({
    with: { runners: id },
    env: { [`${id.toUpperCase()}_RESULTS`]: `\${{ steps.${id}.outputs.result }}` },
  });
});

test('the workflow, which students can read and edit, uses no seed and no secret', () => {
  expect(JSON.stringify(workflow)).not.toMatch(/seed|secrets\./i);
});

describe.runIf(canCreateContainer)('the Grade step (needs root and bubblewrap)', () => {
  test.each([
    ['right', correctSubmission, '80/80'],
    ['wrong', incorrectSubmission, '70/80'],
  ])('passes the points of a %s submission to the reporter', async (_, files, points) => {
    const { exitCode, readDocument } = await gradePush(files);
    expect([exitCode, getClassroomPoints(readDocument())]).toEqual([0, points]);
  });

  test("jobs that read other logs than the course's fail", async () => {
    const { tests } = (await gradePush(correctSubmission, { seed: 1 })).readDocument();
    expect(tests.find(({ name }) => name.startsWith('3.3 ')).status).toBe('fail');
  });

  test('reports an error, not a score, if the repository has no logs', async () => {
    expect((await gradePush(correctSubmission, { seed: null })).readDocument()).toMatchObject({
      status: 'error',
      max_score: 0,
    });
  });

  test('a program cannot read the logs', async () => {
    const { readDocument } = await gradePush(
      createFileReadingSubmission(`${WORKSPACE}/logs/access-2026-03-01.log`),
      { landlock: false },
    );
    expect(readDocument().tests[0].test_code).toContain('PermissionError');
  });
});
