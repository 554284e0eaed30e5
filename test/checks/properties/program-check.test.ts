import { expect, test, vi } from 'vitest';
import type { Lines } from '../../../checks/oracle/oracle.ts';
import { programCheck } from '../../../checks/properties/program-check.ts';
import type { Property } from '../../../checks/properties/property.ts';
import { createStaticStrategy, type InputStrategy } from '../../../checks/search/strategy.ts';
import type { ProgramContext } from '../../../runner/engine/check.ts';
import { formatText, type Text } from '../../../runner/messages/message.ts';
import { createMemo } from '../../../runner/utils/memoize.ts';

const SEARCH = { seed: 7, runs: 3 };

/** Always exceeds the memory limit. */
const PROGRAM = {
  argv: ['python3', 'mapper.py'],
  limits: { cpuSeconds: 5, wallSeconds: 20, memoryMb: 512 },
  parseCrash: () => undefined,
  getConstants: () => ({ strings: [], numbers: [] }),
  run: async () => ({
    stdout: Buffer.alloc(0),
    stderr: Buffer.alloc(0),
    ending: { kind: 'limit', limit: 'memoryMb' },
  }),
};

/** Checks a property with the given members on `PROGRAM`, and returns the advice. */
async function runCheck(members: Pick<Property, 'strategies' | 'test'>): Promise<string[]> {
  const property: Property = {
    getTitle: (file) => `${file} exits with 0`,
    isValidInput: () => false,
    generateShrinks: () => [],
    diagnosers: [],
    ...members,
  };
  const advice: string[] = [];
  const context = {
    search: SEARCH,
    program: () => Promise.resolve(PROGRAM),
    once: createMemo(),
    advise: (text: Text) => advice.push(formatText(text)),
  };
  await programCheck({ id: 'limits', file: 'mapper.py', holds: property }).run(
    context as unknown as ProgramContext,
  );
  return advice;
}

function checkMemoryLimit(input: Lines): Promise<string[]> {
  return runCheck({
    strategies: [createStaticStrategy('large', [() => input])],
    test: async (lines, run) => ({
      input: lines,
      result: await run(lines),
      expected: [],
      describe: () => ({ message: 'It failed.' }),
    }),
  });
}

test.each([
  ['20,001 lines', Array<string>(20_001).fill('a')],
  ['more than 4 MB', Array<string>(100).fill('a'.repeat(40_000))],
])('exceeding a limit on %s is advice', async (_, input) => {
  expect(await checkMemoryLimit(input)).toEqual([expect.stringContaining('memory limit (512 MB)')]);
});

test('exceeding a limit on 20,000 lines is a failure', async () => {
  await expect(checkMemoryLimit(Array<string>(20_000).fill('a'))).rejects.toThrow(
    'exceeded the memory limit',
  );
});

test('strategies get the search settings and the program, and their inputs are tested in order', async () => {
  const listInputs = vi.fn<InputStrategy['listInputs']>(async () => [() => ['a'], async () => ['b']]);
  const testInput = vi.fn<Property['test']>(async () => undefined);
  await runCheck({
    strategies: [{ name: 'custom', listInputs }, createStaticStrategy('fixed', [() => ['c']])],
    test: testInput,
  });
  expect(listInputs.mock.calls).toEqual([[{ search: SEARCH, program: PROGRAM }]]);
  expect(testInput.mock.calls.map(([input]) => input)).toEqual([['a'], ['b'], ['c']]);
});
