import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { type CounterValues, TASK_COUNTER_GROUP } from '../hadoop/streaming/counters.ts';
import { splitLines } from '../hadoop/streaming/records.ts';
import { runMessages } from '../messages/local-run.ts';
import { formatText, type Text } from '../messages/message.ts';
import { escapeLayoutCharacters } from '../utils/text/escape.ts';
import type { JobResult } from './run-job.ts';

/** In the order of a job's phases. */
const TASK_COUNTERS = [
  ...['MAP_INPUT_RECORDS', 'MAP_OUTPUT_RECORDS', 'MAP_OUTPUT_BYTES', 'COMBINE_INPUT_RECORDS'],
  ...['COMBINE_OUTPUT_RECORDS', 'REDUCE_INPUT_GROUPS', 'REDUCE_INPUT_RECORDS', 'REDUCE_OUTPUT_RECORDS'],
];

/** A result for display. It has either the output directory, or the content of each part file. */
export interface RunReport {
  title?: string;
  output?: string;
  parts?: Record<string, string>;
  counters: Record<string, number>;
}

/** `isTemporary` means that the output directory will be removed. */
export function createRunReport(
  { outputDirectory, partFiles, counters }: JobResult,
  isTemporary = false,
): RunReport {
  const readParts = (): [string, string][] =>
    partFiles.map((path) => [basename(path), readFileSync(path, 'utf8')]);
  return {
    ...(isTemporary ? { parts: Object.fromEntries(readParts()) } : { output: outputDirectory }),
    counters: flattenCounters(counters),
  };
}

/** Returns the record counters by name, then the user counters as `GROUP/NAME`. */
function flattenCounters(counters: CounterValues): Record<string, number> {
  const taskCounters = counters.get(TASK_COUNTER_GROUP);
  // A map-only job has only the first two.
  const names = taskCounters?.has('REDUCE_INPUT_RECORDS') ? TASK_COUNTERS : TASK_COUNTERS.slice(0, 2);
  const userCounters = [...counters]
    .filter(([group]) => group !== TASK_COUNTER_GROUP)
    .flatMap(([group, values]) => [...values].map(([name, value]) => [`${group}/${name}`, value] as const))
    .sort(([left], [right]) => (left < right ? -1 : 1));
  return Object.fromEntries([
    ...names.map((name) => [name, taskCounters?.get(name) ?? 0] as const),
    ...userCounters,
  ]);
}

export function formatRunReport({ title, output, parts = {}, counters }: RunReport): string {
  return [
    title === undefined ? '' : formatSection(title),
    ...Object.entries(parts).map(([name, content]) => formatSection(name, splitLines(content))),
    formatSection(
      runMessages.counters(),
      Object.entries(counters).map(([name, value]) => `${name}=${value}`),
    ),
    output === undefined ? '' : formatSection(runMessages.outputDirectory({ path: output })),
  ].join('');
}

/** Returns `heading` and the indented `lines`, with control characters escaped. */
export function formatSection(heading: Text, lines: readonly string[] = []): string {
  return [formatText(heading), ...lines].map(escapeLine).join('\n  ') + '\n';
}

/** Escapes the control characters of `line`, apart from tabs. */
function escapeLine(line: string): string {
  return line.split('\t').map(escapeLayoutCharacters).join('\t');
}
