// Names the mistake behind a violation. Each hypothesis is a change to the run that must make it pass.
import type { StreamingJob } from '../../runner/hadoop/streaming/job.ts';
import type { Mistake } from '../../runner/messages/mistake.ts';
import { pipelineMistakes } from '../messages/mistakes/pipeline.ts';
import { reducerMistakes } from '../messages/mistakes/reducer.ts';
import { BASELINE, type Schedule } from './schedule.ts';
import { findFirst } from './search.ts';
import type { RunOptions } from './solution.ts';
import type { TestCase } from './test-case.ts';
import type { PipelineTester, PipelineViolation } from './tester.ts';

export interface PipelineDiagnosis {
  mistake: Mistake;
  /** Whether the change also makes the run on another case pass. */
  isConfirmedOn: (testCase: TestCase) => Promise<boolean>;
}

interface Hypothesis {
  mistake: Mistake;
  schedule?: Partial<Schedule>;
  options?: RunOptions;
}

/** `violation` must have the simplest schedule that fails. */
export function diagnoseViolation(
  tester: PipelineTester,
  violation: PipelineViolation,
): Promise<PipelineDiagnosis | undefined> {
  return findFirst(listHypotheses(tester, violation), async ({ mistake, schedule, options }) => {
    const isConfirmedOn = async (testCase: TestCase): Promise<boolean> =>
      !(await tester.test(testCase, { ...violation.schedule, ...schedule }, { ...options, isProbe: true }));
    return (await isConfirmedOn(violation.testCase)) ? { mistake, isConfirmedOn } : undefined;
  });
}

function listHypotheses(
  { student: { stages } }: PipelineTester,
  { schedule }: PipelineViolation,
): Hypothesis[] {
  const jobs = stages.map(({ job }) => job);
  const hypotheses: Hypothesis[] = [];
  const addHypothesis = (id: keyof typeof pipelineMistakes, change: Omit<Hypothesis, 'mistake'>): void =>
    void hypotheses.push({ mistake: pipelineMistakes[id], ...change });

  if (schedule.combinerPasses > 0)
    addHypothesis('combiner-changes-result', { schedule: { combinerPasses: 0 } });
  if (schedule.valueOrder !== BASELINE.valueOrder)
    addHypothesis('relies-on-value-order', { schedule: { valueOrder: BASELINE.valueOrder } });
  // Several reducers also give the next job several splits.
  if (schedule.reducerCount > 1 && (stages.length > 1 || stages.some(({ repeat }) => repeat > 1)))
    addHypothesis('keeps-state-between-splits', { options: { mergePartFiles: true } });
  if (schedule.reducerCount > 1) addHypothesis('needs-one-reducer', { schedule: { reducerCount: 1 } });
  if (schedule.splitting !== 'files')
    addHypothesis('keeps-state-between-splits', { schedule: { splitting: 'files' } });
  // A lost last key comes first: it may show only with a combiner or with several reducers.
  const lastKeyHypotheses = listLastKeyHypotheses(jobs);
  if (hypotheses.length > 0) return [...lastKeyHypotheses, ...hypotheses];

  if (jobs.some(({ combiner }) => combiner))
    addHypothesis('combiner-required', { schedule: { combinerPasses: 1 } });
  for (const valueOrder of ['arrival', 'descending'] as const)
    addHypothesis('relies-on-value-order', { schedule: { valueOrder } });
  if (jobs.some(({ reducerCount = 1 }) => reducerCount > 1))
    addHypothesis('needs-one-reducer', { options: { forceOneReducer: true } });
  return [...lastKeyHypotheses, ...hypotheses];
}

/** Returns one hypothesis for each program that reduces or combines. */
function listLastKeyHypotheses(jobs: readonly StreamingJob[]): Hypothesis[] {
  const commands = jobs
    .flatMap(({ reducer, combiner }) => [reducer, combiner])
    .flatMap((argv) => argv?.join('\0') ?? []);
  return [...new Set(commands)].map((command) => ({
    mistake: reducerMistakes['last-key-lost'],
    options: {
      transformInput: ({ argv, input }, { role }) =>
        role !== 'mapper' && argv.join('\0') === command ? appendSentinelKey(input) : input,
    },
  }));
}

/** Appends a copy of the last record with another key. A program that loses its last key then loses only that one. */
function appendSentinelKey(input: Buffer): Buffer {
  if (input.length === 0) return input;
  const lastLine = input.subarray(input.lastIndexOf(0x0a, -2) + 1);
  return Buffer.concat([input, Buffer.from('9'), lastLine]);
}
