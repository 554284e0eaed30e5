// Runs the same commands on real Hadoop and with `grade run`, and compares their part files and counters.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { splitShellWords } from '../../runner/hadoop/streaming/command/shell-words.ts';
import { joinLines, splitRecord } from '../../runner/hadoop/streaming/records.ts';
import { gradeJson } from '../support/cli.ts';
import { COMMANDS, DAILY_REDUCER_INPUT, FILES } from './differential/commands.ts';
import { runOnHadoop } from './differential/hadoop.ts';
import { LAB_TIMEOUT_MS } from './support.ts';

const root = mkdtempSync(join(tmpdir(), 'grader-test-'));
const cwd = join(root, 'files');
const jobs = Object.entries(COMMANDS).map(([name, { line, runner = 'uber', ...options }], index) => ({
  ...options,
  name,
  index,
  runner,
  directory: mkdtempSync(join(root, 'job-')),
  // The local runner ignores the default of two map tasks.
  args: splitShellWords(runner === 'local' ? `-D mapreduce.job.maps=1 ${line}` : line).map(({ text }) =>
    text.replaceAll('@', cwd),
  ),
}));
let hadoopCounters;

beforeAll(async () => {
  for (const [path, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  hadoopCounters = await runOnHadoop(jobs, cwd);
}, LAB_TIMEOUT_MS);
afterAll(() => rmSync(root, { recursive: true }));

test.for(jobs)(
  'Hadoop and grade run agree on $name',
  async ({ args, directory, index, keyFields, isFailing }) => {
    const [hadoopOutput, localOutput] = [join(directory, 'hadoop'), join(directory, 'local')];
    const { exitCode, counters } = await gradeJson(['run', ...args, '-output', localOutput], { cwd });
    expect({
      exitCode,
      successMarkers: [hadoopOutput, localOutput].map((output) => existsSync(join(output, '_SUCCESS'))),
    }).toEqual({ exitCode: isFailing ? 1 : 0, successMarkers: [!isFailing, !isFailing] });
    if (isFailing) return;
    const normalizePart = (part) => (keyFields ? ignoreValueOrder(part, keyFields) : part);
    expect.soft(readParts(localOutput, normalizePart)).toEqual(readParts(hadoopOutput, normalizePart));
    expect.soft(counters).toEqual(hadoopCounters[index]);
  },
);

test('the checks send a reducer the stream that Hadoop sends', () => {
  const { directory } = jobs.find(({ name }) => name === 'the stream that the checks send to a reducer');
  expect(readParts(join(directory, 'hadoop'), (part) => Buffer.from(part, 'latin1').toString())).toEqual({
    'part-00000': joinLines([...DAILY_REDUCER_INPUT, 'a\t1']),
    'part-00001': '',
  });
});

/** Returns `transform` of each part file's latin1 text, by file name. */
function readParts(directory, transform) {
  const names = readdirSync(directory).filter((name) => name.startsWith('part-'));
  return Object.fromEntries(
    names.map((name) => [name, transform(readFileSync(join(directory, name), 'latin1'))]),
  );
}

/** Hadoop guarantees the order of keys, but not the order of one key's values. */
function ignoreValueOrder(part, keyFields) {
  const lines = part.split('\n');
  return { keys: lines.map((line) => splitRecord(line, keyFields).key), lines: lines.toSorted() };
}
