import { describe, expect, test } from 'vitest';
import {
  createReducer,
  openLab,
  SUM_REDUCER,
  summarize,
  WORD_COUNT,
  WORD_COUNT_COMMAND,
  WORD_MAPPER,
} from './labs.ts';

const IDENTITY = 'import sys\nsys.stdout.write(sys.stdin.read())\n';

describe('a word count with a combiner', () => {
  const step = { pipeline: [`${WORD_COUNT_COMMAND} -combiner 'python3 combine.py'`] };
  const solution = { ...WORD_COUNT, 'combine.py': SUM_REDUCER };
  const losesLastKey = `import sys
last, total = None, 0
for line in sys.stdin:
    key, count = line.split()
    if key != last and last:
        print(last, total, sep='\\t')
        total = 0
    last, total = key, total + int(count)
`;
  test.each([
    [
      'pass',
      {
        'map.py':
          "import collections, sys\nfor item in collections.Counter(sys.stdin.read().split()).items(): print(*item, sep='\\t')",
      },
    ],
    ['last-key-lost', { 'sum.py': losesLastKey }],
    ['combiner-changes-result', { 'combine.py': createReducer("print(key, len(values), sep='\\t')") }],
    ['combiner-required', { 'sum.py': createReducer("print(key, max(map(int, values)), sep='\\t')") }],
    [
      'keeps-state-between-splits',
      {
        'map.py': WORD_MAPPER.replace(
          'for line in sys.stdin:',
          "for index, line in enumerate(sys.stdin):\n    if index == 0 and 'pear fig' not in line: continue",
        ),
      },
    ],
    ['needs-one-reducer', { 'sum.py': `${SUM_REDUCER}key.strip()\n` }],
    ['hard-coded-output', { 'sum.py': "print('fig\\t3\\nkiwi\\t1\\nlime\\t1\\npear\\t4\\nplum\\t2')" }],
    ['space-for-tab', { 'sum.py': createReducer('print(key, sum(map(int, values)))') }],
    ['syntax-error', { 'map.py': 'for' }],
    ['no-output', { 'map.py': 'pass' }],
  ])('%s', async (expected, files) => {
    const check = await (await openLab({ step, solution }))({ ...solution, ...files });
    expect(summarize(check)).toBe(expected);
    expect(check.score === 10).toBe(expected === 'pass');
    if (['hard-coded-output', 'no-output', 'syntax-error'].includes(expected)) expect(check.score).toBe(0);
  });
});

test('a failure has the smallest input, the schedule and the records after each stage', async () => {
  const solution = { 'map.py': IDENTITY, 'sum.py': createReducer("print(key, min(values), sep='\\t')") };
  const grade = await openLab({ solution, files: { 'input/a.txt': 'a\t1\nb\t5\nc\t2\nb\t7\nd\t3\n' } });
  const check = await grade({ ...solution, 'sum.py': createReducer("print(key, values[0], sep='\\t')") });
  expect(check).toMatchObject({
    mistake: 'relies-on-value-order',
    counterexample: {
      input: 'b\t5\nb\t7\n',
      expected: 'b\t5\n',
      actual: 'b\t7\n',
      pipeline: {
        files: [{ name: 'a.txt', content: 'b\t5\nb\t7\n' }],
        schedule: expect.stringContaining('descending order'),
        stages: [
          { title: 'Stage 1: mapper output', records: 'b\t5\nb\t7\n' },
          { title: 'Stage 1: reducer input', records: 'b\t7\nb\t5\n' },
        ],
      },
    },
  });
  expect(check.score).toBeGreaterThanOrEqual(5);
});

test('two stages with side files, variables and exact order', async () => {
  const createTop = (sortKey) => `import os, sys
rows = sorted((line.split() for line in sys.stdin), key=lambda row: ${sortKey})
for row in rows[:int(os.environ['TOP_N'])]: print(*row, sep='\\t')
`;
  const solution = {
    'map.py': WORD_MAPPER.replace(
      'line.split():',
      'line.split():\n      if word not in open(sys.argv[1]).read().split():',
    ),
    'sum.py': SUM_REDUCER,
    'top.py': createTop('(-int(row[1]), row[0])'),
  };
  const grade = await openLab({
    solution,
    files: { 'stop-1.txt': 'pear\n', 'stop-2.txt': 'fig\n' },
    step: {
      pipeline: [
        "mapred streaming -files map.py,sum.py -input in -output out -mapper 'python3 map.py stop.txt' -reducer 'python3 sum.py'",
        "mapred streaming -mapper cat -reducer 'python3 top.py' -numReduceTasks 1 -cmdenv TOP_N=2",
      ],
      inputs: [
        { files: ['input'], sideFiles: { 'stop.txt': 'stop-1.txt' } },
        { files: ['input/a.txt'], sideFiles: { 'stop.txt': 'stop-2.txt' }, env: { TOP_N: 4 } },
      ],
      compare: { order: 'exact' },
    },
  });
  expect(summarize(await grade({ ...solution, 'stop.txt': 'kiwi\n' }))).toBe('pass');
  expect(
    summarize(await grade({ ...solution, 'top.py': createTop('(-int(row[1]), -ord(row[0][0]))') })),
  ).toBe('wrong-output-order');
  expect(
    (await grade({ ...solution, 'top.py': solution['top.py'].replace("os.environ['TOP_N']", '2') })).status,
  ).toBe('fail');
});

test("a secondary sort keeps the order of its keys, and needs its partitioner in the student's own stages", async () => {
  const createCommand = (partitioner) =>
    `mapred streaming -D stream.num.map.output.key.fields=2 -D mapreduce.job.output.key.comparator.class=org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator -D 'mapreduce.partition.keycomparator.options=-k1,1 -k2,2nr' -D mapreduce.partition.keypartitioner.options=-k1,1 -mapper cat -reducer 'python3 first.py' ${partitioner}`;
  const solution = { 'first.py': createReducer("print(key, values[0].strip(), sep='\\t')") };
  const grade = await openLab({
    solution,
    files: { 'input/a.txt': 'a\t9\nb\t1\na\t10\nb\t2\na\t3\n' },
    step: {
      pipeline: [createCommand('-partitioner org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner')],
      pipelineFile: 'pipeline.txt',
      compare: { order: 'exact' },
    },
  });
  expect(summarize(await grade())).toBe('pass');
  expect(summarize(await grade({ ...solution, 'pipeline.txt': createCommand('') }))).toBe(
    'needs-one-reducer',
  );
  expect(summarize(await grade({ ...solution, 'pipeline.txt': createCommand('-numReduceTasks 1') }))).toBe(
    'pass',
  );
});

test('a join reads the name of the input file, and no split spans two files', async () => {
  const solution = {
    'map.py':
      "import os, sys\nfor line in sys.stdin: print(line.strip(), os.path.basename(os.environ['mapreduce_map_input_file']))",
    'sum.py': createReducer("print(key, sorted(values), sep='\\t')"),
  };
  const grade = await openLab({
    solution,
    files: { 'input/a.txt': '1\tx\n2\tx\n', 'input/b.txt': '1\tx\n2\tx\n' },
  });
  expect(summarize(await grade())).toBe('pass');
  const check = await grade({
    ...solution,
    'map.py': "import sys\nfor line in sys.stdin: print(line.strip(), 'a.txt')",
  });
  expect(check.counterexample.pipeline.files).toEqual([
    { name: 'b.txt', content: expect.stringMatching(/^\d\tx\n$/) },
  ]);
});

test('repeat with saveAs reads the same input again, and tolerance applies to numbers', async () => {
  const createMean = (format) =>
    createReducer(`print(key, ${format} % (sum(map(float, values)) / len(values)), sep='\\t')`);
  const solution = {
    'map.py':
      "import sys\nlast = float(open('mean.txt').read().split()[1])\nfor line in sys.stdin: print('mean', float(line) + last / 3, sep='\\t')",
    'sum.py': createMean("'%r'"),
  };
  const grade = await openLab({
    solution,
    files: { 'input/a.txt': '1\n2\n6\n', 'mean.txt': 'mean\t0\n' },
    step: {
      pipeline: [{ command: `${WORD_COUNT_COMMAND} -numReduceTasks 1`, repeat: 3, saveAs: 'mean.txt' }],
      sideFiles: { 'mean.txt': 'mean.txt' },
      compare: { tolerance: 1e-4 },
    },
  });
  expect(summarize(await grade({ ...solution, 'sum.py': createMean("'%.6f'") }))).toBe('pass');
  const check = await grade({ ...solution, 'sum.py': createMean("'%.1f'") });
  expect(check.status).toBe('fail');
  expect(check.counterexample.pipeline.stages.map(({ title }) => title)).toContain(
    'Stage 1, run 3: mapper output',
  );
});

test('a program that never ends fails with its limit', async () => {
  const grade = await openLab({ config: { limits: { cpuSeconds: 0.5 } } });
  expect(await grade({ ...WORD_COUNT, 'sum.py': 'while True: pass' })).toMatchObject({
    mistake: 'cpu-limit',
    score: 0,
  });
});

test('a mapper that keeps state is split between every two lines', async () => {
  const lines = Array.from({ length: 50 }, (_, index) => `w${index === 23 ? 22 : index}\n`).join('');
  const grade = await openLab({
    files: { 'input/a.txt': lines },
    solution: { ...WORD_COUNT, 'sum.py': createReducer("print(key, 1, sep='\\t')") },
  });
  const check = await grade({
    'map.py': "import sys\nfor word in set(sys.stdin.read().split()): print(word, 1, sep='\\t')",
    'sum.py': SUM_REDUCER,
  });
  expect(check).toMatchObject({
    mistake: 'keeps-state-between-splits',
    counterexample: { input: 'w22\nw22\n' },
  });
});

test('a combiner also reads several of its own records for one key', async () => {
  const step = { pipeline: [`${WORD_COUNT_COMMAND} -combiner 'python3 combine.py'`] };
  const solution = { ...WORD_COUNT, 'combine.py': SUM_REDUCER };
  const grade = await openLab({ step, solution, files: { 'input/a.txt': 'fig fig fig fig\n' } });
  const combiner = createReducer("print(key, max(len(values), *map(int, values)), sep='\\t')");
  expect(summarize(await grade({ ...solution, 'combine.py': combiner }))).toBe('combiner-changes-result');
});

test('repeat runs a map-only stage on its own output', async () => {
  const createMapper = (expression) => `import sys\nfor line in sys.stdin: print(${expression})`;
  const grade = await openLab({
    solution: { 'map.py': createMapper('2 * int(line)') },
    files: { 'input/a.txt': '3\n1\n' },
    step: {
      pipeline: [{ command: "mapred streaming -mapper 'python3 map.py' -numReduceTasks 0", repeat: 3 }],
      compare: { order: 'exact' },
    },
  });
  expect(summarize(await grade({ 'map.py': createMapper("int(line) << 1, end='\\t\\n'") }))).toBe('pass');
  const { counterexample } = await grade({ 'map.py': createMapper('2 * int(line) % 10') });
  expect(counterexample).toMatchObject({ input: '3\n', expected: '24\t\n', actual: '4\t\n' });
});
