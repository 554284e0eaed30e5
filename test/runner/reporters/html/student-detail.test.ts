import { expect, test } from 'vitest';
import { buildResultDetail } from '../../../../runner/reporters/html/student-detail.ts';

test.each([
  ['composed and decomposed Hangul', '한\t1\n', '한\t1\n'.normalize('NFD')],
  ['a difference after the truncation limit', `${'a'.repeat(2000)}x\n`, `${'a'.repeat(2000)}y\n`],
])('displays %s differently', (_, expected, actual) => {
  const check = {
    status: 'fail',
    message: 'Wrong.',
    advice: [],
    counterexample: { input: '', expected, actual },
  };
  const { counterexample } = buildResultDetail({ steps: [{ checks: [check] }] }, []).checks[0][0];
  expect(counterexample.expected.normalize()).not.toBe(counterexample.actual.normalize());
});

test('truncates long output, and escapes the characters that could reorder code', () => {
  const check = { status: 'fail', message: 'Wrong.', advice: [], actual: 'wrong'.repeat(50_000) };
  const { checks, files } = buildResultDetail({ steps: [{ checks: [check] }] }, [
    { name: 'a.py', text: 'a\r\n\tb\u202e\rc' },
  ]);
  expect(checks[0][0].actual).toMatch(/^.{1000,2000}more characters\)$/);
  expect(files[0].text).toBe('a\n\tb<U+202E>\nc');
});
