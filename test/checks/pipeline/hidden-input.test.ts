import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade, gradeJson } from '../../support/cli.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { createLab, openLab, prefixPaths, WORD_COUNT, WORD_MAPPER } from './labs.ts';

/** Every hidden text has this word, and no source below spells it. */
const SECRET = /zebra/i;
const HIDDEN_LAB = {
  step: {
    inputs: [
      {
        files: ['hidden/zebra.txt'],
        sideFiles: { 'side.txt': 'hidden/side.txt' },
        env: { WORD: 'zebra' },
        hidden: true,
      },
      { files: ['input/a.txt'] },
    ],
    generator: 'echo fig',
  },
  files: { 'hidden/zebra.txt': 'zebra fig\nzebras\n', 'hidden/side.txt': 'zebra side\n' },
};
const createMapper = (statement) => ({
  ...WORD_COUNT,
  'map.py': `${WORD_MAPPER.replace('import sys', 'import os, sys')}        if word[0] == 'z': ${statement}\n`,
});

test.each([
  ['prints it', createMapper('print(line)')],
  ['writes it to stderr', createMapper('sys.exit(line)')],
  ['names an exception after it', createMapper('raise type(word, (Exception,), {})(line)')],
  ['imports it', createMapper('__import__(word)')],
  [
    'names counters after it',
    createMapper(
      "print(*(f'reporter:counter:{word},{word}{n},1' for n in range(200)), sep='\\n', file=sys.stderr)",
    ),
  ],
  [
    'prints its side file on generated input',
    {
      ...WORD_COUNT,
      'map.py': `import os\n${WORD_MAPPER}if os.path.exists('side.txt'): print(open('side.txt').read(), os.environ)`,
    },
  ],
])('a program that %s reveals nothing of a hidden input', async (_, files) => {
  const check = await (await openLab(HIDDEN_LAB))(files);
  expect(check).toMatchObject({
    status: 'fail',
    message: expect.stringContaining('hidden'),
    counterexample: undefined,
  });
  expect(JSON.stringify(check)).not.toMatch(SECRET);
});

test('a counterexample is from visible input, whatever the order of the entries', async () => {
  const check = await (
    await openLab(HIDDEN_LAB)
  )({ ...WORD_COUNT, 'map.py': WORD_MAPPER.replace('word, 1', 'word, 2') });
  expect(check.counterexample.pipeline.files[0].name).toBe('a.txt');
  expect(JSON.stringify(check)).not.toMatch(SECRET);
});

test("the lab's error on a hidden input reveals nothing of it", async () => {
  const check = await (
    await openLab({ ...HIDDEN_LAB, solution: createMapper('sys.exit(line)') })
  )(WORD_COUNT);
  expect(check).toMatchObject({
    status: 'error',
    message: expect.stringContaining('inputs[0]: the model solution fails'),
  });
  expect(check.message).not.toMatch(SECRET);
});

test('a program can read neither the solution nor a hidden file that a link puts outside the lab', async () => {
  const outside = createTempDirectory({
    'bin/words': '#!/bin/sh\nexec python3 map.py\n',
    'lib/secret.txt': 'zebra\n',
    'lib/public.txt': 'public\n',
    ...prefixPaths('lib/model', WORD_COUNT),
  });
  for (const path of ['.', 'bin/words']) chmodSync(join(outside, path), 0o755);
  // The lab's own tool makes its installation's lib directory readable.
  const lab = createLab({
    config: { solution: join(outside, 'lib/model') },
    step: {
      pipeline: [`mapred streaming -mapper '${outside}/bin/words map.py' -reducer 'python3 sum.py'`],
      inputs: [{ files: ['input/a.txt'] }, { files: ['hidden/*.txt'], hidden: true }],
    },
  });
  mkdirSync(join(lab, 'hidden'));
  symlinkSync(join(outside, 'lib/secret.txt'), join(lab, 'hidden/link.txt'));
  const mapper = `import os\nos.system('cat ${outside}/lib/*.txt ${outside}/lib/model/map.py')`;
  const result = await gradeJson(['--lab', lab, createTempDirectory({ ...WORD_COUNT, 'map.py': mapper })]);
  expect(result.steps[0].checks[0].counterexample.pipeline.stages[0].records).toBe('public\t\n');
});

test('a submission that contains the lab gets neither its solution nor its hidden files', async () => {
  const lab = createLab(HIDDEN_LAB);
  const { stdout } = await grade(['--lab', '.'], { cwd: lab });
  expect(stdout).toContain('There is no map.py.');
  const withScripts = createLab({
    ...HIDDEN_LAB,
    files: {
      ...HIDDEN_LAB.files,
      ...WORD_COUNT,
      'map.py': "import glob\nprint([open(path).read() for path in glob.glob('hidden/*')], 'done')",
    },
  });
  expect((await grade(['--lab', '.'], { cwd: withScripts })).stdout).toContain('[] done');
});

test("no file of a class's output has hidden text", async () => {
  const lab = createLab(HIDDEN_LAB);
  const students = createTempDirectory({
    ...prefixPaths('ann', createMapper('sys.exit(line)')),
    ...prefixPaths('bob', createMapper('print(line)')),
  });
  const output = createTempDirectory();
  const { all, exitCode } = await grade(['class', students, '-o', output, '--lab', lab], { all: true });
  const files = readdirSync(output, { recursive: true })
    .map((path) => join(output, path))
    .filter((path) => statSync(path).isFile());
  expect(exitCode).toBe(1);
  expect(files.filter((path) => path.includes('/feedback/'))).toHaveLength(2);
  expect(
    [all, ...files.map((path) => readFileSync(path, 'utf8'))].filter((text) => SECRET.test(text)),
  ).toEqual([]);
});
