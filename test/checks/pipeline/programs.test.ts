import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory } from '../../support/temp-directory.ts';
import {
  openLab,
  prefixPaths,
  SUM_REDUCER,
  summarize,
  WORD_COUNT,
  WORD_COUNT_COMMAND,
  WORD_MAPPER,
} from './labs.ts';

const SHEBANG = '#!/usr/bin/env python3\n';
const toWindowsText = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

function compileMapper() {
  const directory = createTempDirectory({
    'map.c':
      '#include <stdio.h>\nint main(void) { char word[99]; while (scanf("%98s", word) == 1) printf("%s\\t1\\n", word); }',
  });
  execFileSync('cc', ['-o', 'map', 'map.c'], { cwd: directory });
  return readFileSync(join(directory, 'map'));
}

const openShebangLab = () =>
  openLab({
    step: { pipeline: ['mapred streaming -mapper ./map -reducer sum.py'] },
    solution: { map: SHEBANG + WORD_MAPPER, 'sum.py': SHEBANG + SUM_REDUCER },
  });

test.each([
  ['Python saved on Windows', 'pass', () => toWindowsText(`#!/usr/bin/python\n${WORD_MAPPER}`)],
  [
    'Node',
    'pass',
    () =>
      "#!/usr/bin/env node\nfor (const word of require('fs').readFileSync(0, 'utf8').match(/\\S+/g) ?? []) console.log(`${word}\\t1`);",
  ],
  [
    'awk saved on Windows',
    'pass',
    () => toWindowsText('#!/usr/bin/awk -f\n{ for (i = 1; i <= NF; i++) print $i "\\t1" }\n'),
  ],
  [
    'a shell script saved on Windows',
    'pass',
    () => toWindowsText('#!/bin/bash\nfor word in $(cat); do\n  printf "%s\\t1\\n" "$word"\ndone\n'),
  ],
  ['compiled C', 'pass', compileMapper],
  ['a damaged binary', 'program-not-executable', () => compileMapper().subarray(0, 40)],
  ['a misspelled interpreter', 'program-not-executable', () => '#!/usr/bin/env pyhton3\n'],
  [
    'an interpreter that is not installed',
    'Cannot run ruby0.1: command not found.',
    () => '#!/usr/bin/env ruby0.1\n',
  ],
  [
    'a script that starts an interpreter that is not installed',
    'Cannot run ruby0.1: command not found in /usr/local/bin:/usr/bin:/bin.',
    () => '#!/bin/sh\nruby0.1 map.rb\n',
  ],
])('a mapper without execute permission in %s: %s', async (_, expected, createMapper) => {
  const grade = await openShebangLab();
  expect(summarize(await grade({ map: createMapper(), 'sum.py': SHEBANG + SUM_REDUCER }))).toBe(expected);
});

test('a missing script fails, and so does one that Hadoop could not start', async () => {
  const grade = await openShebangLab();
  expect(await grade({ 'sum.py': SHEBANG + SUM_REDUCER })).toMatchObject({
    message: 'There is no map.',
    mistake: 'file-missing',
    score: 0,
  });
  expect(summarize(await grade({ map: SHEBANG + WORD_MAPPER, 'sum.py': SUM_REDUCER }))).toBe(
    'program-not-executable',
  );
});

test('finds scripts in a nested directory, under the names of an LMS, with their modules', async () => {
  const files = { 'map-1.py': 'import lib.words', 'lib/words.py': WORD_MAPPER, 'Sum.py': SUM_REDUCER };
  expect(summarize(await (await openLab())(prefixPaths('work/final', files)))).toBe('pass');
});

test("the student's pipelineFile replaces the stages", async () => {
  const grade = await openLab({ step: { pipelineFile: 'pipeline.txt' } });
  const commands = `# Two stages\n\nmapred streaming -mapper 'python3 one/run.py' \\\n  -numReduceTasks 0\nmapred streaming -mapper cat -reducer 'python3 two/run.py'\n`;
  const files = {
    'pipeline.txt': toWindowsText(commands),
    'one/run.py': WORD_MAPPER,
    'two/run.py': SUM_REDUCER,
  };
  expect(summarize(await grade(prefixPaths('work', files)))).toBe('pass');

  for (const [text, message] of [
    ['', 'contains no command'],
    [`${WORD_COUNT_COMMAND}\n\nrm -r output\n`, 'line 3 of pipeline.txt'],
    [`${WORD_COUNT_COMMAND} -numReduceTasks 1000`, 'the limit is 64'],
    [`${WORD_COUNT_COMMAND}\n`.repeat(31), 'the limit is 30'],
    ['#'.repeat(40_000), 'limit of 32 KB'],
  ]) {
    expect(await grade({ ...WORD_COUNT, 'pipeline.txt': text })).toMatchObject({
      mistake: 'invalid-pipeline-file',
      message: expect.stringContaining(message),
    });
  }
});

test("a student's command or shebang cannot select a program outside the submission and the system", async () => {
  const outside = join(createTempDirectory({ 'model-mapper': SHEBANG + WORD_MAPPER }), 'model-mapper');
  chmodSync(outside, 0o755);
  const grade = await openLab({ step: { pipelineFile: 'pipeline.txt' } });
  const createFiles = (mapper) => ({
    ...WORD_COUNT,
    wrapper: `#!${outside}\n`,
    'pipeline.txt': `mapred streaming -mapper ${mapper} -reducer 'python3 sum.py'`,
  });
  expect(summarize(await grade(createFiles(outside)))).toBe('file-missing');
  expect(summarize(await grade(createFiles('wrapper')))).toBe('program-not-executable');
});
