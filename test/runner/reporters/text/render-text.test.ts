import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderText } from '../../../../runner/reporters/text/render-text.ts';

function renderCheck(overrides, style = { color: false }) {
  const scored = { status: 'fail', score: 0, maxScore: 1 };
  const checks = [
    { ...scored, id: 'a', title: 'It works', message: 'It does not.', advice: [], ...overrides },
  ];
  return renderText(
    {
      ...scored,
      steps: [{ ...scored, step: 1, title: 'Sample', checks }],
      notChecked: [],
      seed: 42,
      stepsNotAsked: [2],
    },
    style,
  );
}

test('makes tabs, CRs, trailing spaces and empty lines visible', () => {
  const counterexample = { input: 'a\t1\n', expected: '', actual: 'a 1  \r\n\n', command: 'true' };
  expect(renderCheck({ counterexample, mistake: 'typo', mistakeSummary: 'A typo', hint: 'Fix it.' })).toBe(
    `Step 1: Sample  0/1
  ✗ It works  (-1 point)
      It does not.
      Input     │ a<TAB>1
      Expected  (nothing)
      Actual    │ a 1<SPACE><SPACE><CR>
                │ <empty line>
      Mistake   A typo [typo]
      To fix    Fix it.
      Try it    true

Score: 0/1  Still to fix: step 1.
Not checked: step 2.
`,
  );
});

test("a student's text cannot move the cursor or forge a line", () => {
  const controlText = fc
    .array(
      fc.constantFrom('\n', '\r', '\x1b[2J', '\x9b', '\b', '\u202e', '\u2028', 'Score: 1/1', '  ✓ ok', ' '),
    )
    .map((parts) => parts.join(''));
  const property = fc.property(controlText, fc.constantFrom(60, undefined), (text, width) => {
    const counterexample = { input: text, expected: text, actual: text, crash: text, command: text };
    const lines = renderCheck(
      { message: text, hint: text, scoreReason: text, advice: [text], counterexample },
      { color: false, width },
    ).split('\n');
    expect(lines.join('')).not.toMatch(/[\p{Cc}\p{Cf}\u2028]/u);
    expect(lines.filter((line) => /^(Score| {2}✓)/.test(line))).toEqual([
      'Score: 0/1  Still to fix: step 1.',
    ]);
  });
  fc.assert(property, { seed: 1 });
});

test('truncates long output', () => {
  const actual = `${'x'.repeat(5000)}\n`.repeat(500);
  const text = renderCheck({ counterexample: { input: 'a\n', expected: '', actual } });
  expect(text).toContain('491 more lines, 500 in all');
  expect(text.length).toBeLessThan(3000);
});

test('prose is wrapped on a terminal, and a command never is', () => {
  const words = 'word '.repeat(30).trim();
  const lines = renderCheck(
    { hint: words, counterexample: { input: '', expected: '', actual: '', command: words } },
    { color: false, width: 60 },
  ).split('\n');
  expect(lines.filter((line) => line.length > 60)).toEqual([`      Try it    ${words}`]);
  expect(lines.join(' ').match(/word/g)).toHaveLength(60);
});
