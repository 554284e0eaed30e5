import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadLab } from '../../../runner/config/load-lab.ts';
import { createGradingSession } from '../../../runner/engine/session.ts';
import { createReducer, SUM_REDUCER, WORD_MAPPER, WORDS } from '../../checks/pipeline/labs.ts';
import { grade } from '../../support/cli.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';

const session = createGradingSession({ lab: await loadLab(), trustLevel: 'own' });
const RECORDS = 'b\t2\na\t1\nb\t3\nc\t7\nb\t9\n';
const FLOAT_RECORDS = 'a\t0.1\t1\na\t0.2\t1\na\t0.3\t1\nb\t1.5\t2\n';

async function runFuzz(contract, { source, name = 'mine.py', model, sample, tolerance }) {
  const directory = createTempDirectory({
    [name]: source,
    'model.py': model ?? '',
    'sample.txt': sample ?? '',
  });
  const { checks } = await session.fuzzProgram({
    contract,
    target: join(directory, name),
    reference: model && join(directory, 'model.py'),
    input: sample && join(directory, 'sample.txt'),
    tolerance,
    runs: 5,
  });
  return checks[0];
}

test.each([
  [
    'last-key-lost',
    SUM_REDUCER.replace(
      /itertools.groupby\(.*\):/,
      '[(k, list(g)) for k, g in itertools.groupby(rows, lambda row: row[0])][:-1]:',
    ),
    1,
  ],
  ['relies-on-value-order', createReducer("print(key, values[-1], sep='\\t')"), 2],
])('names %s in a reducer, on the smallest input', async (mistake, source, lineCount) => {
  const model = createReducer(
    `print(key, ${mistake === 'last-key-lost' ? 'sum' : 'max'}(map(int, values)), sep='\\t')`,
  );
  const check = await runFuzz('reducer', { source, model, sample: RECORDS });
  expect([check.mistake, check.counterexample.input.match(/\n/g).length]).toEqual([mistake, lineCount]);
});

test('a mapper in another language passes, and one that skips a line fails', async () => {
  const source = '{ for (i = NF; i > 0; i--) print $i "\\t" 1 }\n';
  const options = { name: 'mine.awk', model: WORD_MAPPER, sample: `\ufeff${WORDS.replaceAll('\n', '\r\n')}` };
  expect((await runFuzz('mapper', { ...options, source })).status).toBe('pass');
  expect((await runFuzz('mapper', { ...options, source: `NR > 1 ${source}` })).mistake).toBe(
    'first-line-skipped',
  );
});

test('a part on which the reference fails is not tested', async () => {
  const model = "import sys\nassert next(sys.stdin) == 'header\\n'\nsys.stdout.writelines(sys.stdin)\n";
  const check = await runFuzz('mapper', {
    source: 'NR > 1\n',
    name: 'mine.awk',
    model,
    sample: 'header\na\nb\n',
  });
  expect(check.status).toBe('pass');
});

test('a reference that fails on the sample is an error', async () => {
  const options = { source: SUM_REDUCER, model: SUM_REDUCER, sample: 'a\tx\n' };
  await expect(runFuzz('reducer', options)).rejects.toThrow(/fails on --input[^]*ValueError/);
});

test.each([
  ['total', undefined, 'combiner-order-dependent'],
  ['total', 1e-9, undefined],
  ['total / count', 1e-9, 'combiner-not-repeatable'],
])(
  'a combiner of two columns that prints %s, with tolerance %s, has the mistake %s',
  async (expression, tolerance, mistake) => {
    const source = createReducer(`total = count = 0
    for value in values:
        total, count = total + float(value.split()[0]), count + int(value.split()[1])
    print(key, ${expression}, count, sep='\\t')`);
    const check = await runFuzz('combiner', { source, sample: FLOAT_RECORDS, tolerance });
    expect([check.status, check.mistake]).toEqual([mistake ? 'fail' : 'pass', mistake]);
  },
);

test.each([
  ['mapper a.py --input a.txt', 'both --reference FILE and --input FILE'],
  ['combiner a.py --reference a.py', 'takes no --reference'],
  ['combiner a.py --input a.txt', 'a.txt:1: expected a key, a tab and a value'],
  ['combiner a.py --input absent.txt', 'expected a file at absent.txt'],
  ['combiner a.py --tolerance 0,1', 'Expected a number'],
])('grade fuzz %s is a usage error', async (args, message) => {
  const cwd = createTempDirectory({ 'a.py': SUM_REDUCER, 'a.txt': 'a 1\n' });
  expect(await grade(['fuzz', ...args.split(' ')], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});
