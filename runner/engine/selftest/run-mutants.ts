import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { createMemoryTree } from '../../files/tree-builder.ts';
import { pipelineWorkMistakes } from '../../messages/pipeline-work.ts';
import { createSubmission } from '../../submission/create-submission.ts';
import type { SharedMemo } from '../check.ts';
import { gradeSubmission } from '../grade-submission.ts';
import type { GradingSession } from '../session.ts';
import { listMutants, type Mutant } from './list-mutants.ts';
import { applyMutation } from './mutate-source.ts';

/** `invalid`: it cannot start. `untested`: the time limit was reached first. */
export type MutantStatus = 'caught' | 'survived' | 'invalid' | 'untested';

export interface MutationReport {
  /** The number of mutants before sampling. */
  totalCount: number;
  results: (Mutant & { status: MutantStatus })[];
}

/** No mutant starts after this time, multiplied by the requested count. docs/pipeline-labs.md states it. */
const SECONDS_PER_MUTANT = 5;

/** Grades up to `maxCount` evenly spaced mutants of the model solution. Throws on an error of the lab or the machine. */
export async function runMutants(
  session: GradingSession,
  computeShared: SharedMemo,
  maxCount: number,
): Promise<MutationReport> {
  const { lab, seed, openSandbox } = session;
  const { files, mutants } = await listMutants(lab);
  const deadline = performance.now() + maxCount * SECONDS_PER_MUTANT * 1000;

  async function gradeMutant(mutant: Mutant): Promise<MutantStatus> {
    if (performance.now() > deadline) return 'untested';
    const source = applyMutation(files.get(mutant.path)?.toString('latin1') ?? '', mutant);
    const tree = createMemoryTree(new Map([...files, [mutant.path, Buffer.from(source, 'latin1')]]));
    const submission = createSubmission(lab, tree, 'mutant');
    for (const step of mutant.steps) {
      const plan = await session.getPlan({ steps: [step] });
      const dataset = session.getDataset();
      const request = { plan, submission, dataset, openSandbox, computeShared, seed, isMutant: true };
      const check = (await gradeSubmission(request)).steps[0]?.checks[0];
      if (check?.status === 'error') throw new Error(check.message);
      if (check?.status === 'fail')
        return check.mistake === pipelineWorkMistakes['program-not-executable'].id ? 'invalid' : 'caught';
    }
    return 'survived';
  }

  const count = Math.min(maxCount, mutants.length);
  const sample = Array.from(
    { length: count },
    (_, index) => mutants[Math.floor((index * mutants.length) / count)] ?? [],
  ).flat();
  const limitConcurrency = pLimit({ concurrency: availableParallelism() });
  const results = await limitConcurrency
    .map(sample, async (mutant) => ({ ...mutant, status: await gradeMutant(mutant) }))
    .finally(limitConcurrency.clearQueue);
  return { totalCount: mutants.length, results };
}
