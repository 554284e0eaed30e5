import { isPipelineStep, type Lab } from '../config/lab.ts';
import type { CheckContext, OutputRecorder } from '../engine/check.ts';
import { gradeSubmission } from '../engine/grade-submission.ts';
import { createGradingSession } from '../engine/session.ts';
import { createMemoryTree } from '../files/tree-builder.ts';
import { createSubmission } from '../submission/create-submission.ts';
import { getModuleLoader } from '../utils/bundle/bundled-modules.ts';
import { createRetryingMemo } from '../utils/memoize.ts';
import { PIPELINE_MODULE } from '../utils/package-paths.ts';
import type { KitFiles } from './kit-files.ts';

/** Returns the model solution's output for each visible input, by file name. Throws if it fails or depends on the schedule. */
export async function recordOutputs(lab: Lab, isolate: boolean): Promise<KitFiles> {
  const outputs: KitFiles = new Map();
  const pipelineSteps = lab.config.steps.filter(isPipelineStep);
  if (pipelineSteps.length === 0) return outputs;
  const { recordVisibleOutputs } = (await getModuleLoader(PIPELINE_MODULE)?.()) as {
    recordVisibleOutputs: OutputRecorder;
  };
  // The model solution needs the context of a check, so the recording is the only check of an empty submission.
  async function run(context: CheckContext): Promise<void> {
    for (const step of pipelineSteps)
      for (const [name, content] of await recordVisibleOutputs(step, context)) outputs.set(name, content);
  }
  const { title } = lab.config;
  const { seed, getDataset, openSandbox } = createGradingSession({ lab, trustLevel: 'own', isolate });
  const steps = [{ step: 1, title, checks: [{ id: 'record', title, points: 0, run }] }];
  const result = await gradeSubmission({
    plan: { lab, steps, notChecked: [], stepsNotAsked: [] },
    submission: createSubmission(lab, createMemoryTree(new Map()), title),
    dataset: getDataset(),
    computeShared: createRetryingMemo(),
    openSandbox,
    seed,
  });
  if (result.status !== 'pass') throw new Error(result.steps[0]?.checks[0]?.message);
  return outputs;
}
