// Right work that a detail of the lab's files, the upload or the machine must not fail.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readSideFiles } from '../../../runner/config/side-files.ts';
import { assertDependenciesFound } from '../../../runner/sandbox/resolve-command.ts';
import { grade } from '../../support/cli.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import {
  createLab,
  createReducer,
  openLab,
  SUM_REDUCER,
  summarize,
  WORD_COUNT,
  WORD_COUNT_COMMAND,
  WORD_MAPPER,
  WORDS,
} from './labs.ts';

test('map tasks with equal input print their own random ids', async () => {
  const gradeWork = await openLab({ files: { 'input/a.txt': 'fig\nfig\nfig\n' } });
  const check = await gradeWork({
    'map.py': "import os, sys\nfor line in sys.stdin: print(line.strip(), os.urandom(8).hex(), sep='\\t')",
    'sum.py': createReducer("print(key, len(set(values)), sep='\\t')"),
  });
  expect(summarize(check)).toBe('pass');
});

test('a student may choose several reducers if the lab leaves their number open', async () => {
  const gradeWork = await openLab({ step: { pipelineFile: 'pipeline.txt', compare: { order: 'exact' } } });
  const files = { ...WORD_COUNT, 'pipeline.txt': `${WORD_COUNT_COMMAND} -numReduceTasks 3` };
  expect(summarize(await gradeWork(files))).toBe('pass');
});

test('a file within the minimum split size is never split', async () => {
  const solution = { ...WORD_COUNT, 'map.py': WORD_MAPPER.replace('sys.stdin', 'list(sys.stdin)[1:]') };
  const command = WORD_COUNT_COMMAND.replace('streaming', 'streaming -D mapred.min.split.size=1000000');
  const gradeWork = await openLab({ step: { pipeline: [command] }, solution });
  expect(summarize(await gradeWork(solution))).toBe('pass');
});

test('a script finds its module after an LMS has dropped their directory', async () => {
  const gradeWork = await openLab({
    step: { pipeline: ["mapred streaming -mapper 'python3 src/map.py' -reducer 'python3 src/sum.py'"] },
    solution: { 'src/map.py': WORD_MAPPER, 'src/sum.py': SUM_REDUCER },
  });
  const files = { 'map.py': 'import words', 'words.py': WORD_MAPPER, 'sum.py': SUM_REDUCER };
  expect(summarize(await gradeWork(files))).toBe('pass');
});

test.each([
  ['\ufefffig\r\nplum', 'fig\nplum\n'],
  ['42', '42'],
  ['\0\r\n1', '\0\r\n1'],
])('the side file %j is read as %j', (content, expected) => {
  const path = join(createTempDirectory({ 'side.txt': content }), 'side.txt');
  expect(readSideFiles(new Map([['name', path]]))).toEqual(new Map([['name', Buffer.from(expected)]]));
});

test('grading and grade run agree on gzip input and a nested side file, both saved on Windows', async () => {
  const options = {
    step: { inputs: [{ files: ['input/a.gz'], sideFiles: { 'data/stop.txt': 'stop.txt' } }] },
    files: {
      'input/a.gz': gzipSync(`\ufeff${WORDS.trim().replaceAll('\n', '\r\n')}`),
      'stop.txt': '\ufefffig\r\nplum',
    },
    solution: {
      ...WORD_COUNT,
      'map.py': WORD_MAPPER.replace(
        'print',
        "if word + '\\n' not in open('data/stop.txt', newline=''): print",
      ),
    },
  };
  const expected = 'part-00000\n  kiwi\t1\n  lime\t1\n  pear\t4\n';
  const files = { ...WORD_COUNT, 'map.py': WORD_MAPPER.replace('print', "if word not in 'fig plum': print") };
  expect(summarize(await (await openLab(options))(files))).toBe('pass');
  const lab = createLab(options);
  const { stdout } = await grade(['run', '--step', '1', '--lab', lab], { cwd: join(lab, 'solution') });
  expect(stdout).toContain(expected);
});

test.each([
  ['input/a.bz2', /inputs\[0\]: expected text or gzip, but .*a\.bz2/],
  ['input/a.gz', /inputs\[0\]: expected a gzip file .*a\.gz: incorrect header/],
])('%s that cannot be read is an error of the lab', async (path, pattern) => {
  const gradeWork = await openLab({ step: { inputs: [{ files: [path] }] }, files: { [path]: WORDS } });
  await expect(gradeWork(WORD_COUNT)).rejects.toThrow(pattern);
});

test.each([
  [0, 'map: 2: ruby0.1: not found\n', 'ruby0.1'],
  [
    127,
    './map: error while loading shared libraries: libre2.so.9: cannot open shared object file\n',
    'libre2.so.9',
  ],
  [1, "./map: /lib/libc.so.6: version `GLIBC_2.99' not found (required by ./map)\n", 'GLIBC_2.99'],
])("exit status %i with %j is the machine's error, with no name on hidden input", (code, stderr, name) => {
  const result = { stdout: Buffer.of(), stderr: Buffer.from(stderr), ending: { kind: 'exit', code } };
  expect(() => assertDependenciesFound(result, { isHidden: false })).toThrow(name);
  expect(() => assertDependenciesFound(result, { isHidden: true })).toThrow(/^Cannot run a program: \D+$/);
});
