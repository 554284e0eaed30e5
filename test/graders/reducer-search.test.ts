import { execa } from 'execa';
import { expect, test } from 'vitest';
import { gradeJson } from '../support/cli.ts';
import { createTempDirectory } from '../support/temp-directory.ts';

/** Returns a reducer that is correct except that it skips each line on which `condition` is true. */
const createReducer = (condition) => `import sys
totals, sizes = {}, {}
for index, line in enumerate(sys.stdin):
    key, count = line.rsplit("\\t", 1)
    sizes[key] = sizes.get(key, 0) + 1
    if not (${condition}):
        totals[key] = totals.get(key, 0) + int(count)
for key, total in totals.items():
    print(key, total, sep="\\t")
`;

test.each([
  ['index >= 4096', 'large-input', 'right up to 4,096 lines, wrong from 4,097'],
  ['sizes[key] > 12_000', 'large-input', 'right up to 12,000 lines of one key, wrong from 12,001'],
  ['int(count) >= 1 << 31', 'large-count', 'right up to a value of 2,147,483,647, wrong from 2,147,483,648'],
  ['int(count) == 9998', undefined, 'wrong at a value of 9,998, but right at 9,997 and at 9,999'],
  ['key == "grand total"', 'key-lost', 'depends on the key "grand total"'],
])(
  'a reducer that skips lines if %s is reported with a short command that replays it',
  async (condition, mistake, note) => {
    const cwd = createTempDirectory({ 'reducer.py': createReducer(condition) });
    const { steps } = await gradeJson([cwd, '--step', '2']);
    const failure = steps.flatMap(({ checks }) => checks).find(({ status }) => status === 'fail');
    expect(failure.message).toContain(note);
    expect(failure.mistake).toBe(mistake);
    const { command, actual, expected } = failure.counterexample;
    expect(command.length).toBeLessThan(120);
    expect((await execa('sh', ['-c', command], { cwd, stripFinalNewline: false })).stdout).toBe(actual);
    expect(actual).not.toBe(expected);
  },
);
