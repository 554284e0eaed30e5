import assert from 'node:assert/strict';
import { join } from 'node:path';
import { resolvePackagePath } from '../../runner/utils/package-paths.ts';
import { SOLUTION, writeDirectory } from '../inputs.ts';
import { prepareScalingComparison, type Row } from '../row.ts';

/** Returns a vitest file that tests the model reducer `count` times, each with another seed. */
const formatTestFile = (count: number): string => `
import ${JSON.stringify(resolvePackagePath('dist/matchers.mjs'))};
for (let seed = 0; seed < ${count}; seed++)
  test('seed ' + seed, () => expect(${JSON.stringify(join(SOLUTION, 'reducer.py'))}).toPassAsReducer({ seed }), 60_000);
`;

export const matchersRow: Row = {
  name: 'matchers',
  repeats: 3,
  prepare: (context) =>
    prepareScalingComparison(
      { workload: 'vitest with `toPassAsReducer`', size: 5 / context.shrink, unit: 'tests' },
      (count) => {
        const root = writeDirectory(context, [['reducer.test.js', formatTestFile(count)]]);
        const vitest = resolvePackagePath('node_modules/vitest/vitest.mjs');
        return {
          argv: [process.execPath, vitest, 'run', '--globals', '--root', root],
          verify: (stdout) => assert.match(stdout, new RegExp(`Tests +${count} passed \\(${count}\\)`)),
        };
      },
    ),
};
