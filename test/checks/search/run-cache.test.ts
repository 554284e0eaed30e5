import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ProgramRuns } from '../../../checks/search/run-cache.ts';

/** Mocks a program that always terminates with `ending`. Like the sandbox, it starts one run per event loop turn. */
function createMockRuns(ending) {
  const wallTimeouts = [];
  const limits = { cpuSeconds: 8, wallSeconds: 40 };
  let previousRun = Promise.resolve();
  const run = (_, overrides) =>
    (previousRun = previousRun.then(async () => {
      await setImmediate();
      wallTimeouts.push(((typeof overrides === 'function' ? overrides() : overrides) ?? limits).wallSeconds);
      return { ending };
    }));
  return { runs: new ProgramRuns({ limits, run }), wallTimeouts };
}

test('graded runs on the same input share one process', async () => {
  const { runs, wallTimeouts } = createMockRuns({ kind: 'exit', code: 0 });
  const input = ['a'];
  await Promise.all([runs.runGraded(input), runs.runGraded(input), runs.runGraded(['b'])]);
  expect(wallTimeouts).toEqual([40, 40]);
});

test('a probe reuses any earlier run on equal short input, and a graded run never reuses a probe', async () => {
  const { runs, wallTimeouts } = createMockRuns({ kind: 'exit', code: 0 });
  await Promise.all([runs.runProbe(['a']), runs.runProbe(['a']), runs.runProbe(['a', ''])]);
  await Promise.all([runs.runGraded(['a']), runs.runGraded(['b']), runs.runProbe(['b'])]);
  expect(wallTimeouts).toEqual([5, 5, 40, 40]);
});

test('a timeout shortens the timeout of later runs, including those already queued', async () => {
  const { runs, wallTimeouts } = createMockRuns({ kind: 'limit', limit: 'wallSeconds' });
  await Promise.all([runs.runGraded(['a']), runs.runGraded(['b']), runs.runGraded(['c'])]);
  expect(wallTimeouts).toEqual([40, 5, 5]);
});

test('a measurement reuses any finished run on equal input', async () => {
  const { runs, wallTimeouts } = createMockRuns({ kind: 'exit', code: 0 });
  const buildLongInput = () => Array(100).fill('a');
  await Promise.all([runs.runGraded(buildLongInput()), runs.runProbe(['b'])]);
  for (const input of [buildLongInput(), ['b'], ['c'], ['c']]) await runs.runMeasurement(input);
  expect(wallTimeouts).toEqual([40, 5, 40]);
});

test('a measurement does not reuse a probe that exceeded its shorter timeout', async () => {
  const { runs, wallTimeouts } = createMockRuns({ kind: 'limit', limit: 'wallSeconds' });
  await runs.runProbe(['a']);
  await runs.runMeasurement(['a']);
  expect(wallTimeouts).toEqual([5, 40]);
});
