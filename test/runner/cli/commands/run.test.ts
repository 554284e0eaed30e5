import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { resolvePackagePath } from '../../../../runner/utils/package-paths.ts';
import { grade, gradeJson } from '../../../support/cli.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';

const SOLUTION = resolvePackagePath('reference/solution');

/** Starts `grade run` on `in` in a new directory with `files`, and with its own TMPDIR. */
function startJob(files, args) {
  const [cwd, temporaryDirectory] = [
    createTempDirectory({ 'in/a.txt': 'b\na\n', ...files }),
    createTempDirectory(),
  ];
  const env = { TMPDIR: temporaryDirectory, SECRET: 'inherited' };
  const running = grade(['run', ...args, '-input', 'in', '-output', 'out'], { cwd, env });
  return { running, cwd, temporaryDirectory, output: join(cwd, 'out') };
}

const readFiles = (directory) =>
  Object.fromEntries(
    readdirSync(directory).map((name) => [name, readFileSync(join(directory, name), 'utf8')]),
  );

test('writes part files and _SUCCESS, and prints the counters', async () => {
  const script = `#!/bin/sh
    while read -r line; do echo "$line $(cat side) $A$SECRET \${map_input_file##*/}"; done </dev/stdin
    echo reporter:counter:Lab,Tasks,1 >/dev/stderr`;
  const { running, output, temporaryDirectory } = startJob({ 'map.sh': script, 'words.txt': 'x' }, [
    ...['-files', 'map.sh,words.txt#side', '-mapper', 'map.sh', '-reducer', 'cat', '-cmdenv', 'A=1'],
    ...['--format', 'json', '-numReduceTasks', '2'],
  ]);
  const { exitCode, stdout, stderr } = await running;
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
  expect(JSON.parse(stdout).counters).toMatchObject({
    MAP_OUTPUT_RECORDS: 2,
    REDUCE_OUTPUT_RECORDS: 2,
    'Lab/Tasks': 2,
  });
  const files = readFiles(output);
  expect(Object.keys(files)).toEqual(['_SUCCESS', 'part-00000', 'part-00001']);
  expect(Object.values(files).sort()).toEqual(['', 'a x 1 a.txt\t\n', 'b x 1 a.txt\t\n']);
  expect(readdirSync(temporaryDirectory)).toEqual([]);
});

test('refuses an existing output directory, and leaves it unchanged', async () => {
  const { running, output } = startJob({ 'out/kept': 'text' }, ['-mapper', 'cat']);
  expect(await running).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('out already exists') });
  expect(readFiles(output)).toEqual({ kept: 'text' });
});

test.each([
  [
    'a crash',
    ['-mapper', 'cat', '-reducer', `sh -c 'printf "\\033oops" >&2; exit 3'`],
    /code 3\.\n {2}<ESC>oops/,
  ],
  [
    'a reducer that fails without input',
    ['-mapper', 'true', '-reducer', 'false'],
    /reduce task 0 exited with code 1/,
  ],
  ['a script that is not shipped', ['-mapper', 'sh map.sh'], /map\.sh is not one of them/],
  ['unread input', ['-mapper', 'true', '-input', 'large.txt'], /Broken pipe/],
  ['a task timeout', ['-Dmapreduce.task.timeout=1', '-mapper', 'sleep 600'], /nothing for 1 ms/],
])('%s fails the job, and leaves no file', async (_, args, message) => {
  const files = { 'map.sh': 'cat', 'large.txt': 'line\n'.repeat(1_000_000) };
  const { running, output, temporaryDirectory } = startJob(files, args);
  expect(await running).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(message) });
  expect([existsSync(output), readdirSync(temporaryDirectory)]).toEqual([false, []]);
});

test('SIGINT kills the processes that a task started, and leaves no file', async () => {
  const pidFile = join(createTempDirectory(), 'pid');
  const mapper = `sh -c 'sleep 600 & echo $! >${pidFile}; wait'`;
  const { running, output, temporaryDirectory } = startJob({}, [
    '-Dmapred.map.tasks=1',
    '-mapper',
    mapper,
    '-reducer',
    'cat',
  ]);
  await vi.waitFor(() => expect(readFileSync(pidFile, 'utf8')).toMatch(/\n/), { timeout: 30_000 });
  running.kill('SIGINT');
  expect(await running).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('interrupted') });
  expect([existsSync(output), readdirSync(temporaryDirectory)]).toEqual([false, []]);
  // A process that has exited has no command line, even before it is reaped.
  const commandLine = `/proc/${readFileSync(pidFile, 'utf8').trim()}/cmdline`;
  await vi.waitFor(() => expect(existsSync(commandLine) ? readFileSync(commandLine, 'utf8') : '').toBe(''));
});

test.each([
  [4, 'status_comb'],
  [5, 'daily'],
])('--step %i gives the part files that Hadoop wrote', async (step, name) => {
  const logs = createTempDirectory();
  await grade(['logs', '-o', logs]);
  const { parts } = await gradeJson(['run', '--step', String(step), '--logs', logs], { cwd: SOLUTION });
  expect({ ...parts, _SUCCESS: '' }).toEqual(
    readFiles(resolvePackagePath(`fixtures/reference-run/hdfs/user/root/streaming/${name}`)),
  );
});

test('--step runs the stages of a pipeline step on each visible input', async () => {
  const lab = createTempDirectory({
    'lab.yaml': `
      title: Sample
      solution: solution
      steps:
        - title: Scaled values
          points: 1
          pipeline:
            - { command: "mapred streaming -mapper cat -reducer 'wc -l'", saveAs: count.txt }
            - { command: "mapred streaming -mapper 'sh scale.sh' -cmdenv EXTRA=0", repeat: 2 }
          sideFiles: { label.txt: label.txt }
          inputs:
            - files: [a.txt]
            - { files: [hidden.txt], hidden: true }
            - { files: [b.txt], env: { EXTRA: 1 } }`,
    ...{ 'a.txt': '1\n2\n', 'b.txt': '5\n', 'hidden.txt': '9\n', 'label.txt': 'x' },
    'solution/scale.sh': 'exit 1',
  });
  const cwd = createTempDirectory({
    'scale.sh': 'while read -r n _; do echo "$((n * $(cat count.txt) + EXTRA)) $(cat label.txt)"; done',
  });
  const { runs } = await gradeJson(['run', '--step', '1', '--lab', lab, '-output', 'out'], { cwd });
  expect(runs.map(({ output }) => [output, readFiles(join(cwd, output))['part-00000']])).toEqual([
    ['out/input-1', '4 x\t\n8 x\t\n'],
    ['out/input-3', '7 x\t\n'],
  ]);
});

test.each([
  [['--step', '8'], 'These steps have one: 3, 4, 5, 6, 7.'],
  [['--step', '3', '-numReduceTasks', '2'], 'but got -numReduceTasks'],
  [['-mapper', 'cat', '-input', 'hdfs://localhost/in', '-output', 'out'], 'is not a local path'],
])('rejects %j', async (args, message) => {
  expect(await grade(['run', ...args])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});
