import { expect, test } from 'vitest';
import { compareOutput } from '../../../checks/pipeline/compare-output.ts';

test.each([
  [['a\t1', 'b\t2'], ['b\t2', 'a\t1'], {}, true],
  [['a\t1', 'b\t2'], ['b\t2', 'a\t1'], { order: 'exact' }, false],
  [['a\t1', 'a\t1'], ['a\t1'], {}, false],
  [['a\t1'], ['a\t1.0'], {}, false],
  [['a\t1'], ['a\t1.0'], { tolerance: 0 }, true],
  [['a\t0.10'], ['a\t0.11'], { tolerance: 0.01 }, true],
  [['a\t0.10'], ['a\t0.111'], { tolerance: 0.01 }, false],
  [['a\t1000'], ['a\t1.009e3'], { tolerance: 0.01 }, true],
  [['a\t1'], ['b\t1'], { tolerance: 0.01 }, false],
  [['a\t0'], ['a\t'], { tolerance: 0.01 }, false],
  [['a\t1'], ['a\tnan'], { tolerance: 0.01 }, false],
  [['a\t1'], ['a\t1e999'], { tolerance: 0.01 }, false],
  [['a\t1', 'a\t2'], ['a\t1', 'a\t1'], { tolerance: 0.01 }, false],
  [['0.500\t1', '0.501\t2'], ['0.500\t2', '0.501\t1'], { tolerance: 0.01 }, true],
  [['0.500\t0.500', '0.501\t0.491'], ['0.499\t0.495', '0.502\t0.505'], { tolerance: 0.01 }, true],
  [['a\t1', 'b\t2'], ['a\t1.001', 'b\t2'], { tolerance: 0.01, order: 'exact' }, true],
])('%j against %j with %j is accepted: %s', (expected, actual, rules, isAccepted) => {
  expect(compareOutput(expected, actual, rules) === undefined).toBe(isAccepted);
});

test('rounded scores are paired by a numeric id in a later column', () => {
  const createRows = (digits) =>
    Array.from({ length: 20_000 }, (_, id) => `${(((id * 7919) % 20_000) / 1e6).toFixed(digits)}\t${id}`);
  expect(compareOutput(createRows(6), createRows(2).reverse(), { tolerance: 0.006 })).toBeUndefined();
});

test('wrong rows of a large output do not make its right rows unpaired', () => {
  const createRows = (getValue) => Array.from({ length: 10_000 }, (_, id) => `${id}\t${getValue(id)}`);
  const actual = createRows((id) => (id % 2 === 0 ? 0.5 : 0.7));
  const { missing, extra } = compareOutput(
    createRows(() => 0.5),
    actual,
    { tolerance: 1e-6 },
  );
  expect([missing.length, extra.length]).toEqual([5000, 5000]);
});
