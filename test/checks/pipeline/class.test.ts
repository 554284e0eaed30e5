import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade } from '../../support/cli.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { createLab, prefixPaths, SUM_REDUCER, WORD_COUNT, WORD_MAPPER } from './labs.ts';

const SHEBANG = '#!/usr/bin/env python3\n';
const [MAPPER, REDUCER] = [SHEBANG + WORD_MAPPER, SHEBANG + SUM_REDUCER];
const COMMAND = "mapred streaming -mapper ./map -reducer './sum.py'";

async function gradeClass(lab, download) {
  const output = createTempDirectory();
  await grade(['class', createTempDirectory(download), '-o', output, '--lab', lab, '--jobs', '2']);
  return output;
}

test.each([
  [
    'Canvas',
    {
      ann_4021_99310_map: `${SHEBANG}print('an earlier upload')`,
      'ann_4021_99317_map-1': `${SHEBANG}import words`,
      'ann_4021_99318_words-2.py': WORD_MAPPER,
      'ann_4021_99319_sum-1.py': REDUCER,
      bob_LATE_4022_99320_map: MAPPER,
      'bob_LATE_4022_99321_reduce.py': REDUCER,
      'bob_LATE_4022_99322_pipeline-1.txt': COMMAND.replace('sum.py', 'reduce.py'),
    },
  ],
  [
    'Moodle',
    {
      ...prefixPaths('ann_11_assignsubmission_file', { 'map (1)': MAPPER, 'sum (1).py': REDUCER }),
      bob_12_assignsubmission_file_map: MAPPER,
      'bob_12_assignsubmission_file_sum.py': REDUCER,
    },
  ],
])('single files of a %s download pass without execute permission', async (_, download) => {
  const lab = createLab({
    step: { pipeline: [COMMAND], pipelineFile: 'pipeline.txt' },
    solution: { map: MAPPER, 'sum.py': REDUCER },
  });
  const gradebook = readFileSync(join(await gradeClass(lab, download), 'gradebook.csv'), 'utf8');
  expect(gradebook).toMatch(/ann,.*pass,10,[^]*bob,.*pass,10,/);
});

test('two workers share one run of the model solution', async () => {
  const lab = createLab({
    solution: { ...WORD_COUNT, 'map.py': "import os\nraise Exception('run-' + os.urandom(8).hex())" },
  });
  const download = Object.assign(
    {},
    ...['ann', 'bob', 'cy'].map((name) => prefixPaths(name, { ...WORD_COUNT, 'name.txt': name })),
  );
  const feedback = join(await gradeClass(lab, download), 'feedback');
  const runIds = readdirSync(feedback).map(
    (name) => /run-[\da-f]{16}/.exec(readFileSync(join(feedback, name), 'utf8'))?.[0],
  );
  expect(runIds).toEqual(Array(3).fill(expect.stringMatching(/^run-/)));
  expect(new Set(runIds).size).toBe(1);
});
