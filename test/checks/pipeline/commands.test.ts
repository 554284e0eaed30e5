import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { renderResult } from '../../../runner/reporters/render.ts';
import schema from '../../../runner/reporters/result.schema.json' with { type: 'json' };
import { grade, gradeJson } from '../../support/cli.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { createLab, prefixPaths, WORD_COUNT, WORD_MAPPER } from './labs.ts';

const WRONG = { ...WORD_COUNT, 'map.py': WORD_MAPPER.replace('line.split()', 'line.split()[:2]') };

test('grades the current directory, and every format has the schedule and the records', async () => {
  const { exitCode, ...result } = await gradeJson(['--lab', createLab()], {
    cwd: createTempDirectory(WRONG),
  });
  expect(exitCode).toBe(1);
  const validate = new Ajv({ strict: false }).compile(schema);
  expect(validate(result) || validate.errors).toBe(true);
  for (const format of ['text', 'junit', 'gradescope', 'prairielearn', 'github'])
    expect(await renderResult(result, format, { color: false })).toMatch(
      /Schedule +One map task[^]*Stage 1: mapper output/,
    );
});

test('collect packs the files with no cluster, and the zip passes', async () => {
  const lab = createLab();
  const workspace = createTempDirectory({ ...WORD_COUNT, 'map.py': 'import words', 'words.py': WORD_MAPPER });
  const zip = join(createTempDirectory(), 'work.zip');
  const { stdout } = await grade(['collect', '-o', zip, '--lab', lab], { cwd: workspace });
  expect(stdout).toMatch(/map\.py sum\.py words\.py$/);
  expect(await gradeJson([zip, '--lab', lab])).toMatchObject({ status: 'pass', score: 10 });
});

test('a class runs the generator once for all workers, and is graded again after an input changes', async () => {
  const lab = createLab({ step: { generator: "sh -c 'echo fig; echo $0 >> calls.log'" } });
  const students = createTempDirectory({
    ...prefixPaths('ann', WORD_COUNT),
    ...prefixPaths('bob/hw', WRONG),
    ...prefixPaths('cy', WORD_COUNT),
  });
  const output = createTempDirectory();
  const gradeClass = async () => {
    writeFileSync(join(lab, 'calls.log'), '');
    await grade(['class', students, '-o', output, '--lab', lab, '--jobs', '3']);
    return readFileSync(join(lab, 'calls.log'), 'utf8').split('\n').filter(Boolean).sort();
  };
  const seeds = ['42', '43', '44', '45', '46', '47'];
  expect(await gradeClass()).toEqual(seeds);
  expect(readFileSync(join(output, 'gradebook.csv'), 'utf8')).toMatch(
    /ann,,pass,10,[^]*bob,,fail,[^]*cy,,pass,10,/,
  );
  expect(await gradeClass()).toEqual([]);
  appendFileSync(join(lab, 'input/a.txt'), 'fig\n');
  expect(await gradeClass()).toEqual(seeds);
});

test('a selftest case can be a directory with an entire solution', async () => {
  const cases = `
- { name: other-keys, why: Right., submission: right, passes: [1] }
- { name: no-reducer, why: A file is missing., submission: incomplete, fails: { 1: [file-missing] } }
- { name: two-words, why: Drops words., files: { map.py: wrong.py }, fails: { 1: [] } }
`;
  const files = {
    'all.cases.yaml': cases,
    'wrong.py': WRONG['map.py'],
    'incomplete/map.py': WORD_MAPPER,
    ...prefixPaths('right', WORD_COUNT),
  };
  const lab = createLab({ config: { selftest: { cases: 'cases' } }, files: prefixPaths('cases', files) });
  const { all, exitCode } = await grade(['selftest', '--lab', lab, '--only', 'all.cases'], { all: true });
  expect({ all, exitCode }).toEqual({ all: expect.stringContaining('2 of 2'), exitCode: 0 });
});
