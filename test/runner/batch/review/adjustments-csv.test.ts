import { describe, expect, test } from 'vitest';
import { getFileStem } from '../../../../runner/batch/output/file-names.ts';
import { readAdjustments } from '../../../../runner/batch/review/adjustments-csv.ts';
import { createStudentFinder } from '../../../../runner/batch/review/known-students.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';

const HEADER = 'id,step,score,late_days,comment\n';
const OUTLINE = { maxScore: 20, steps: [1, 2].map((step) => ({ step, maxScore: 10 })) };
const STUDENTS = [
  { key: 'a', name: 'Sample A', id: '007' },
  { key: 'b', name: '샘플 학생' },
  { key: 'c1', name: 'Sample C' },
  { key: 'c2', name: 'Sample C' },
];

const findStudent = createStudentFinder(() =>
  STUDENTS.map((student) => ({ student, stem: getFileStem(student) })),
);
const readRows = (content) =>
  readAdjustments(createTempDirectory({ 'adjustments.csv': content }), {
    outline: OUTLINE,
    otherSteps: [3],
    findStudent,
  });

describe('reads the same rows from', () => {
  const text = `${HEADER}007,2,7.5,,"Good, mostly"\n샘플 학생,,,1,\n`;
  test.each([
    ['commas', text],
    ['a BOM and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['number formats', text.replace('007,2,7.5', '7.0,2.0,7.50E+00')],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['a title, empty rows and a repeated header', `Lab 2\n\n${text},,,,\n${HEADER}`],
    ['semicolons', 'id;step;score;late_days;comment\n007;2;7,5;;Good, mostly\n샘플 학생;;;1;\n'],
    ['tabs', 'id\tstep\tscore\tlate_days\tcomment\n007\t2\t7,50\t\tGood, mostly\n샘플 학생\t\t\t1\t\n'],
    ['other columns', 'Comment,Name,ID,Late Days,Score,STEP\n"Good, mostly",x,7,,7.5,2\n,y,샘플 학생,1\n'],
  ])('%s', async (_, content) => {
    expect(await readRows(content)).toMatchObject([
      { student: STUDENTS[0], step: 2, score: 7.5, lateDays: undefined, comment: 'Good, mostly' },
      { student: STUDENTS[1], step: undefined, score: undefined, lateDays: 1, comment: '' },
    ]);
  });
});

test.each(['', HEADER, `${HEADER}007,,,,\n`])('%j has no adjustments', async (content) => {
  expect(await readRows(content)).toEqual([]);
});

test('a file stem selects one of two students with the same name', async () => {
  expect(await readRows(`id,score\n${getFileStem(STUDENTS[3])},0`)).toMatchObject([
    { student: { key: 'c2' }, score: 0 },
  ]);
});

test.each([
  ['008,,1,,', 'id is "008", which matches no student'],
  [',,1,,', 'id is ""'],
  ['Sample C,,1,,', 'id is "Sample C", which matches 2 students'],
  ['007,4,1,,', 'the lab has no step 4'],
  ['007,2,10.5,,', 'score is 10.5, but the maximum of step 2 is 10'],
  ['007,,21,,', 'score is 21, but the maximum of the total is 20'],
  ['007,,-1,,', 'score is "-1"'],
  ['007,,50%,,', 'score is "50%"'],
  ['007,,,two\x1b,', 'late_days is "two<ESC>"'],
  ['007,1,3,,', 'line 2 already sets this score'],
  ['007,,7,5,,', 'the row has 6 cells'],
  ['007,,,,"open', 'the row is not valid CSV'],
])('rejects the row %j by its line', async (row, problem) => {
  await expect(readRows(`${HEADER}007,1,5,,"two\nlines"\n\n${row}\n`)).rejects.toThrow(`line 5: ${problem}`);
});

test.each([
  ['007,,5,,\n', 'has no header row'],
  ['id,scor,comment\n007,5,x\n', 'unknown column "scor"'],
  [Buffer.from(`${HEADER}007,,,,très bien`, 'latin1'), 'CSV UTF-8'],
])('rejects the file %j', async (content, problem) => {
  await expect(readRows(content)).rejects.toThrow(problem);
});
