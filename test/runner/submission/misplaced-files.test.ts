import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createGradingSession } from '../../../runner/engine/session.ts';
import { openSubmission } from '../../../runner/submission/open-submission.ts';
import { SOLUTION } from '../../support/grade-each.ts';
import { lab as builtInLab } from '../../support/reference-run.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';

const WORKSPACE = 'course/hdp/streaming';

function createMachine(files) {
  const root = createTempDirectory(files);
  vi.stubEnv('HOME', join(root, 'home'));
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(join(root, 'current'));
  onTestFinished(() => void [vi.unstubAllEnvs(), cwd.mockRestore()]);
  return { root, lab: { ...builtInLab, config: { ...builtInLab.config, workspace: join(root, WORKSPACE) } } };
}

test.each([
  'home/mapper.py',
  'home/Downloads/Mapper.py',
  'current/mapper.py',
  'course/hdp/mapper.py',
  'course/hdp/streming/mapper.py',
  `${WORKSPACE}/node_modules/mapper.py`,
])('names %s, whether or not the workspace exists', async (path) => {
  for (const workspaceFiles of [{}, { [`${WORKSPACE}/reducer.py`]: '' }]) {
    const { root, lab } = createMachine({ [path]: '', ...workspaceFiles });
    await expect(openSubmission(lab, {}).bytes('mapper.py')).rejects.toMatchObject({
      message: expect.stringContaining(`but there is ${join(root, path)}.`),
      details: { mistake: { id: 'file-missing' } },
    });
  }
});

test('searches one level deep, in a bounded number of directories', async () => {
  const directories = Array.from({ length: 100 }, (_, index) => [`home/b${index}/file`, '']);
  const files = { 'home/a/b/mapper.py': '', 'home/z/mapper.py': '', [`${WORKSPACE}/reducer.py`]: '' };
  const { lab } = createMachine({ ...files, ...Object.fromEntries(directories) });
  await expect(openSubmission(lab, {}).bytes('mapper.py')).rejects.toThrow(/^There is no mapper\.py\.$/);
});

test("never leaves another person's submission", async () => {
  const paths = [
    'home/mapper.py',
    'current/mapper.py',
    'class/mapper.py',
    'class/a/mapper.py',
    'class/b/reducer.py',
  ];
  const { root, lab } = createMachine(Object.fromEntries(paths.map((path) => [path, ''])));
  const submission = openSubmission(lab, { path: join(root, 'class/b') });
  await expect(submission.bytes('mapper.py')).rejects.toThrow(/^There is no mapper\.py\.$/);
});

test('grades a file in a subdirectory of the workspace, and names its path', async () => {
  const { root, lab } = createMachine({ [`${WORKSPACE}/src/reducer.py`]: SOLUTION['reducer.py'] });
  const session = createGradingSession({ lab, trustLevel: 'own', selection: { steps: [2] } });
  const { status, steps } = await session.gradeSubmission(openSubmission(lab, {}));
  expect(status).toBe('pass');
  expect(steps[0].checks[0].advice.join()).toContain(join(root, WORKSPACE, 'src/reducer.py'));
});

test("names a pipeline's script", async () => {
  const { root, lab } = createMachine({ 'home/map.py': '', [`${WORKSPACE}/sum.py`]: '' });
  const { failures } = await openSubmission(lab, {}).readProgramFiles(['map.py', 'sum.py']);
  expect([...failures.values()].map(String)).toEqual([expect.stringContaining(join(root, 'home/map.py'))]);
});
