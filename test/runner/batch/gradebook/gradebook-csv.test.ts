import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { formatGradebookCsv } from '../../../../runner/batch/gradebook/gradebook-csv.ts';

const outline = { maxScore: 10, steps: [{ step: 2 }] };
const createSummary = (name, overrides) => ({
  student: { name, id: '7', late: true },
  stem: 's',
  status: 'fail',
  score: 2.5,
  steps: [{ score: 2.5 }],
  mistakes: ['a', 'b'],
  review: [{ reason: 'shared-job' }, { reason: 'shared-job' }, { reason: 'short-section' }],
  ...overrides,
});

test('has a BOM, the fixed columns first, and no points after an error', () => {
  const errorSummary = createSummary('B', {
    status: 'error',
    score: undefined,
    steps: [],
    mistakes: [],
    review: [],
    error: 'Why',
  });
  expect(
    formatGradebookCsv(
      outline,
      [createSummary('샘플, 학생'), errorSummary],
      [{ students: [0], recorded: false }],
    ),
  ).toBe(
    '\ufeffstudent,id,status,score,max_score,step_2,review,late,flags,mistakes,feedback,error,automatic_score,late_days,late_penalty,comment\r\n' +
      '"샘플, 학생",7,fail,2.5,10,2.5,shared-job short-section,late,shared-job,a b,feedback/s.txt,,,,,\r\n' +
      'B,7,error,,10,,,late,,,feedback/s.txt,Why,,,,\r\n',
  );
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '＝1', 'a;=1'])(
  'escapes %j so that no cell is a formula, with any delimiter',
  (text) => {
    const csv = formatGradebookCsv(
      outline,
      [createSummary(text, { student: { name: text, id: text }, error: text })],
      [],
    );
    expect(parse(csv, { bom: true })[1][0].replaceAll("'", '')).toBe(text);
    expect(csv).not.toMatch(/[,;\t\r\n][ "]*[=+\-@＝]/);
  },
);

test.each([
  ['a\x1b[2Jb', 'a<ESC>[2Jb'],
  ['\t=1', '<TAB>=1'],
  ['a\r\n=1', 'a<CR><LF>=1'],
  ['a\x9b\x00\u202e', 'a<U+009B><U+0000><U+202E>'],
  ['見本\u3000学生', '見本\u3000学生'],
])('writes the name %j as %j', (name, expected) => {
  expect(parse(formatGradebookCsv(outline, [createSummary(name)], []), { bom: true })[1][0]).toBe(expected);
});
