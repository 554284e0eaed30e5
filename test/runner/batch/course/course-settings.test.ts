import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { ClassDirectory } from '../../../../runner/batch/class-directory.ts';
import { grade } from '../../../support/cli.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';
import { readZip } from '../feedback/read-zip.ts';
import { createToyClass, readFiles, readGradebook } from '../toy-lab.ts';

const writeSheet = (text) => join(createTempDirectory({ 'sheet.csv': text }), 'sheet.csv');
const readColumns = (output, ...names) =>
  readGradebook(output).map((row) => names.map((name) => row[name]).join());

async function enterValues(output, index, values) {
  const directory = new ClassDirectory(output);
  const { stem, uploadHash } = (await directory.getView()).summaries[index];
  await directory.saveEntry({ stem, uploadHash, values });
  await directory.publish();
}

test('a Canvas class keeps its penalty, entries and gradebook through a second download', async () => {
  const { run, output, path } = createToyClass({
    'a_LATE_4001_9001_answer.txt': 'right',
    'b_4002_9002_answer.txt': 'wrong',
    'c_LATE_4003_9003_answer.txt': 'wrong',
  });
  const sheet = writeSheet(
    'Student,ID,Section,Lab (7)\nPoints Possible,,,30\nA,4001,S,\nB,4002,S,\nC,4003,S,\n',
  );
  await run(['--gradebook', sheet, '--assignment', 'Lab', '--late-penalty', '10%']);
  const zipPath = join(output, 'feedback-canvas.zip');
  expect(readColumns(output, 'score', 'review')).toEqual(['3,late', '1,', '1,late']);
  expect(Object.keys(await readZip(zipPath))).toEqual(['b_4002_9002_answer.txt']);

  await enterValues(output, 0, { lateDays: 2, score: 2.5 });
  await enterValues(output, 1, { comment: '다시 제출하세요' });
  await enterValues(output, 2, { lateDays: 9 });
  expect(readColumns(output, 'score', 'automatic_score', 'late_penalty', 'comment', 'review')).toEqual([
    '1.9,3,0.6,,',
    '1,1,,다시 제출하세요,',
    '0,1,1,,',
  ]);
  const entries = await readZip(zipPath);
  expect(String(entries['a_LATE_4001_9001_answer.txt'])).toMatch(
    /1\.9\/3.*automatic score: 3.*2\.5\/3.*-0\.6, for 2 started days/s,
  );
  expect(String(entries['b_4002_9002_answer.txt'])).toMatch(/^\ufeff.*다시 제출하세요/s);

  rmSync(join(path, 'a_LATE_4001_9001_answer.txt'));
  writeFileSync(join(path, 'b_4002_9004_answer.txt'), 'right');
  expect((await run()).stdout).toContain('Late penalty: 10% per day');
  expect(readColumns(output, 'score', 'review')).toEqual(['1.9,', '3,stale-adjustment', '0,']);
  expect(readFileSync(join(output, 'gradebook-canvas.csv'), 'utf8')).toContain(
    'A,4001,S,19\nB,4002,S,\nC,4003,S,0\n',
  );

  await enterValues(output, 1, { comment: '다시 제출하세요' });
  expect(Object.keys(await readZip(zipPath))).toEqual([
    'a_LATE_4001_9001_answer.txt',
    'b_4002_9004_answer.txt',
    'c_LATE_4003_9003_answer.txt',
  ]);
});

test('a Moodle class is charged by the times of its worksheet, and gets comments and files', async () => {
  const { run, output, path } = createToyClass({
    'A_1_assignsubmission_file/answer.txt': 'right',
    'B_2_assignsubmission_file/answer.txt': 'wrong',
  });
  const createWorksheet = (day, comments) =>
    writeSheet(`Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments
Participant 1,A,Submitted for grading - 1 day late,,30.00,Yes,"Wednesday, 3 March 2027, 12:10 AM",-,"${comments[0]}"
Participant 2,B,Submitted for grading,,30.00,Yes,"${day} March 2027, 11:59 PM",-,"${comments[1]}"
`);
  const readCopy = () =>
    parse(readFileSync(join(output, 'gradebook-moodle.csv')), { from: 2 }).map((row) => [row[3], row[8]]);
  const { stdout } = await run([
    '--gradebook',
    createWorksheet(1, ['', '']),
    '--late-penalty',
    '10',
    '--due',
    '2027-03-01 23:59',
  ]);
  expect(stdout).toContain('time zone of your Moodle profile');
  await enterValues(output, 1, { comment: '<b>"1 & 2"</b>' });
  const [first, second] = readCopy();
  expect(first).toEqual(['24', expect.stringMatching(/^Final score: 2\.4\/3.*<br>Late penalty/)]);
  expect(second).toEqual([
    '10',
    'Score: 1/3<br>Comment from the course staff: &#60;b&#62;"1 &#38; 2"&#60;/b&#62;<br>Step 1 (The answer): 1/3<br>On the scale of this assignment, 1/3 is 10/30.',
  ]);
  expect(Object.keys(await readZip(join(output, 'feedback-moodle.zip')))).toEqual([
    'A_1_assignsubmission_file_feedback.txt',
    'B_2_assignsubmission_file_feedback.txt',
  ]);

  writeFileSync(join(path, 'B_2_assignsubmission_file/answer.txt'), 'right');
  await run();
  expect(readColumns(output, 'review')).toEqual(['', 'late stale-adjustment']);
  await enterValues(output, 1, {});
  const worksheet = createWorksheet(2, [first[1].replaceAll('<br>', ''), 'See me']);
  await grade(['class', '-o', output, '--gradebook', worksheet, '--late-penalty', '20']);
  expect(readCopy()).toEqual([
    ['18', expect.stringContaining('1.8/3')],
    ['24', 'See me'],
  ]);
});

test('a Moodle class has no feedback zip without its worksheet, because a number may be that of a group', async () => {
  const { run, output } = createToyClass({ 'Team A_1_assignsubmission_file/answer.txt': 'right' });
  const { stdout } = await run();
  expect(stdout).toMatch(/Not in feedback-moodle\.zip\s+All students\. Pass the grading worksheet/);
  expect(existsSync(join(output, 'feedback-moodle.zip'))).toBe(false);
});

test('points change without grading, and can be restored', async () => {
  const { run, output } = createToyClass({ 'a/answer.txt': 'right', 'b/answer.txt': 'wrong' });
  const update = (...args) => grade(['class', '-o', output, ...args]);
  await run();
  const filesBefore = readFiles(output);
  for (const args of [
    ['--drop-check', 'none'],
    ['--points', 'right=-1'],
    ['--late-penalty', '101'],
    ['--step', '1'],
    ['--drop-check', 'right', '--drop-check', 'handed-in'],
  ])
    expect((await update(...args)).exitCode, args.join()).toBe(2);
  expect(readFiles(output)).toEqual(filesBefore);

  expect((await update('--drop-check', '1.right', '--points', 'handed-in=5')).exitCode).toBe(0);
  expect((await run()).graded).toEqual([]);
  expect(readColumns(output, 'status', 'score', 'max_score')).toEqual(['pass,5,5', 'pass,5,5']);
  await update('--restore-check', 'right', '--restore-check', 'handed-in');
  expect(readFiles(output)).toMatchObject(filesBefore);

  await enterValues(output, 1, { score: 2 });
  await update('--points', 'right=9');
  expect(readColumns(output, 'score', 'review')).toEqual(['10,', '2,stale-adjustment']);
});

test('an edited gradebook is renamed, and its changed scores are listed', async () => {
  const { run, output } = createToyClass({ 'a/answer.txt': 'wrong' });
  await run();
  const edited = readFileSync(join(output, 'gradebook.csv'), 'utf8').replace('fail,1,', 'fail,2,');
  writeFileSync(join(output, 'gradebook.csv'), edited);
  expect((await run()).stdout).toMatch(
    /adjustments\.csv.*gradebook\.edited-1\.csv: a has 2 there, and 1 now/s,
  );
  expect(readFileSync(join(output, 'gradebook.edited-1.csv'), 'utf8')).toBe(edited);
  expect(readColumns(output, 'score')).toEqual(['1']);
});
