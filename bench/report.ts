import { availableParallelism, cpus } from 'node:os';
import { execa } from 'execa';
import { format } from 'prettier';
import type { Settings } from './context.ts';
import type { Measurement, RowResults } from './measure-row.ts';
import type { Goal, Row } from './row.ts';
import { ENVIRONMENT, type Timing } from './timed-run.ts';

/** Formats `results` as Markdown, for a terminal or the docs. */
export async function renderReport(
  rows: Row[],
  results: RowResults,
  [node, program]: [Timing, Timing],
  { shrink }: Settings,
): Promise<string> {
  const comparisonTable = [['Row', 'Work', 'Runs', '`grade`', 'Peer', 'Peer takes', 'Result', 'Goal']];
  const scalingTable = [['Row', 'Work', 'Runs', '1x input', '10x input', 'Growth']];
  const failures: string[] = [];
  for (const { name, peer } of rows) {
    const result = results[name] ?? { error: 'It was not run.' };
    if ('error' in result) failures.push(`${name} has no figures:\n\n~~~text\n${result.error}\n~~~`);
    else {
      const [first, second] = result.timings;
      const leadingColumns = [name, result.workload, String(result.repeats), formatTiming(first)];
      if (peer)
        comparisonTable.push([
          ...leadingColumns,
          peer.name,
          formatTiming(second),
          ...compareWithGoal(peer.goal, result),
        ]);
      else
        scalingTable.push([
          ...leadingColumns,
          formatTiming(second),
          `${(second.seconds / first.seconds).toFixed(1)}x`,
        ]);
    }
  }

  const python = (await execa('python3', ['--version'], { env: ENVIRONMENT })).stdout;
  const paragraphs = [
    `${cpus()[0]?.model ?? 'Unknown processor'}, ${availableParallelism()} cores, Node ${process.version}, ${python}.`,
    "Each figure is a whole command's median wall time, and the peak memory of its largest process.",
    shrink > 1 ? `Quick run: the large inputs are divided by ${shrink}.` : '',
    formatTable(comparisonTable),
    formatTable(scalingTable),
    `Floor: ${formatDuration(node.seconds + program.seconds)}, which is starting Node (${formatDuration(node.seconds)}) ` +
      `and the student's program once (${formatDuration(program.seconds)}).`,
    ...failures,
  ];
  return format(paragraphs.join('\n\n'), { parser: 'markdown' });
}

function compareWithGoal(
  goal: Goal,
  { timings: [gradeTiming, peer] }: Measurement,
): [result: string, goal: string] {
  const formatVerdict = (met: boolean): string => (met ? 'met' : 'MISSED');
  if ('extraMs' in goal) {
    const extra = 1000 * (gradeTiming.seconds - peer.seconds);
    return [
      `${extra.toFixed(0)} ms more`,
      `${goal.extraMs} ms more: ${formatVerdict(extra <= goal.extraMs)}`,
    ];
  }
  const times = peer.seconds / gradeTiming.seconds;
  const met = times >= goal.times && gradeTiming.peakMb < (goal.underMb ?? Infinity);
  const memory = goal.underMb ? ` in under ${goal.underMb} MB` : '';
  return [`${times.toFixed(1)}x`, `${goal.times}x${memory}: ${formatVerdict(met)}`];
}

export function formatTable([header = [], ...body]: string[][]): string {
  if (body.length === 0) return '';
  return [header, header.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function formatTiming({ seconds, peakMb }: Timing): string {
  return `${formatDuration(seconds)}, ${peakMb.toFixed(0)} MB`;
}

export function formatDuration(seconds: number): string {
  return seconds < 1 ? `${(1000 * seconds).toFixed(0)} ms` : `${seconds.toFixed(2)} s`;
}
