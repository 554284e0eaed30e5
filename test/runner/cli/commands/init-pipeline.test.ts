import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { inferCommand } from '../../../../runner/cli/init/infer-command.ts';
import { planPipelineLab } from '../../../../runner/cli/init/pipeline-lab.ts';
import { SUM_REDUCER, WORD_COUNT_COMMAND, WORD_MAPPER, WORDS } from '../../../checks/pipeline/labs.ts';
import { grade } from '../../../support/cli.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';

const FILES = { 'model/map.py': WORD_MAPPER, 'model/reduce.py': SUM_REDUCER, 'a.txt': WORDS };
const ARGS = ['init', 'my lab', '--solution', 'model', '--input', 'a.txt'];

test('writes and verifies a lab of two stages with a side file and hidden input', async () => {
  const cwd = createTempDirectory({
    ...FILES,
    'model/sum.py': SUM_REDUCER,
    'b.txt': 'lime lime\nfig\n',
    'english.txt': 'fig\n',
    'other.txt': 'lime\n',
  });
  const commands = [
    WORD_COUNT_COMMAND,
    "mapred streaming -mapper 'cat stop -' -reducer 'sort -u' -numReduceTasks 1",
  ];
  const options = ['--hidden', 'b.txt', '--side-file', 'stop=english.txt', '--order', 'exact'];
  options.push('--hidden-side-file', 'stop=other.txt', '--hidden-env', 'TOP_N=6');
  const result = await grade(
    [...ARGS, ...options, ...commands.flatMap((command) => ['--command', command])],
    { cwd },
  );
  expect(result).toMatchObject({ exitCode: 0, stderr: '' });
  expect(result.stdout).toContain("grade selftest --lab 'my lab'");
  expect(parse(readFileSync(join(cwd, 'my lab/lab.yaml'), 'utf8')).steps[0]).toMatchObject({
    pipeline: commands,
    sideFiles: { stop: 'side/stop' },
    inputs: [
      { files: ['input/a.txt'] },
      { files: ['hidden/b.txt'], sideFiles: { stop: 'hidden-side/stop' }, env: { TOP_N: '6' }, hidden: true },
    ],
    compare: { order: 'exact' },
  });
});

test('exits with 2 if the model solution crashes', async () => {
  const cwd = createTempDirectory({ ...FILES, 'model/reduce.py': 'print(1 / 0)\n' });
  const { exitCode, stderr } = await grade(ARGS, { cwd });
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/ZeroDivisionError[^]*does not work yet/);
});

test.each([
  [ARGS, 'input already exists'],
  [ARGS.slice(0, 4), 'needs both --solution DIR and --input FILE'],
  [[...ARGS, 'absent.txt'], '--input: expected a file at absent.txt'],
  [[...ARGS, '--hidden', 'a.txt'], 'in both --input and --hidden'],
  [[...ARGS, '--command', 'cat'], '--command of stage 1'],
])('%j writes nothing', async (args, message) => {
  const cwd = createTempDirectory({ ...FILES, 'my lab/input/notes.txt': 'notes' });
  expect(await grade(args, { cwd })).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  expect(readdirSync(join(cwd, 'my lab'))).toEqual(['input']);
});

test('references files below the lab directory, and makes a data file that a script opens a side file', async () => {
  const directory = createTempDirectory({
    ...FILES,
    'model/map.py': `open('stop.txt')\n${WORD_MAPPER}`,
    'model/stop.txt': 'fig\n',
    'model/notes.txt': 'notes\n',
  });
  const { files } = await planPipelineLab(directory, {
    solution: join(directory, 'model'),
    input: [join(directory, 'a.txt')],
  });
  const { solution, steps } = parse(String(files.get('lab.yaml')));
  expect([[...files.keys()], solution, steps[0].inputs, steps[0].sideFiles]).toEqual([
    ['lab.yaml'],
    'model',
    [{ files: ['a.txt'] }],
    { 'stop.txt': 'model/stop.txt' },
  ]);
});

test('infers a command only from unambiguous file names', () => {
  expect(inferCommand(['wc_mapper.awk', 'Combiner.js', 'reduce', 'reduce.c', 'map.txt'])).toBe(
    "mapred streaming -mapper 'awk -f wc_mapper.awk' -combiner 'node Combiner.js' -reducer './reduce'",
  );
  for (const names of [['map1.py', 'map2.py', 'reduce.py'], ['mapreduce.py'], ['map.py', 'sum.py']])
    expect(() => inferCommand(names)).toThrow('--command');
});
