import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { createZipFromEntries } from '../../../fixtures/sample-class/zip.ts';
import { resolvePackagePath } from '../../../runner/utils/package-paths.ts';
import { grade, gradeJson } from '../../support/cli.ts';
import { isLinuxRoot, wrapWithoutNamespaces } from '../../support/no-namespaces.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { createAnswerFiles, createToyClass, readFiles, readGradebook, shortenTimeouts } from './toy-lab.ts';

const readScores = (output) =>
  readGradebook(output).map((row) => [row.student, row.status, row.score, row.step_1]);

test('every student gets a row: an unreadable submission fails, and a grader error has no score', async () => {
  const { run, output } = createToyClass({
    ...createAnswerFiles({ a: 'right', b: 'wrong', c: 'flaky', d: 'kills', e: 'right' }),
    'f.zip': 'not a zip',
    'g.rar': 'nor this',
    'notes.txt': '',
  });
  const { exitCode, stdout } = await run();
  expect(readScores(output)).toEqual([
    ['a', 'pass', '3', '3'],
    ['b', 'fail', '1', '1'],
    ['c', 'error', '', ''],
    ['d', 'error', '', ''],
    ['e', 'pass', '3', '3'],
    ['f', 'fail', '0', '0'],
    ['g', 'fail', '0', '0'],
  ]);
  expect(exitCode).toBe(2);
  expect(stdout).toContain('The grader broke.\n  c');
  expect(stdout).toContain('exited unexpectedly (SIGKILL)');
  expect(stdout).toContain('Files that belong to nobody\n  notes.txt');
  expect(readFileSync(join(output, readGradebook(output)[5].feedback), 'utf8')).toContain('not a zip');
});

test('a worker that does not respond is killed, and its student gets an error', async () => {
  const { run, output } = createToyClass(createAnswerFiles({ a: 'hangs' }));
  // The watchdog's timeout is 60 x wallSeconds. Its first use covers the worker's startup.
  await run([], output, { env: shortenTimeouts(300_000, 1) });
  expect(readGradebook(output)).toMatchObject([
    { status: 'error', error: expect.stringContaining('timed out') },
  ]);
});

test.each([
  ['right', 0],
  ['wrong', 1],
])('a class whose worst answer is %s exits with %i', async (answer, status) => {
  expect((await createToyClass(createAnswerFiles({ a: 'right', b: answer })).run()).exitCode).toBe(status);
});

test('a result file is the document of --format json', async () => {
  const { run, output, path, lab } = createToyClass(createAnswerFiles({ a: 'wrong' }));
  await run();
  const [, text] = Object.entries(readFiles(output)).find(([file]) => file.startsWith('results/'));
  const alone = await gradeJson([join(path, 'a'), '--lab', lab]);
  delete alone.exitCode;
  expect(JSON.parse(text)).toMatchObject({ ...alone, submission: 'a' });
});

test("each member of a group gets the group's score, and feedback without other students' names", async () => {
  const { run, output } = createToyClass({
    'submission_metadata.yml':
      'submission_1:\n  :submitters:\n  - :name: Sample One\n  - :name: Sample Two\nsubmission_2:\n  :submitters:\n  - :name: Sample Zed\n',
    'submission_1/answer.txt': 'wrong',
  });
  expect((await run()).graded).toEqual(['wrong']);
  expect(readGradebook(output).map(({ score }) => score)).toEqual(['1', '1', '']);
  const feedback = readFileSync(join(output, readGradebook(output)[0].feedback), 'utf8');
  expect(feedback).toContain('Sample One');
  expect(feedback).not.toMatch(/Two|Zed/);
});

test("merges a separately uploaded file with the same student's zip", async () => {
  const zip = await createZipFromEntries([['work/answer.txt', Buffer.from('right')]]);
  const { run, output } = createToyClass({ 'a_4001_9001_work.zip': zip, 'a_4001_9002_program.py': '' });
  await run();
  expect(readScores(output)).toEqual([['a', 'pass', '3', '3']]);
});

test("a corrupt entry in the LMS's zip is an error, not a failure", async () => {
  const { lab, output } = createToyClass({});
  const download = await createZipFromEntries([
    ['a_4001_9001_work.zip', await createZipFromEntries([['answer.txt', Buffer.from('right')]])],
  ]);
  download[download.indexOf('answer.txt')] ^= 1;
  const path = join(createTempDirectory({ 'download.zip': download }), 'download.zip');
  await grade(['class', path, '-o', output, '--lab', lab, '--no-sandbox']);
  expect(readGradebook(output)).toMatchObject([
    { status: 'error', score: '', error: expect.stringMatching(/again/) },
  ]);
});

test('fills in a copy of the gradebook, and rejects an unknown assignment before grading', async () => {
  const { run, output } = createToyClass({
    'a_4001_9001_answer.txt': 'wrong',
    'b_4002_9002_answer.txt': 'flaky',
  });
  const formatSheet = (a) =>
    `Student,ID,Section,Lab (7)\n    Points Possible,,,12.00\nA,4001,S,${a}\nB,4002,S,5.00\n`;
  const gradebook = join(createTempDirectory({ 'canvas.csv': formatSheet('') }), 'canvas.csv');

  const rejected = await run(['--gradebook', gradebook, '--assignment', 'Lab 2']);
  expect(rejected).toMatchObject({ exitCode: 2, graded: [], stderr: expect.stringContaining('"Lab (7)"') });
  expect(existsSync(output)).toBe(false);

  const { stdout } = await run(['--gradebook', gradebook, '--assignment', 'Lab']);
  expect(readFileSync(join(output, 'gradebook-canvas.csv'), 'utf8')).toBe(formatSheet('4'));
  expect(stdout).toContain('unchanged, as grading hit an error\n  B (4002)');
});

test.skipIf(!isLinuxRoot)(
  'grades no submission if isolation is unavailable (needs root, to forbid namespaces)',
  async () => {
    const { buildArgs, output } = createToyClass(createAnswerFiles({ a: 'right', b: 'right' }));
    const [command, ...args] = wrapWithoutNamespaces([
      process.execPath,
      resolvePackagePath('dist/grade.js'),
      ...buildArgs(output),
    ]);
    const { exitCode, stderr } = await execa(command, args, { reject: false });
    expect([exitCode, readFiles(output)]).toEqual([2, {}]);
    expect(stderr).toContain('--no-sandbox');
  },
);

test("a program can read neither a classmate's submission nor the lab", async ({ skip }) => {
  const { buildArgs, output, path, lab } = createToyClass(createAnswerFiles({ a: 'right', b: 'run' }));
  const paths = JSON.stringify([join(path, 'a/answer.txt'), join(lab, 'right.js')]);
  writeFileSync(join(path, 'b/program.py'), `import os\nprint([os.access(p, os.R_OK) for p in ${paths}])`);
  const { stderr } = await grade(buildArgs(output));
  if (stderr.includes('cannot be isolated')) skip('needs namespaces');
  expect(readFileSync(join(output, readGradebook(output)[1].feedback), 'utf8')).toContain('[False, False]');
});

describe('the output directory', () => {
  test.each(['graded', 'out/first', '.'])('may be %s inside the download', async (relativePath) => {
    const { run, path } = createToyClass(createAnswerFiles({ a: 'right', b: 'wrong' }));
    const output = join(path, relativePath);
    await run([], output);
    const first = readFiles(output);
    expect((await run([], output)).graded).toEqual([]);
    expect(readFiles(output)).toEqual(first);
    expect(readGradebook(output).map(({ student }) => student)).toEqual(['a', 'b']);
  });

  test("must not be a student's directory", async () => {
    const { run, path } = createToyClass(createAnswerFiles({ a: 'right', b: 'wrong', c: 'right' }));
    expect(await run([], join(path, 'b'))).toMatchObject({ exitCode: 2, graded: [] });
  });

  test("removes a killed run's partial page, but not a backup of the page", async () => {
    const { run, output } = createToyClass(createAnswerFiles({ a: 'right' }));
    await run();
    const page = readFileSync(join(output, 'index.html'), 'utf8');
    mkdirSync(join(output, '.grade-class/incomplete'));
    writeFileSync(join(output, 'index.html.123456'), page.slice(0, page.indexOf('<script')));
    writeFileSync(join(output, 'index.html.2026'), page.replace('Toy lab', 'Earlier lab'));
    await run();
    expect(readdirSync(output).filter((name) => name.startsWith('index.html.'))).toEqual(['index.html.2026']);
  });

  test.each(['gradebook.csv', 'index.html'])(
    "stops the run if it contains the user's own %s",
    async (file) => {
      const output = createTempDirectory({ [file]: 'mine' });
      const { exitCode, graded, stderr } = await createToyClass(createAnswerFiles({ a: 'right' })).run(
        [],
        output,
      );
      expect([exitCode, graded, readFiles(output)]).toEqual([2, [], { [file]: 'mine' }]);
      expect(stderr).toContain(file);
    },
  );

  test('keeps other files, edited feedback and an edited gradebook', async () => {
    const output = createTempDirectory({ 'results/mine.json': '{}', 'feedback/mine.txt': 'mine' });
    const { run } = createToyClass(createAnswerFiles({ a: 'right' }));
    await run([], output);
    const { feedback } = readGradebook(output)[0];
    writeFileSync(join(output, feedback), 'Well done');
    expect((await run(['--seed', '5'], output)).stdout).toContain(feedback);
    writeFileSync(join(output, 'gradebook.csv'), 'edited');
    expect((await run([], output)).exitCode).toBe(0);
    expect(readFiles(output)).toMatchObject({
      'results/mine.json': '{}',
      'feedback/mine.txt': 'mine',
      [feedback]: 'Well done',
      'gradebook.edited-1.csv': 'edited',
    });
  });
});
