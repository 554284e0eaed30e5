import { describe, expect, test } from 'vitest';
import { groupRecords } from '../../../../checks/oracle/groups.ts';
import { createGuidedReducerStrategies } from '../../../../checks/properties/reducer/guided-inputs.ts';
import { SUM } from '../../../../checks/properties/reducer/sum.ts';
import { TEXT_KEYS } from '../../../../checks/properties/reducer/text-keys.ts';
import { collectInputs } from '../../../../checks/search/strategy.ts';
import { DAILY_REDUCER, REDUCER_KEYS } from '../../../../graders/contracts/status-reducer.ts';

async function listInputs(keys, values, strings = [], numbers = []) {
  const strategies = Object.values(createGuidedReducerStrategies(keys, values)).flat();
  const context = { search: { seed: 1, runs: 100 }, program: { getConstants: () => ({ strings, numbers }) } };
  return (await collectInputs(strategies, context))
    .map((buildInput) => buildInput())
    .filter(({ length }) => length > 0);
}

const UNGRADED_STRINGS = [
  ' a ',
  'a\tb',
  '\u00a0',
  '\ufeff',
  'a\u2028b',
  '//',
  '#',
  ';',
  '13',
  '02-30',
  '\\s+\\W?',
  '0000',
];

describe.each([
  ['text', REDUCER_KEYS, /^[^\s\p{C}](?:(?:[^\s\p{C}]| )*[^\s\p{C}])?$/u],
  [
    'two-column',
    DAILY_REDUCER.keys,
    /^(19|20|21)\d\d-(?!02-3)(0[1-9]|1[0-2])-([0-2]\d|3[01])\t\/(?!\/)[^\s#;]*$/,
  ],
])('%s keys', (_name, keys, keyPattern) => {
  test('every generated input is graded, whatever the constants', async () => {
    const inputs = await listInputs(keys, SUM.values, UNGRADED_STRINGS, [
      -5,
      7,
      1024,
      10 ** 12,
      10 ** 13,
      2 ** 63,
    ]);
    expect(inputs.length).toBeGreaterThan(10);
    for (const input of inputs) {
      const groups = groupRecords(input);
      const keyBuffers = groups.map(({ key }) => Buffer.from(key));
      expect(keyBuffers.every((key, index) => index === 0 || keyBuffers[index - 1].compare(key) < 0)).toBe(
        true,
      );
      expect(groups.filter(({ key }) => !keyPattern.test(key))).toEqual([]);
      expect(input.filter((line) => !/\t(0|[1-9]\d{0,11}|10{12})$/.test(line))).toEqual([]);
      expect(input.filter((line) => Buffer.byteLength(line) > 64_000)).toEqual([]);
      const sums = groups.map(({ values }) => values.reduce((total, value) => total + BigInt(value), 0n));
      expect(sums.filter((total) => total >= 2n ** 53n)).toEqual([]);
    }
  });
});

test('a number is used as line count, key count, group size, value, key length and byte offset', async () => {
  const inputs = await listInputs(TEXT_KEYS, SUM.values, [], [3000]);
  const groups = inputs.flatMap((input) => groupRecords(input));
  expect(inputs.some((input) => input.length === 3000 && groupRecords(input).length === 3000)).toBe(true);
  for (const size of [2999, 3000, 3001]) {
    expect(groups.some(({ values }) => values.length === size)).toBe(true);
    expect(groups.some(({ values }) => values.join() === String(size))).toBe(true);
    expect(groups.some(({ key }) => key.length === size)).toBe(true);
  }
  const buffers = inputs.map((input) => Buffer.from(input.join('\n')));
  const isContinuationByte = (byte) => byte >> 6 === 2;
  expect(
    buffers.some(
      (bytes) => bytes[2999] === 10 && bytes[8_999 + 1] === 10 && isContinuationByte(bytes[15_000]),
    ),
  ).toBe(true);
});

test('constants of two columns are combined', async () => {
  const lines = (await listInputs(DAILY_REDUCER.keys, SUM.values, ['2024', '.php'])).flat();
  expect(lines.some((line) => /^2024-.*\.php\t/.test(line))).toBe(true);
});

test('a program without large numbers gets no very large input', async () => {
  const inputs = await listInputs(REDUCER_KEYS, SUM.values, ['\t', '__main__'], [0, 1, 2]);
  expect(inputs.length).toBeLessThanOrEqual(4);
  expect(Math.max(...inputs.map(({ length }) => length))).toBeLessThan(20_000);
});

test("a lab with its own generators gets none of the program's constants as key or value", async () => {
  const keys = { ...TEXT_KEYS, random: (fc) => fc.constantFrom('ant') };
  const values = { ...SUM.values, random: (fc) => fc.constant('1') };
  const lines = (await listInputs(keys, values, ['total'], [77])).flat();
  expect(lines.length).toBeGreaterThan(77);
  expect(lines.filter((line) => !/^k\d{6}\t[15723]$/.test(line))).toEqual([]);
});
