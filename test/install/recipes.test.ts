// The parts of the recipes that install the grader, which need a registry.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { createAutograder } from '../docs/recipes/autograder.ts';
import { canCreateContainer } from '../docs/recipes/container.ts';
import { correctSubmission } from '../docs/recipes/submissions.ts';
import { createActionsRunner, WORKSPACE } from '../docs/recipes/workflow.ts';
import { getClassroomPoints, readGithub } from '../runner/reporters/platform-rules.ts';
import { createKit } from '../support/student-kit.ts';
import { createTempDirectory } from '../support/temp-directory.ts';
import { packTarball } from './installs.ts';

describe.runIf(canCreateContainer)('from a tarball (needs root and bubblewrap)', { timeout: 600_000 }, () => {
  let tarball;

  beforeAll(async () => {
    const directory = mkdtempSync(join(tmpdir(), 'grader-test-'));
    tarball = await packTarball(directory);
    return () => rmSync(directory, { recursive: true });
  });

  test("Gradescope's setup.sh installs a Node and a grader that give a correct submission the maximum score", async () => {
    const container = await createAutograder();
    container.copy(tarball, `/autograder/source/${basename(tarball)}`);
    expect(await container.run(['bash', '/autograder/source/setup.sh'])).toMatchObject({ exitCode: 0 });
    expect((await container.run(['/autograder/source/node_modules/.bin/node', '--version'])).stdout).toMatch(
      /^v22\./,
    );
    expect(await container.submit(correctSubmission)).toMatchObject({ exitCode: 0, score: 80 });
  });

  test("the Classroom workflow's steps give a correct submission the maximum score", async () => {
    const { kitDirectory } = await createKit(createTempDirectory());
    const container = createActionsRunner({ GRADER: join(kitDirectory, 'grader.tgz') });
    await container.generateLogs(`${WORKSPACE}/logs`);
    container.writeAll(WORKSPACE, correctSubmission);
    expect(await container.runStep('Install the grader')).toMatchObject({ exitCode: 0 });
    await container.runStep('Grade');
    expect(getClassroomPoints(readGithub(container.readOutput()))).toBe('80/80');
  });
});
