import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { Result } from '../../runner/engine/result.ts';
import { DEFAULT_LAB } from '../../runner/utils/package-paths.ts';
import type { BenchmarkContext } from '../context.ts';
import { buildGradeArgv, createGradeCommand, runUntimed } from '../grade.ts';
import { listFiles, getLogDirectory, RECORDED_RUN, writeDirectory } from '../inputs.ts';
import { resolvePeerFile } from '../peer-tools.ts';
import { prepareScalingComparison, type Row } from '../row.ts';

/** Lines on the first day, for three logs of just over 10^9 bytes in all. */
const GIGABYTE_LINES = 2_500_000;

const sortLines = (text = ''): string[] => text.trim().split('\n').sort();

/** A step that prints the status counts, which step 3 does not report for a job on other logs. */
const PRINT_COUNTS_STEP = `export default () => [{ id: 'counts', title: 'Counts', async run({ dataset, advise }) {
  const { lines, counts } = await dataset.recount('status');
  advise(JSON.stringify({ lineCount: lines, countLines: [...counts].map((entry) => entry.join('\\t')) }));
} }];`;

interface PrintedCounts {
  lineCount: number;
  countLines: string[];
}

/** Returns the grader's expected status counts for the logs in `directory`, without timing it. */
async function readExpectedCounts(context: BenchmarkContext, directory: string): Promise<PrintedCounts> {
  const steps = 'steps: [{ title: Counts, grader: step.js, points: { counts: 1 } }]';
  const config = readFileSync(DEFAULT_LAB, 'utf8').replace(/^steps:.*/ms, steps);
  const lab = writeDirectory(
    context,
    new Map([
      ['lab.yaml', Buffer.from(config)],
      ['step.js', Buffer.from(PRINT_COUNTS_STEP)],
    ]),
  );
  const stdout = await runUntimed(
    buildGradeArgv(RECORDED_RUN, '--lab', lab, '--logs', directory, '--format', 'json'),
  );
  return JSON.parse((JSON.parse(stdout) as Result).steps[0]?.checks[0]?.advice[0] ?? '') as PrintedCounts;
}

export const recountRow: Row = {
  name: 'recount',
  repeats: 7,
  peer: { name: 'mawk', goal: { times: 6, underMb: 300 } },
  async prepare(context) {
    const directory = await getLogDirectory(context, Math.round(GIGABYTE_LINES / context.shrink));
    const mawk = ['mawk', '-f', resolvePeerFile('status-counts.awk'), ...listFiles(directory)];
    const counts = sortLines(await runUntimed(mawk));
    const { lineCount, countLines } = await readExpectedCounts(context, directory);
    assert.deepEqual(countLines.sort(), counts);
    // The recorded job read other logs, so the step fails and reports the line count of the same computation.
    const gradeCommand = createGradeCommand(
      [RECORDED_RUN, '--step', '3', '--logs', directory],
      { fail: [3] },
      ({ steps }) => assert.match(steps[0]?.checks[0]?.message ?? '', new RegExp(`\\b${lineCount}\\b`)),
    );
    return {
      workload: `Step 3 on ${Math.round(1000 / context.shrink).toLocaleString('en')} MB of logs`,
      commands: [
        gradeCommand,
        { argv: mawk, verify: (stdout) => assert.deepEqual(sortLines(stdout), counts) },
      ],
    };
  },
};

export const logsRow: Row = {
  name: 'logs',
  repeats: 3,
  prepare: ({ shrink }) =>
    prepareScalingComparison(
      { workload: '`grade logs`', size: 100_000 / shrink, unit: 'lines a day' },
      (lines) => ({
        argv: buildGradeArgv('logs', '-o', '.', '--lines', String(lines)),
        verify: async (_, directory) =>
          assert.equal(parseInt(await runUntimed(['wc', '-l', ...listFiles(directory)])), lines),
      }),
    ),
};
