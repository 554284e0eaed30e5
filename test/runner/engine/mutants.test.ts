import { expect, test } from 'vitest';
import { loadLab } from '../../../runner/config/load-lab.ts';
import { listMutants } from '../../../runner/engine/selftest/list-mutants.ts';
import { listMutations } from '../../../runner/engine/selftest/mutate-source.ts';
import { runSelftest } from '../../../runner/engine/selftest/run-selftest.ts';
import { createLab, SUM_REDUCER, WORD_COUNT, WORD_MAPPER, WORDS } from '../../checks/pipeline/labs.ts';
import { grade } from '../../support/cli.ts';

const listLines = (path, source) => listMutations(path, source).map(({ after }) => after);
const OPTIONS = { seed: 42, sandbox: true, mutants: 60 };
const LOWERCASE_SOLUTION = {
  ...WORD_COUNT,
  'map.py': WORD_MAPPER.replace('line.split', 'line.lower().split'),
};

test.each([
  ['a.py', 'if a < b:', ['if a <= b:', 'if a > b:']],
  ['a.py', '"""\n1 + 1\n"""\nimport sys\n# 2 < 3\n', []],
  ['a.py', "  print('1 + 1')  # 2\r\n", ['  pass\r']],
  ['a.js', 'const isSame = (x) => x === y; // 1', ['const isSame = (x) => x !== y; // 1']],
  ['a.awk', 'a && b {', ['a || b {']],
  ['a.sh', "awk '$a == $b'", ["awk '$a != $b'", '']],
])('mutates only the code of %s: %j', (path, source, expected) => {
  expect(listLines(path, source)).toEqual(expected);
});

test('mutates imported modules, and no unused script or data file', async () => {
  const extraFiles = { 'util.py': 'X = 1\n', 'unused.py': 'X = 1\n', 'data.txt': '1\n' };
  const solution = {
    ...WORD_COUNT,
    ...extraFiles,
    'sum.py': `import util\nopen('data.txt')\n${SUM_REDUCER}`,
  };
  const { mutants } = await listMutants(await loadLab(createLab({ solution })));
  expect(new Set(mutants.map(({ path }) => path))).toEqual(new Set(['map.py', 'sum.py', 'util.py']));
});

test('lists a surviving mutant until an input catches it', async () => {
  const runOnInput = (input) =>
    grade([
      'selftest',
      '--lab',
      createLab({ solution: LOWERCASE_SOLUTION, files: { 'input/a.txt': input } }),
    ]);
  const survivor =
    'Not caught: map.py:3\n  - for word in line.lower().split():\n  + for word in line.split():';
  expect(await runOnInput(WORDS)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(survivor) });
  const { stdout } = await runOnInput(`${WORDS}Fig\n`);
  expect(stdout).toContain('Mutants caught');
  expect(stdout).not.toContain('map.py:3');
});

test('a mutant that cannot start is invalid, and one that crashes on input is caught', async () => {
  const mapper = 'import sys\nlines = sys.stdin\nfor line in lines:\n    print(line.split()[0])\n';
  const step = { pipeline: ["mapred streaming -mapper 'python3 map.py' -numReduceTasks 0"] };
  const lab = await loadLab(createLab({ solution: { 'map.py': mapper }, step }));
  const { mutationReport } = await runSelftest(lab, OPTIONS);
  expect(mutationReport.results.map(({ lineNumber, status }) => `${lineNumber} ${status}`)).toEqual([
    '2 invalid',
    '4 caught',
    '4 caught',
  ]);
});

test.each([
  [undefined, 2, 2],
  ['cases', 1, undefined],
  ['mutants', 1, 2],
])('--only %s grades %i cases and %s mutants', async (only, caseCount, mutantCount) => {
  const files = { 'tests/a.cases.yaml': '- { name: same, why: Unchanged., passes: [1] }\n' };
  const lab = await loadLab(createLab({ files, config: { selftest: { cases: 'tests' } } }));
  const { caseResults, mutationReport } = await runSelftest(lab, { ...OPTIONS, only, mutants: 2 });
  expect([caseResults.length, mutationReport?.results.length]).toEqual([caseCount, mutantCount]);
});

test('grades no mutant if the model solution crashes', async () => {
  const lab = createLab({ solution: { ...WORD_COUNT, 'sum.py': 'print(1 / 0)\n' } });
  const { exitCode, stdout } = await grade(['selftest', '--lab', lab]);
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/The model solution does not pass\.$/);
});
