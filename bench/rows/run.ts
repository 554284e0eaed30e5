import assert from 'node:assert/strict';
import { chmodSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { BenchmarkContext } from '../context.ts';
import { buildGradeArgv, runUntimed } from '../grade.ts';
import { getLogDirectory, listFiles, RECORDED_LINE_COUNT, SOLUTION, writeDirectory } from '../inputs.ts';
import { installPythonTool, resolvePeerFile } from '../peer-tools.ts';
import { type Goal, prepareScalingComparison, type Row } from '../row.ts';
import type { Command } from '../timed-run.ts';

/** Lines on each day, for three logs of about 1 MB in all. */
const LINES_PER_MB = 2500;

const sortLines = (text: string): string[] => text.trim().split('\n').sort();

/** Returns commands that count the statuses in logs of `lines` lines a day, all with the same scripts. */
async function createCommands(
  context: BenchmarkContext,
  lines: number,
): Promise<{ grade: Command; pipe: Command; createMadoop: () => Promise<Command> }> {
  const logs = await getLogDirectory(context, lines);
  const expected = sortLines(
    await runUntimed(['mawk', '-f', resolvePeerFile('status-counts.awk'), ...listFiles(logs)]),
  );
  // madoop runs only executable files.
  const scripts = writeDirectory(
    context,
    ['mapper.py', 'reducer.py'].map((name) => [
      name,
      `#!/usr/bin/env python3\n${readFileSync(join(SOLUTION, name), 'utf8')}`,
    ]),
  );
  const [mapper, reducer] = [join(scripts, 'mapper.py'), join(scripts, 'reducer.py')];
  for (const path of [mapper, reducer]) chmodSync(path, 0o755);

  const args = ['-input', logs, '-output', 'out', '-mapper', mapper, '-reducer', reducer];
  const verify: Command['verify'] = (_, directory) => {
    const parts = listFiles(join(directory, 'out')).filter((path) => basename(path).startsWith('part-'));
    assert.deepEqual(sortLines(parts.map((path) => readFileSync(path, 'utf8')).join('')), expected);
  };
  return {
    grade: { argv: buildGradeArgv('run', ...args), verify },
    createMadoop: async () => ({ argv: [await installPythonTool('madoop'), ...args], verify }),
    pipe: {
      argv: ['sh', '-c', 'cat "$0"/* | "$1" 2>/dev/null | LC_ALL=C sort | "$2"', logs, mapper, reducer],
      verify: (stdout) => assert.deepEqual(sortLines(stdout), expected),
    },
  };
}

/** Without `megabytes`, the input is the lab's logs. */
function createPeerRow(name: string, peer: 'madoop' | 'shell pipe', goal: Goal, megabytes?: number): Row {
  return {
    name,
    repeats: megabytes ? 5 : 21,
    peer: { name: peer, goal },
    async prepare(context) {
      const size = megabytes && Math.ceil(megabytes / context.shrink);
      const { grade, pipe, createMadoop } = await createCommands(
        context,
        size ? size * LINES_PER_MB : RECORDED_LINE_COUNT,
      );
      return {
        workload: `\`grade run\` on ${size ? `${size} MB of logs` : "the lab's logs"}`,
        commands: [grade, peer === 'madoop' ? await createMadoop() : pipe],
      };
    },
  };
}

export const runRows: Row[] = [
  createPeerRow('run', 'madoop', { times: 2 }),
  createPeerRow('run-large', 'madoop', { times: 2, underMb: 300 }, 100),
  createPeerRow('run-pipe', 'shell pipe', { extraMs: 100 }),
  createPeerRow('run-pipe-large', 'shell pipe', { times: 1 }, 100),
  {
    name: 'run-growth',
    repeats: 3,
    prepare: (context) =>
      prepareScalingComparison(
        { workload: '`grade run`', size: 100 / context.shrink, unit: 'MB of logs' },
        async (megabytes) => (await createCommands(context, megabytes * LINES_PER_MB)).grade,
      ),
  },
];
