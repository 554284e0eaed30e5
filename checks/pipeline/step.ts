// The check of a step that has `pipeline` in lab.yaml. runner/engine/plan.ts loads this module by its path.
import pLimit from 'p-limit';
import type { Lab, PipelineStepConfig } from '../../runner/config/lab.ts';
import { parseLabStages } from '../../runner/config/pipeline-stages.ts';
import type { CheckContext, OutputRecorder, PipelineStep } from '../../runner/engine/check.ts';
import { readPipelineWork } from '../../runner/submission/pipeline-work.ts';
import { pipelineMessages } from '../messages/pipeline.ts';
import { measureCredit } from './credit.ts';
import { explainViolation } from './explain.ts';
import { readLabCases } from './lab-cases.ts';
import { LabTools } from './lab-tools.ts';
import { createModelOutputs, readModelWork } from './model-outputs.ts';
import { createMutantFailure } from './mutant-verdict.ts';
import { findViolation } from './search.ts';
import { Solution } from './solution.ts';
import { getStoredOutputName, readStoredOutputs } from './stored-outputs.ts';
import { encodeLatin1Lines } from './test-case.ts';
import { getExpectedLines, isUnambiguous, PipelineTester, type StepUnderTest } from './tester.ts';

const createPipelineCheck: PipelineStep = async (lab, step) => {
  const createSpec = await readStep(lab, step);
  return {
    id: 'pipeline',
    title: pipelineMessages.title(),
    // Without namespaces, programs that run at the same time could pass hidden input through /dev/shm.
    run: (context) =>
      context.once(createPipelineCheck, () => pLimit(1))(() => gradeStep(createSpec(context))),
  };
};

export default createPipelineCheck;

export const recordVisibleOutputs: OutputRecorder = async (step, context) => {
  const spec = (await readStep(context.lab, step))(context);
  const labCases = spec.labCases.filter(({ isHidden }) => !isHidden);
  await verifyLabCases({ ...spec, labCases });
  const outputs = new Map<string, Buffer>();
  for (const [index, testCase] of labCases.entries()) {
    const lines = (await getExpectedLines(spec, testCase)) ?? [];
    outputs.set(getStoredOutputName(context.lab, step, index), encodeLatin1Lines(lines));
  }
  return outputs;
};

/** Reads and validates the stages and inputs of `step`, and its model solution or stored outputs. */
async function readStep(
  lab: Lab,
  step: PipelineStepConfig,
): Promise<(context: CheckContext) => StepUnderTest> {
  const labStages = await parseLabStages(lab, step);
  const labCases = await readLabCases(lab, step);
  const { storedOutputs } = lab.config;
  const source =
    storedOutputs === undefined
      ? await readModelWork(lab, step, labStages)
      : await readStoredOutputs(lab, step, labCases, storedOutputs);
  return (context) => ({
    step,
    labStages,
    labCases,
    expectedOutputs: 'getOutput' in source ? source : createModelOutputs(step, source, context),
    tools: new LabTools(step, context),
    context,
  });
}

/** Verifies the model solution while it tests the submission. An error of the lab takes precedence. */
async function gradeStep(spec: StepUnderTest): Promise<void> {
  for (const result of await Promise.allSettled([verifyLabCases(spec), testSubmission(spec)]))
    if (result.status === 'rejected') throw result.reason;
}

async function verifyLabCases(spec: StepUnderTest): Promise<void> {
  for (const testCase of spec.labCases) await getExpectedLines(spec, testCase);
  for (const testCase of spec.labCases) await isUnambiguous(spec, testCase);
}

async function testSubmission(spec: StepUnderTest): Promise<void> {
  const { step, labStages, context } = spec;
  const work = await readPipelineWork(context.submission, step, labStages);
  if (work.failures[0]) throw work.failures[0];
  const tester = new PipelineTester(spec, new Solution(work, context));
  const violation = await findViolation(tester);
  if (violation && context.isMutant) throw await createMutantFailure(tester, violation);
  if (violation)
    throw await explainViolation(tester, violation, { getCredit: () => measureCredit(tester, violation) });
}
