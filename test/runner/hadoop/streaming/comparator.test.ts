import { expect, test } from 'vitest';
import { createKeyFieldComparator } from '../../../../runner/hadoop/streaming/comparator.ts';

test.each([
  [
    '-n',
    [
      '-20',
      '-3',
      '-0.55',
      '-0.5',
      '0',
      '0.001',
      '2',
      '2.25',
      '2.5',
      '07',
      '7',
      '10',
      '9007199254740992',
      '9007199254740993',
    ],
  ],
  ['-r', ['b', 'ab', 'a\0', 'a']],
  ['-k1,1 -k2,2nr', ['a\t10', 'a\t9', 'a\t-1', 'a', 'a!\t1']],
  ['-k2,2 -k1.2,1.2r', ['z', 'ab\ta', 'ba\ta', 'aa\tb']],
  ['', ['', '10', '9', '\xff']],
])('the options %j order keys as %j', (options, keys) => {
  const sortKeys = keys.map(createKeyFieldComparator(options));
  expect([...new Set(sortKeys)].sort()).toEqual(sortKeys);
});

test.each([
  ['-n', '1.50', '1.5'],
  ['-n', '-0', '0.0'],
  ['-k1,1', 'a\t1', 'a\t2'],
])('the options %j find %j and %j equal', (options, left, right) => {
  const comparator = createKeyFieldComparator(options);
  expect(comparator(left)).toBe(comparator(right));
});
