import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { grade } from '../../../support/cli.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';
import { listDescendants, readProcessName } from './processes.ts';
import { createWatchLab } from './watch-lab.ts';

const TIMEOUT = { timeout: 120_000 };

function startWatching(files) {
  const { labPath, workspace } = createWatchLab(files);
  const temporaryDirectory = createTempDirectory();
  const subprocess = grade([workspace, '--lab', labPath, '--watch'], {
    all: true,
    env: { TMPDIR: temporaryDirectory, JITI_FS_CACHE: 'false' },
  });
  onTestFinished(() => subprocess.kill());
  let output = '';
  subprocess.all.on('data', (chunk) => (output += chunk));
  return {
    subprocess,
    workspace,
    temporaryDirectory,
    save: (name, content) => writeFileSync(join(workspace, name), content),
    async waitForOutput(pattern) {
      await expect.poll(() => output, { timeout: 60_000 }).toMatch(pattern);
      output = '';
    },
  };
}

test('answers every kind of save without a restart, and exits with the last status', TIMEOUT, async () => {
  const { subprocess, workspace, save, waitForOutput } = startWatching();
  await waitForOutput(/Score: 2\/2[^]*Graded steps 1, 2\./);

  for (const text of ['first', 'second']) {
    save('.script.py.tmp', `print("${text}")`);
    renameSync(join(workspace, '.script.py.tmp'), join(workspace, 'script.py'));
    await waitForOutput(new RegExp(`Score: 1/2[^]*Got ${text}\\.[^]*Graded step 1\\.`));
  }

  for (let index = 0; index <= 50; index++) save('script.py', `print(${index})`);
  await waitForOutput(/Got 50\./);

  rmSync(join(workspace, 'script.py'));
  await waitForOutput(/There is no script\.py/);

  rmSync(workspace, { recursive: true });
  await waitForOutput(/There is no directory/);
  mkdirSync(workspace);
  save('script.py', 'print("right")');
  await waitForOutput(/There is no answer\.txt/);

  subprocess.kill('SIGINT');
  expect((await subprocess).exitCode).toBe(1);
});

test('a save, and Ctrl-C, end the grading of a program that hangs', TIMEOUT, async () => {
  const { subprocess, temporaryDirectory, save, waitForOutput } = startWatching();
  await waitForOutput(/Graded steps/);
  const saveHangingScript = async () => {
    save('script.py', 'import os; os.execvp("sleep", ["sleep", "600"])');
    await expect
      .poll(() => listDescendants(subprocess.pid).map(readProcessName), { timeout: 60_000 })
      .toContain('sleep');
    return listDescendants(subprocess.pid);
  };

  await saveHangingScript();
  save('script.py', 'print("fixed")');
  await waitForOutput(/Got fixed\./);

  const descendants = await saveHangingScript();
  subprocess.kill('SIGINT');
  const { exitCode, stderr } = await subprocess;
  expect({ exitCode, files: readdirSync(temporaryDirectory) }, stderr).toEqual({ exitCode: 1, files: [] });
  await expect.poll(() => descendants.map(readProcessName)).not.toContain('sleep');
});

test('a usage error ends it at once', async () => {
  expect(await grade(['--watch', '--step', '9'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('no step 9'),
  });
});
