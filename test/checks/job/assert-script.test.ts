import { expect, test } from 'vitest';
import { jobChecks, outputCounts } from '../../../checks/index.ts';
import combinerStep from '../../../graders/step-4-combiner.ts';
import dailyStep from '../../../graders/step-5-daily.ts';
import counterStep from '../../../graders/step-6-counter.ts';
import { splitCommand } from '../../../runner/hadoop/streaming/split-command.ts';
import { COMBINED, COUNTED, DAILY, loadRecording, STATUS } from '../../support/recording.ts';

const SHIPPED_FILES = ['mapper.py', 'mapper2.py', 'reducer.py', 'mapper_v2.py', 'answers.txt', 'mapper.py#m'];

async function loadWithCommand(job, stage, command) {
  return (await loadRecording()).configure(job, {
    [`stream.${stage}.streamprocessor`]:
      command && new URLSearchParams({ command }).toString().slice('command='.length),
    tmpfiles: SHIPPED_FILES.map((file) => `file:/lab/${file}`).join(','),
  });
}

test.each([
  ['python3  a.py', ['python3', 'a.py']],
  [`sh -c 'a "b" | c'`, ['sh', '-c', 'a "b" | c']],
  [`a"b c"d ''`, ['a', 'b c', 'd']],
  ['a\\ b|c\td', ['a\\', 'b|c\td']],
])('splitCommand splits %j as Hadoop does', (command, words) => {
  expect(splitCommand(command)).toEqual(words);
});

test.each([
  'mapper.py',
  './mapper.py',
  'python3 m',
  'python3 -u -W ignore -X utf8 mapper.py',
  '/opt/conda/bin/python3.11 -uB ./mapper.py argument',
  'python3 -um mapper',
  'python3 -c "import sys, mapper"',
  'python3 -c "import mapper; mapper.main()"',
  '/usr/bin/env LC_ALL=C python3 mapper.py',
  'timeout 60 python3 mapper.py',
  'python3 /root/hdp/streaming/mapper.py',
  `sh -c 'cat | python3 "mapper.py" 2>/dev/null'`,
  'bash -o pipefail -ec "export A=1; LANG=C exec python3 $PWD/mapper.py"',
  'python3 mapper.py | sort',
])('accepts the mapper command %s', async (command) => {
  expect(await (await loadWithCommand(COMBINED, 'map', command)).getFailures(combinerStep)).toEqual({});
});

test.each([
  ['cat answers.txt', 'wrong-mapper'],
  ['cat answers.txt mapper.py', 'wrong-mapper'],
  ['python3 mapper2.py mapper.py', 'wrong-mapper'],
  [`sh -c 'cat answers.txt # python3 mapper.py'`, 'wrong-mapper'],
  [`sh -c 'cat answers.txt; echo python3 mapper.py >&2'`, 'wrong-mapper'],
  ['sh -c cat python3 mapper.py', 'wrong-mapper'],
  ['cat | python3 mapper.py', 'shell-syntax-without-shell'],
  ['python3 mapper_v2.py', 'wrong-script-name'],
  ['./mapper_v2.py', 'wrong-script-name'],
])('the mapper %s fails as %s', async (command, mistake) => {
  const run = await loadWithCommand(COMBINED, 'map', command);
  expect(await run.getFailures(combinerStep)).toEqual({ 'job-succeeded': mistake });
});

test.each([
  ['combine', 'cat', COMBINED, combinerStep, { 'combiner-ran': 'wrong-combiner' }],
  ['combine', 'python3 mapper_v2.py', COMBINED, combinerStep, { 'combiner-ran': 'wrong-script-name' }],
  ['reduce', 'cat answers.txt', COMBINED, combinerStep, { 'job-succeeded': 'wrong-reducer' }],
  ['reduce', undefined, COMBINED, combinerStep, { 'job-succeeded': 'wrong-reducer' }],
  ['map', 'python3 mapper.py', DAILY, dailyStep, { 'job-succeeded': 'wrong-mapper' }],
  ['reduce', 'cat', DAILY, dailyStep, { 'job-succeeded': 'wrong-reducer' }],
  ['combine', 'cat', DAILY, dailyStep, {}],
  ['map', 'cat answers.txt', COUNTED, counterStep, { 'job-succeeded': 'wrong-mapper' }],
  ['reduce', 'cat', COUNTED, counterStep, {}],
])(
  'only a role that the step names is checked: %s with %s in job %d',
  async (stage, command, job, step, failures) => {
    expect(await (await loadWithCommand(job, stage, command)).getFailures(step)).toEqual(failures);
  },
);

test('a lab that names no script accepts any mapper', async () => {
  const run = await loadWithCommand(STATUS, 'map', 'cut -f9');
  expect(
    await run.getFailures((lab) => jobChecks(lab.job('status'), [outputCounts({ tally: 'status' })])),
  ).toEqual({});
});
