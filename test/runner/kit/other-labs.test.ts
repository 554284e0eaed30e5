import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadLab } from '../../../runner/config/load-lab.ts';
import { assertNoSecretFile } from '../../../runner/kit/secret-files.ts';
import { listPublicFiles } from '../../../runner/kit/student-lab.ts';
import { resolvePackagePath } from '../../../runner/utils/package-paths.ts';
import {
  createLab,
  createReducer,
  prefixPaths,
  SUM_REDUCER,
  WORD_COUNT,
  WORD_COUNT_COMMAND,
} from '../../checks/pipeline/labs.ts';
import { grade } from '../../support/cli.ts';
import { createKit, readFiles } from '../../support/student-kit.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { findBrokenLinks, findLeakedPrograms } from './assertions.ts';

const SECRET = 'zq-secret';
const VISIBLE_ENTRY = { files: ['input/*.txt'] };
const HIDDEN_ENTRY = { files: ['hidden/*.txt'], hidden: true };
const HIDDEN_FILES = { 'hidden/b.txt': `${SECRET} input\n` };

test("a pipeline lab's kit has no secret, and checks the visible input without the lab", async () => {
  const lab = createLab({
    config: { selftest: { cases: 'cases' } },
    step: {
      pipeline: [`${WORD_COUNT_COMMAND} -combiner 'python3 sum.py'`],
      inputs: [
        { ...HIDDEN_ENTRY, sideFiles: { 'stop.txt': 'stop.txt' }, env: { KEY: SECRET } },
        VISIBLE_ENTRY,
      ],
      generator: `python3 generate.py ${SECRET}`,
    },
    files: {
      ...HIDDEN_FILES,
      'stop.txt': `${SECRET} side file\n`,
      'generate.py': `print('${SECRET}')\n`,
      'cases/right.py': `# ${SECRET}\n`,
      'my handout.md': 'See [the answer](solution/map.py) and [the run page](run.md).\n',
    },
  });
  const kit = await createKit(createTempDirectory(), ['--lab', lab, '--handout', join(lab, 'my handout.md')]);
  rmSync(lab, { recursive: true });
  expect([...kit.files].filter(([, content]) => content.includes(SECRET)).map(([path]) => path)).toEqual([]);
  expect(findLeakedPrograms(kit.files, Object.entries(WORD_COUNT))).toEqual([]);
  expect(findBrokenLinks(kit.files)).toEqual([]);
  expect(kit.files.get('docs/my handout.md').toString()).toBe('See the answer and [the run page](run.md).\n');

  const cwd = createTempDirectory(WORD_COUNT);
  expect(await kit.grade([], { cwd })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/Provisional score: 10\/10.*\nHidden and generated inputs are not checked/),
  });
  expect((await kit.grade(['run', '--step', '1'], { cwd })).stdout).toContain('pear\t4');
  const records = join(createTempDirectory({ 'records.txt': 'fig\t1\nfig\t2\npear\t1\n' }), 'records.txt');
  expect((await kit.grade(['fuzz', 'combiner', 'sum.py'], { cwd })).stderr).toContain('pass --input FILE');
  expect(await kit.grade(['fuzz', 'combiner', 'sum.py', '--input', records], { cwd })).toMatchObject({
    exitCode: 0,
  });
  expect(await kit.grade(['collect', '-o', 'submission.zip'], { cwd })).toMatchObject({ exitCode: 0 });
  expect((await kit.grade(['submission.zip', '--format', 'gradescope'], { cwd })).stdout).toContain(
    'are not checked',
  );

  const countingReducer = createReducer("print(key, len(values), sep='\\t')");
  const wrongWork = createTempDirectory({ ...WORD_COUNT, 'sum.py': countingReducer });
  expect(JSON.parse((await kit.grade([wrongWork, '--format', 'json'])).stdout)).toMatchObject({
    provisional: true,
    steps: [{ checks: [{ status: 'fail', mistake: 'combiner-changes-result' }] }],
  });

  const download = createTempDirectory(prefixPaths('sample', WORD_COUNT));
  expect(
    await grade(['class', download, '-o', join(download, 'graded'), '--lab', join(kit.kitDirectory, 'lab')]),
  ).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('from a student kit') });
});

test('the kit of a lab with modules has their imports, and no solution or case', async () => {
  const lab = resolvePackagePath('docs/examples/average-lab');
  const kit = await createKit(createTempDirectory(), ['--lab', lab]);
  expect([...kit.files.keys()].filter((path) => /^lab\/.*(?<!\.ts)$/.test(path))).toEqual(['lab/lab.yaml']);
  expect(findLeakedPrograms(kit.files, readFiles(join(lab, 'solution')))).toEqual([]);
  expect((await kit.grade([join(lab, 'cases/recorded/model-run.zip')])).stdout).toContain('Score: 30/30');
});

test.each([
  ['fails', { solution: { ...WORD_COUNT, 'sum.py': 'raise ValueError' } }, 'the model solution fails'],
  ['has only hidden input', { step: { inputs: [HIDDEN_ENTRY] }, files: HIDDEN_FILES }, 'not hidden'],
  [
    'shows hidden input',
    { step: { inputs: [{ files: ['**/*.txt'] }, HIDDEN_ENTRY] }, files: HIDDEN_FILES },
    'hidden/b.txt',
  ],
])('no kit is written for a lab that %s', async (_, options, message) => {
  const output = join(createTempDirectory(), 'kit');
  expect(await grade(['kit', '-o', output, '--lab', createLab(options)])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(output)).toBe(false);
});

describe('assertNoSecretFile', () => {
  async function checkLab({ step = {}, files = {}, links = {}, config = {} }) {
    const directory = createLab({
      config,
      step: { inputs: [VISIBLE_ENTRY, HIDDEN_ENTRY], ...step },
      files: { ...HIDDEN_FILES, ...files },
    });
    for (const [path, target] of Object.entries(links))
      symlinkSync(join(directory, target), join(directory, path));
    const lab = await loadLab(directory);
    await assertNoSecretFile(lab, await listPublicFiles(lab));
  }
  const withSideFile = (path) => ({ sideFiles: { 'side.txt': path } });
  const CASE_FILE = '- { name: a, why: b, files: { sum.py: ../input/x.txt }, passes: [1] }';

  test.each([
    ['a link to hidden input', { links: { 'input/c.txt': 'hidden/b.txt' } }, 'hidden input'],
    ['a copy of hidden input', { files: { 'input/c.txt': HIDDEN_FILES['hidden/b.txt'] } }, 'hidden input'],
    ['hidden input as a side file', { step: withSideFile('hidden/b.txt') }, 'hidden input'],
    [
      'a hidden side file that a glob matches',
      { step: { inputs: [VISIBLE_ENTRY, { ...HIDDEN_ENTRY, ...withSideFile('input/a.txt') }] } },
      'hidden input',
    ],
    ['the solution as a side file', { step: withSideFile('solution/sum.py') }, 'model solution'],
    ['a copy of the solution', { files: { 'input/c.txt': SUM_REDUCER } }, 'model solution'],
    [
      'a link to the directory of the solution',
      { step: { inputs: [{ files: ['data'] }] }, links: { data: 'solution' } },
      'model solution',
    ],
    [
      'a module that reads the solution',
      {
        config: { fuzz: 'fuzz.js' },
        files: { 'fuzz.js': "import './a.js'", 'a.js': "read('./solution/sum.py')" },
      },
      'model solution',
    ],
    [
      "a case's file outside its directory",
      {
        config: { selftest: { cases: 'cases' } },
        files: { 'cases/a.cases.yaml': CASE_FILE, 'input/x.txt': 'x' },
      },
      'selftest case',
    ],
    [
      "the generator's key file",
      { step: { generator: 'cat input/key.txt' }, files: { 'input/key.txt': 'x' } },
      'generator',
    ],
  ])('rejects %s', (_, options, message) => expect(checkLab(options)).rejects.toThrow(message));

  test.each([
    [
      'a pattern that both entries have',
      { step: { inputs: [VISIBLE_ENTRY, { ...VISIBLE_ENTRY, hidden: true }] } },
    ],
    ['a file that a visible entry names', { step: { inputs: [{ files: ['hidden/b.txt'] }, HIDDEN_ENTRY] } }],
    [
      'a side file of the step, with a copy in the solution',
      { step: withSideFile('side.txt'), files: { 'side.txt': 'x', 'solution/side.txt': 'x' } },
    ],
    ['a solution in the directory of lab.yaml', { config: { solution: '.' } }],
  ])('accepts %s', (_, options) => expect(checkLab(options)).resolves.toBeUndefined());
});
