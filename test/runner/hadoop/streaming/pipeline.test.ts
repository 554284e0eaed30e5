import { readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { createKeyFieldComparator } from '../../../../runner/hadoop/streaming/comparator.ts';
import { TASK_COUNTER_GROUP } from '../../../../runner/hadoop/streaming/counters.ts';
import { createKeyFieldPartitioner } from '../../../../runner/hadoop/streaming/partitioners.ts';
import { runPipeline } from '../../../../runner/hadoop/streaming/pipeline.ts';
import { createBufferedProgram } from '../../../../runner/hadoop/streaming/stages.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';

const createProgram = (transform, stderr = '') =>
  vi.fn(
    createBufferedProgram(async (input) => ({
      stdout: Buffer.from(transform(input.toString('latin1')), 'latin1'),
      stderr: Buffer.from(stderr),
    })),
  );

/** Runs `stages` on latin1 `inputs`. Returns the partitions as latin1 and the counters as objects. */
async function runOnText(stages, inputs, schedule = { reducerCount: 1 }, options = {}) {
  const splits = inputs.map((text, index) => ({
    fileName: `${index}.log`,
    content: Buffer.from(text, 'latin1'),
  }));
  const { partitions, counters } = await runPipeline(stages, splits, schedule, options);
  return {
    parts: partitions.map((partition) => partition.toString('latin1')),
    recordCounters: Object.fromEntries(counters.get(TASK_COUNTER_GROUP)),
    labCounters: Object.fromEntries(counters.get('Lab') ?? []),
  };
}

test('sorts keys as unsigned bytes, keeps invalid UTF-8, and adds a tab to a line without one', async () => {
  const { parts } = await runOnText({}, ['\xff\t1\nb\n', 'B\t2\n\n']);
  expect(parts).toEqual(['\t\nB\t2\nb\t\n\xff\t1\n']);
});

test('partitions by the first of two key fields, and discards the output of a reducer without input', async () => {
  const reducer = createProgram((input) => `${input}end`, 'reporter:counter:Lab,reducers,1\n');
  const stages = { reducer, mapKeyFields: 2, partitioner: createKeyFieldPartitioner('-k1,1') };
  const result = await runOnText(stages, ['2026-03-03\t/a\t1\n2026-03-01\t/b\t1\n2026-03-01\t/a\t1\n'], {
    reducerCount: 2,
  });
  expect(result.parts).toEqual(['2026-03-01\t/a\t1\n2026-03-01\t/b\t1\n2026-03-03\t/a\t1\nend\t\n', '']);
  expect(result.labCounters).toEqual({ reducers: 1 });
});

test('a map-only job writes one unsorted part per split and runs no combiner', async () => {
  const [mapper, combiner] = [createProgram((input) => `${input}x\ry`), createProgram(String)];
  const result = await runOnText({ mapper, combiner }, ['z\t1\n', 'a\t1\n'], { reducerCount: 0 });
  expect(result.parts).toEqual(['z\t1\nx\t\ny\t\n', 'a\t1\nx\t\ny\t\n']);
  expect(result.recordCounters).toEqual({ MAP_INPUT_RECORDS: 2, MAP_OUTPUT_RECORDS: 6 });
  expect(mapper.mock.calls.map(([{ split }]) => split.fileName)).toEqual(['0.log', '1.log']);
  expect(combiner).not.toHaveBeenCalled();
});

test("merges a combiner's output without sorting it again", async () => {
  const combiner = createProgram((input) => `${input}a\t1\n`);
  const { parts } = await runOnText({ combiner }, ['d\t1\nb\t1\n', 'c\t1\n']);
  expect(parts).toEqual(['b\t1\nc\t1\na\t1\nd\t1\na\t1\n']);
});

test.each([
  [0, { REDUCE_INPUT_RECORDS: 1 }],
  [2, { COMBINE_INPUT_RECORDS: 3, COMBINE_OUTPUT_RECORDS: 6, REDUCE_INPUT_RECORDS: 4 }],
])('counts the records of %i combiner passes', async (combinerPasses, expected) => {
  const combiner = createProgram((input) => input.repeat(2));
  const { recordCounters } = await runOnText({ combiner }, ['a\t1\n'], { reducerCount: 1, combinerPasses });
  expect(recordCounters).toMatchObject(expected);
});

test.each([
  [{}, 'k\t1\nk\t3\nk\t2\n'],
  [{ isValueOrderReversed: true }, 'k\t2\nk\t3\nk\t1\n'],
  [{ orderValues: (records) => records.toSorted((a, b) => a.value - b.value) }, 'k\t1\nk\t2\nk\t3\n'],
])("the schedule %o orders a key's values", async (schedule, expected) => {
  const { parts } = await runOnText({}, ['k\t1\nk\t3\n', 'k\t2\n'], { reducerCount: 1, ...schedule });
  expect(parts).toEqual([expected]);
});

test('keys that the comparator finds equal stay separate groups', async () => {
  const stages = { mapKeyFields: 2, comparator: createKeyFieldComparator('-k2,2nr') };
  const { parts, recordCounters } = await runOnText(stages, ['a\t9\tx\nb\t9\ty\nc\t10\tz\n']);
  expect(parts).toEqual(['c\t10\tz\na\t9\tx\nb\t9\ty\n']);
  expect(recordCounters.REDUCE_INPUT_GROUPS).toBe(3);
});

test('reports the records of each phase', async () => {
  const phases = [];
  const observe = ({ phase, records }) => phases.push([phase, records.map(({ key }) => key).join('')]);
  const stages = { combiner: createProgram((input) => `${input}c`), reducer: createProgram(() => 'd') };
  await runOnText(stages, ['b\na\n'], { reducerCount: 1 }, { observe });
  expect(phases).toEqual([
    ['map', 'ba'],
    ['combine', 'abc'],
    ['shuffle', 'abc'],
    ['reduce', 'd'],
  ]);
});

test('spills, a merge of several passes and concurrent tasks change no output or counter', async () => {
  const createLine = (index) =>
    index % 2 ? `hot\t${'v'.repeat(200)}${index}\n` : `${(index * 7919) % 1009}\t${index}\n`;
  const inputs = [0, 1, 2].map((file) =>
    Array.from({ length: 900 }, (_, line) => createLine(900 * file + line)).join(''),
  );
  const directory = createTempDirectory();
  const runJob = (options) =>
    runOnText({ reducer: createProgram(String) }, inputs, { reducerCount: 2 }, options);
  const spilled = await runJob({ concurrency: 3, spill: { directory, memoryBytes: 2000 } });
  expect(spilled).toEqual(await runJob({}));
  expect(spilled.recordCounters.REDUCE_OUTPUT_RECORDS).toBe(2700);
  expect(readdirSync(directory)).toEqual([]);
  await expect(runJob({ spill: { directory: `${directory}/missing`, memoryBytes: 2000 } })).rejects.toThrow(
    'ENOENT',
  );
});

test('a line ending that spans two chunks of stdout ends one line', async () => {
  const mapper = async (_, { writeStdout }) =>
    ['a', 'b\r', '', '\nc\r', 'd'].forEach((text) => writeStdout(Buffer.from(text)));
  expect((await runOnText({ mapper }, [''])).parts).toEqual(['ab\t\nc\t\nd\t\n']);
});

test('a failed task aborts the running tasks, and no other starts', async () => {
  const mapper = vi.fn(({ index }, { signal }) =>
    index === 1 ? Promise.reject(new Error('crash')) : new Promise((resolve) => (signal.onabort = resolve)),
  );
  await expect(runOnText({ mapper }, ['', '', '', ''], undefined, { concurrency: 2 })).rejects.toThrow(
    'crash',
  );
  expect(mapper).toHaveBeenCalledTimes(2);
});

test("more counters than Hadoop's limit fail the job", async () => {
  const stderr = Array.from({ length: 121 }, (_, index) => `reporter:counter:Lab,${index},1\n`).join('');
  await expect(runOnText({ mapper: createProgram(String, stderr) }, ['a\n'])).rejects.toThrow('120 counters');
});
