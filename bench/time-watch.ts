// time-watch.ts DIRECTORY STEP FILE: prints the median seconds from a save of FILE to the result of `grade --watch`.
import assert from 'node:assert/strict';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { buildGradeArgv } from './grade.ts';
import { computeMedian } from './timed-run.ts';

const SAVE_COUNT = 5;
/** The time between a result and the next save, in which the grader prestarts its sandbox server. */
const PAUSE_MS = 300;

const [directory = '', step = '', file = ''] = process.argv.slice(2);
const [node = '', ...args] = buildGradeArgv(directory, '--step', step, '--watch');
const subprocess = execa(node, args, { all: true });
const lines = subprocess.iterable({ from: 'all' })[Symbol.asyncIterator]();

/** Waits for a result in which the step was graded and passed. */
async function waitForResult(): Promise<void> {
  let output = '';
  while (!output.includes('Ctrl-C')) {
    const line = await lines.next();
    assert.ok(!line.done, `grade --watch exited: ${output}`);
    output += `${String(line.value)}\n`;
  }
  assert.ok(output.includes('Every check passed.') && output.includes(`Graded step ${step}.`), output);
}

const source = readFileSync(join(directory, file), 'utf8');
const samples: number[] = [];
try {
  await waitForResult();
  for (let index = 0; index < SAVE_COUNT; index++) {
    await sleep(PAUSE_MS);
    const start = performance.now();
    writeFileSync(join(directory, '.saving'), `${source}# save ${index}\n`);
    renameSync(join(directory, '.saving'), join(directory, file));
    await waitForResult();
    samples.push((performance.now() - start) / 1000);
  }
} finally {
  subprocess.kill('SIGINT');
  await lines.return?.();
}
writeFileSync(join(directory, file), source);
process.stdout.write(`${computeMedian(samples)}\n`);
