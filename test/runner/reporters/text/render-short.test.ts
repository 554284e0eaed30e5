import { expect, test } from 'vitest';
import { FORMATS, renderResult } from '../../../../runner/reporters/render.ts';
import { renderShort } from '../../../../runner/reporters/text/render-short.ts';
import { createCheck, createResult, passed, samples } from '../sample-results.ts';

const renderChecks = (...checksByStep) => renderShort(createResult(checksByStep), { color: false });
const createFailure = (overrides) => createCheck('sums', 'fail', 4, { hint: 'The fix.', ...overrides });

test.each(Object.keys(samples))('has at most 12 lines and no control character: %s', (name) => {
  const text = renderShort(samples[name], { color: false });
  expect(text.trimEnd().split('\n').length).toBeLessThanOrEqual(12);
  expect(text).not.toMatch(/[^\P{Cc}\n]/u);
});

test('a pass is one line', () => {
  expect(renderShort({ ...passed, seed: 42 }, { color: false })).toBe('Score: 10/10  Every check passed.\n');
});

test('shows the first failure that was charged, with its input and its fix', () => {
  const counterexample = { input: 'a\t1\n', expected: 'a\t1\n', actual: '', command: 'the command' };
  const text = renderChecks(
    [createCheck('explained', 'fail', 1, { chargedTo: { step: 2, id: 'sums' } })],
    [createFailure({ counterexample }), createCheck('later', 'fail', 1)],
  );
  expect(text).toMatch(/^Score: 0\/6[^]*Step 2: Title of sums[^]*│ a<TAB>1[^]*The fix\.[^]*--step 2/);
  expect(text).not.toMatch(/explained|later|the command/);
});

test('omits a long counterexample entirely, but keeps its crash and the fix', () => {
  const input = 'line\n'.repeat(9);
  const text = renderChecks([
    createFailure({ counterexample: { input, expected: input, actual: '', crash: 'KeyError' } }),
  ]);
  expect(text).toMatch(/KeyError[^]*The fix\./);
  expect(text).not.toContain('line');
});

test("keeps the last lines of a task's stderr", () => {
  const stderr = { source: 'task-log', caption: 'From the log.', text: `${'frame\n'.repeat(20)}KeyError\n` };
  expect(renderChecks([createFailure({ stderr })])).toMatch(/KeyError[^]*The fix\./);
});

test('an error of the grader does not hide a failure', () => {
  const text = renderChecks(
    [createCheck('job', 'error', 1, { message: 'Cluster is down.' })],
    [createFailure()],
  );
  expect(text).toMatch(/Not a final score[^]*The fix\.[^]*Cluster is down\./);
});

test.each(FORMATS)('%s has a seed that is not the default', async (format) => {
  expect(
    await renderResult({ ...passed, logs: undefined, seed: 987654 }, format, { color: false }),
  ).toContain('987654');
});
