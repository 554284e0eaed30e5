import { expect, test } from 'vitest';
import { grade } from '../../support/cli.ts';
import { SOLUTION } from '../../support/grade-each.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';

const FILES = {
  ...SOLUTION,
  'no-counter.py': SOLUTION['mapper.py'].replace('BadLines', 'Other'),
  'first-tab.py': `import collections, sys
sums = collections.Counter()
for line in sys.stdin:
    key, value = line.split("\\t", 1)
    sums[key] += int(value)
for key in sums:
    print(key, sums[key], sep="\\t")
`,
};

const runFuzz = (...args) => grade(['fuzz', ...args], { cwd: createTempDirectory(FILES) });

test.each([
  ['mapper', 'mapper2.py', 0],
  ['mapper', 'crash_mapper.py', 0],
  ['daily-mapper', 'mapper.py', 1],
  ['crash-mapper', 'mapper.py', 1],
  ['counter', 'mapper.py', 0],
  ['counter', 'no-counter.py', 1],
  ['two-column-reducer', 'reducer.py', 0],
  ['two-column-reducer', 'first-tab.py', 1],
])('grade fuzz %s %s exits with code %i', async (contract, file, expectedExitCode) => {
  const { stdout, exitCode } = await runFuzz(contract, file);
  expect(exitCode, stdout).toBe(expectedExitCode);
});

test('--seed random prints a seed that replays the search', async () => {
  const { stdout } = await runFuzz('two-column-reducer', 'first-tab.py', '--seed', 'random');
  const [, seed] = /--seed (\d+)/.exec(stdout);
  expect((await runFuzz('two-column-reducer', 'first-tab.py', '--seed', seed)).stdout).toBe(stdout);
});
