import { expect, test } from 'vitest';
import { findCheck, gradeJson } from '../support/cli.ts';
import { SOLUTION } from '../support/grade-each.ts';
import { createTempDirectory } from '../support/temp-directory.ts';

/** Grades step 1 of the model solution, changed to skip a line on the Python expression `condition`. */
function gradeSkipping(condition: string, header = '') {
  const source = SOLUTION['mapper.py']
    ?.replace('STATUS =', `${header}\nSTATUS =`)
    .replace('for line in', 'for number, line in')
    .replace('sys.stdin:', 'enumerate(sys.stdin):')
    .replace('if is_valid(line, columns):', `if is_valid(line, columns) and not (${condition}):`);
  return gradeJson([createTempDirectory({ 'mapper.py': source ?? '' }), '--step', '1']);
}

test.each([
  [`columns[5] == '"TRACE'`, 'only when the method is TRACE'],
  [`columns[5] in ('"TRACE', '"PURGE')`, 'when the method is TRACE, but not with GET'],
  [`columns[5] == '"HEAD' and columns[9] == "-"`, 'when the method is HEAD and the size is "-"'],
  [`columns[6] == "/관리자"`, 'only when the path is "/관리자"'],
])('a failure on %s states its condition, and costs one check', async (condition, note) => {
  const result = await gradeSkipping(condition);
  expect(findCheck(result, 1, 'valid-lines')).toMatchObject({
    message: expect.stringContaining(note),
    mistake: 'pattern-too-strict',
  });
  expect([findCheck(result, 1, 'broken-lines').score, findCheck(result, 1, 'large-input').score]).toEqual([
    4, 2,
  ]);
});

test('a defect of size fails only the check on large input', async () => {
  const result = await gradeSkipping('number >= 1200');
  const statuses = ['valid-lines', 'broken-lines', 'large-input'].map(
    (id) => findCheck(result, 1, id).status,
  );
  expect(statuses).toEqual(['pass', 'pass', 'fail']);
});

test('a correct program with 100,000 constants and a backtracking pattern passes', async () => {
  const words = Array.from({ length: 100_000 }, (_, index) => `"w${index}"`);
  const result = await gradeSkipping('False', `PATTERN = "(a+)+$"\nWORDS = (${words.join()})`);
  expect(result.status).toBe('pass');
});
