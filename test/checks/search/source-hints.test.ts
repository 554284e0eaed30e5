import { expect, test } from 'vitest';
import { getSourceHints } from '../../../checks/search/source-hints.ts';

const getHints = (strings: string[], numbers: number[] = []) =>
  getSourceHints({ getConstants: () => ({ strings, numbers }) });

test('only programs with equal constants share a hints object', () => {
  expect(getHints(['#'], [8])).toBe(getHints(['#'], [8]));
  expect(getHints(['#'], [9]).integers).toEqual([9]);
});

test('hints that lead to large inputs are not retained', () => {
  expect(getHints([], [100_000])).not.toBe(getHints([], [100_000]));
});

test('the least recently used hints are evicted', () => {
  const [unused, used] = [getHints(['unused']), getHints(['used'])];
  for (let index = 0; index < 50; index++) {
    getHints([], [index]);
    expect(getHints(['used'])).toBe(used);
  }
  expect(getHints(['unused'])).not.toBe(unused);
});
