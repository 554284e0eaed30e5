import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { crashesOnlyOn, mapperProperties } from '../../checks/index.ts';
import { collectInputs } from '../../checks/search/strategy.ts';
import { CRASH_MAPPER } from '../../graders/contracts/crash-mapper.ts';
import { DAILY_MAPPER } from '../../graders/contracts/daily-mapper.ts';
import { STATUS_MAPPER } from '../../graders/contracts/status-mapper.ts';
import { resolvePackagePath } from '../../runner/utils/package-paths.ts';
import { findCheck, gradeJson } from '../support/cli.ts';
import { SOLUTION } from '../support/grade-each.ts';
import { createTempDirectory } from '../support/temp-directory.ts';

const editSolution = (file, from, to) => {
  expect(SOLUTION[file]).toContain(from);
  return { [file]: SOLUTION[file].replace(from, to) };
};

async function gradeWithFiles(step, changedFiles) {
  const directory = createTempDirectory({ ...SOLUTION, ...changedFiles });
  return { directory, result: await gradeJson([directory, '--step', String(step), '--code-only']) };
}

describe('each check on a program is charged for its own reason', () => {
  test.each([
    [1, 'valid-lines', 'ten-columns-dropped', 'mapper.py', '>= 10', '> 10'],
    [1, 'broken-lines', 'short-line-kept', 'mapper.py', '>= 10', '>= 9'],
    [1, 'large-input', 'large-input', 'mapper.py', 'in sys.stdin', 'in sys.stdin.readlines()[:8000]'],
    [2, 'sums-by-key', 'counts-lines', 'reducer.py', 'sum(count for', 'sum(1 for'],
    [2, 'keys-are-text', 'key-rewritten', 'reducer.py', 'return key,', 'return key.lstrip("#"),'],
    [2, 'large-input', 'large-input', 'reducer.py', 'in records)', 'in list(records)[:4096])'],
    [4, 'combiner-laws', 'combiner-not-repeatable', 'reducer.py', 'sum(count for', 'sum(1 for'],
    [5, 'daily-mapper', 'month-wrong', 'mapper2.py', 'Jun Jul', 'Jul Jun'],
    [5, 'two-column-keys', 'split-at-first-tab', 'reducer.py', 'rsplit', 'split'],
    [6, 'still-maps', 'counter-on-stdout', 'mapper.py', ', file=sys.stderr', ''],
    [6, 'raises-counter', 'counter-spaces', 'mapper.py', 'Lab,BadLines', 'Lab, BadLines'],
    [7, 'crashes-on-path', 'trigger-too-wide', 'crash_mapper.py', 'path == FATAL_PATH', '"spring" in path'],
  ])('step %i %s: %s', async (step, id, mistake, file, from, to) => {
    const { result, directory } = await gradeWithFiles(step, editSolution(file, from, to));
    const failed = result.steps[0].checks.filter(({ status }) => status === 'fail');
    expect(failed.filter(({ chargedTo }) => !chargedTo)).toMatchObject([{ id, mistake }]);
    // Later checks repeat the explanation, which reporters then show once.
    expect(new Set(failed.map(({ message }) => message)).size).toBe(1);
    expect(result.exitCode).toBe(1);

    // The counterexample's command reproduces its actual output.
    const { command, actual } = failed[0].counterexample;
    const replay = await execa('bash', [], {
      input: command,
      cwd: directory,
      reject: false,
      stripFinalNewline: false,
    });
    if (id === 'raises-counter') expect(actual).toContain(replay.stderr);
    else expect(replay.stdout).toContain(actual);
  });
});

test.each([
  [1, 'mapper.py', Buffer.from(`\ufeff${SOLUTION['mapper.py']}`, 'utf16le'), 'file-encoding'],
  [1, 'mapper.py', Buffer.from(`# \xc7\xd1\xb1\xdb\n${SOLUTION['mapper.py']}`, 'latin1'), 'file-encoding'],
  [2, 'reducer.py', 'while True:\n    print(input())\n', 'reads-past-the-end'],
  [5, 'mapper2.py', SOLUTION['mapper2.py'].replace('{iso_date(columns[3])}', 'yyyy-MM-dd'), 'date-format'],
])('diagnoses a beginner mistake in step %i, %s (case %#)', async (step, file, source, mistake) => {
  const { result } = await gradeWithFiles(step, { [file]: source });
  expect(result.steps[0].checks[0].mistake).toBe(mistake);
});

test('a crash shows the exception and the source line of the script, not of a library', async () => {
  const { result } = await gradeWithFiles(2, {
    'reducer.py': 'import json, sys\n\njson.loads(sys.stdin.read())\n',
  });
  expect(findCheck(result, 2, 'sums-by-key').counterexample).toMatchObject({
    input: '200\t1\n',
    crash: expect.stringMatching(
      /^reducer\.py, line 3: json\.loads\(sys\.stdin\.read\(\)\)\njson\.decoder\.JSONDecodeError: /,
    ),
  });
});

test('a reducer that splits at the first tab passes step 2 with advice, and fails step 5', async () => {
  const { result } = await gradeWithFiles('2,5', editSolution('reducer.py', 'rsplit', 'split'));
  expect(result.steps.map(({ status }) => status)).toEqual(['pass', 'fail']);
  expect(findCheck(result, 2, 'sums-by-key').advice).toEqual([
    expect.stringContaining('split at the last tab'),
  ]);
  expect(findCheck(result, 5, 'two-column-keys').hint).toContain('split at the last tab');
});

test('ungraded input gives advice and changes no status', async () => {
  const { result } = await gradeWithFiles('1,2', {
    ...editSolution('mapper.py', 'in sys.stdin', 'in map(bytes.decode, sys.stdin.buffer)'),
    'reducer.py': SOLUTION['reducer.py'].replace(
      'map(parse, sys.stdin)',
      'map(parse, sys.stdin.readlines() or ["None\\t0"])',
    ),
  });
  expect(result.status).toBe('pass');
  expect(findCheck(result, 1, 'broken-lines').advice).toEqual([expect.stringContaining('UTF-8')]);
  expect(findCheck(result, 2, 'sums-by-key').advice).toEqual([expect.stringContaining('empty input')]);
});

test('the input on which a program times out is shrunk', async () => {
  const lab = readFileSync(resolvePackagePath('graders/lab.yaml'), 'utf8').replace(
    'cpuSeconds: 5',
    'cpuSeconds: 2',
  );
  const loopingFiles = editSolution(
    'mapper.py',
    'columns = line.split()',
    'while not (columns := line.split()): pass',
  );
  const directory = createTempDirectory({ ...SOLUTION, ...loopingFiles });
  const result = await gradeJson([
    directory,
    '--step',
    '1',
    '--lab',
    createTempDirectory({ 'lab.yaml': lab }),
  ]);
  expect(findCheck(result, 1, 'broken-lines')).toMatchObject({
    mistake: 'cpu-limit',
    message: expect.stringContaining('2 s'),
  });
  expect(findCheck(result, 1, 'broken-lines').counterexample.input.split('\n').length).toBeLessThan(20);
});

describe.each([
  ['mapper.py', STATUS_MAPPER, mapperProperties(STATUS_MAPPER).all],
  ['mapper2.py', DAILY_MAPPER, mapperProperties(DAILY_MAPPER).all],
  ['crash_mapper.py', STATUS_MAPPER, [crashesOnlyOn(CRASH_MAPPER)]],
])('the input of %s', (_, { cases, judge }, properties) => {
  test('has fixed cases that are classified as their list says', () => {
    expect(cases.valid.filter((line) => judge(line).kind !== 'valid')).toEqual([]);
    expect(cases.broken.filter((line) => judge(line).kind !== 'broken')).toEqual([]);
  });

  test('is graded for every seed', async () => {
    const constants = {
      strings: ['HEAD', '#', ' a b', '/a;b', '^\\d+\\s', '\u00a0', '099'],
      numbers: [3, 300],
    };
    const program = { getConstants: () => constants };
    const assertInputsGraded = async (seed) => {
      for (const property of properties) {
        for (const buildInput of await collectInputs(property.strategies, {
          search: { seed, runs: 300 },
          program,
        }))
          expect(property.isValidInput(await buildInput())).toBe(true);
      }
    };
    await fc.assert(fc.asyncProperty(fc.nat(), assertInputsGraded), { seed: 1, numRuns: 2 });
  });
});

describe('a mistake is reported only if a probe confirms it', () => {
  test('a crash on a quote in a key is not diagnosed as key-not-text', async () => {
    const reducer = `import collections, csv, sys
sums = collections.Counter()
for row in csv.reader(sys.stdin, delimiter="\\t"):
    sums[row[0]] += int(row[-1])
for key, total in sums.items():
    print(key, total, sep="\\t")`;
    const { result } = await gradeWithFiles(2, { 'reducer.py': reducer });
    const { status, mistake } = findCheck(result, 2, 'keys-are-text');
    expect({ status, mistake }).toEqual({ status: 'fail', mistake: undefined });
  });

  test('counting the empty string after the last newline is diagnosed as counter-surplus', async () => {
    const { result } = await gradeWithFiles(
      6,
      editSolution('mapper.py', 'in sys.stdin:', 'in sys.stdin.read().split("\\n"):'),
    );
    expect(findCheck(result, 6, 'raises-counter').mistake).toBe('counter-surplus');
  });
});
