import { importLabModule } from '../config/import-module.ts';
import { createConfigError } from '../config/lab-errors.ts';
import { isPipelineStep, type Lab, type PipelineStepConfig, type StepConfig } from '../config/lab.ts';
import { formatText } from '../messages/message.ts';
import { usageMessages } from '../messages/usage.ts';
import { UsageError } from '../utils/errors.ts';
import { PIPELINE_MODULE } from '../utils/package-paths.ts';
import type { Check, CheckContext, PipelineStep, Step } from './check.ts';
import type { NotChecked } from './result.ts';
import { validateChecks, type ValidCheck } from './validate-checks.ts';

export interface PlannedCheck<Context = CheckContext> extends ValidCheck<Context> {
  title: string;
  points: number;
}

export interface PlannedStep<Context = CheckContext> {
  step: number;
  title: string;
  checks: PlannedCheck<Context>[];
}

/** The checks to run. One plan serves any number of submissions. */
export interface Plan {
  lab: Lab;
  steps: PlannedStep[];
  notChecked: NotChecked[];
  stepsNotAsked: number[];
}

export interface Selection {
  /** Step numbers, from 1. Defaults to every step. */
  steps?: readonly number[];
  codeOnly?: boolean;
}

/** Loads the grader modules of the selected steps, and validates their checks against the points in lab.yaml. */
export async function planSteps(lab: Lab, { steps: selectedSteps, codeOnly }: Selection = {}): Promise<Plan> {
  const allSteps = lab.config.steps.map((config, index) => ({ step: index + 1, config }));
  const unknownStep = selectedSteps?.find((step) => step < 1 || step > allSteps.length);
  if (unknownStep !== undefined)
    throw new UsageError(usageMessages.unknownStep({ step: unknownStep, count: allSteps.length }));

  const isSelected = ({ step }: { step: number }): boolean => selectedSteps?.includes(step) ?? true;
  const isExcluded = (check: Check): boolean => Boolean(codeOnly && check.cluster);
  const loaded = await Promise.all(
    allSteps.filter(isSelected).map(({ step, config }) => loadStep(lab, step, config)),
  );
  const steps = loaded
    .map((step) => ({ ...step, checks: step.checks.filter((check) => !isExcluded(check)) }))
    .filter(({ checks }) => checks.length > 0);
  if (steps.length === 0) {
    throw new Error(formatText(usageMessages.nothingToCheck()));
  }
  return {
    lab,
    steps,
    notChecked: loaded.flatMap(({ step, checks }) =>
      checks.filter(isExcluded).map(({ id, title }) => ({ step, id, title })),
    ),
    stepsNotAsked: allSteps.filter((step) => !isSelected(step)).map(({ step }) => step),
  };
}

async function loadStep(lab: Lab, step: number, config: StepConfig): Promise<PlannedStep> {
  if (isPipelineStep(config)) return loadPipelineStep(lab, step, config);
  const { title, grader, points } = config;
  const keys = ['steps', step - 1];
  const createChecks = await importLabModule<Step>(lab, grader);
  const checks = await validateChecks(
    lab,
    { reference: grader, form: 'defineStep((lab) => [check, ...])' },
    () => (typeof createChecks === 'function' ? createChecks(lab) : undefined),
  );

  const ids = checks.map(({ id }) => id);
  const unknownId = Object.keys(points).find((id) => !ids.includes(id));
  if (unknownId !== undefined) {
    throw await createConfigError(
      lab,
      [...keys, 'points', unknownId],
      `no such check; expected one of ${ids.join(', ')}`,
    );
  }
  const idWithoutPoints = ids.find((id) => !Object.hasOwn(points, id));
  if (idWithoutPoints !== undefined) {
    throw await createConfigError(
      lab,
      [...keys, 'points'],
      `expected points for the check "${idWithoutPoints}"`,
    );
  }
  return {
    step,
    title,
    checks: checks.map((check) => ({
      ...check,
      title: formatText(check.title),
      points: points[check.id] ?? 0,
    })),
  };
}

async function loadPipelineStep(lab: Lab, step: number, config: PipelineStepConfig): Promise<PlannedStep> {
  const createCheck = await importLabModule<PipelineStep>(lab, `builtin:${PIPELINE_MODULE}`);
  const check = await createCheck(lab, config);
  return {
    step,
    title: config.title,
    checks: [{ ...check, title: formatText(check.title), points: config.points }],
  };
}
