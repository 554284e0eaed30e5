import { basename } from 'node:path';
import { importLabModule } from '../../config/import-module.ts';
import { createConfigError } from '../../config/lab-errors.ts';
import { hasPipelineSteps, type Lab } from '../../config/lab.ts';
import { formatText } from '../../messages/message.ts';
import { usageMessages } from '../../messages/usage.ts';
import type { Program, Sandbox, SandboxSession } from '../../sandbox/sandbox.ts';
import { UsageError } from '../../utils/errors.ts';
import { createMemo, memoizeByKey } from '../../utils/memoize.ts';
import { SAMPLE_FUZZ_MODULE } from '../../utils/package-paths.ts';
import { DEFAULT_RUNS, type Fuzz, type ProgramContext, type Role, ROLES, type SampleFuzz } from '../check.ts';
import type { StepResult } from '../result.ts';
import { runStep } from '../run-step.ts';
import { createTaskEnvironment } from '../task-environment.ts';
import { validateChecks, type ValidCheck } from '../validate-checks.ts';
import { readSample, type SampleOptions, validateSampleOptions } from './sample-options.ts';
import { type LoadedTarget, readTarget, readTargetOfAnyLanguage, type Target } from './target.ts';

export interface FuzzRequest extends SampleOptions {
  /** A key of the lab's `fuzz` module, or with a sample option, a role. */
  contract: string;
  target: Target;
  /** The number of random cases for each property. */
  runs?: number;
}

interface FuzzPlan {
  target: LoadedTarget;
  checks: readonly ValidCheck<ProgramContext>[];
}

/** Runs the checks of `request` on its target, without a submission. */
export async function runFuzz(
  { lab, seed, openSandbox }: { lab: Lab; seed: number; openSandbox: () => Promise<Sandbox> },
  request: FuzzRequest,
): Promise<StepResult> {
  const { contract, runs = DEFAULT_RUNS, reference, input, tolerance } = request;
  const sandboxSessions: SandboxSession[] = [];
  const openProgram = async ({ files, createProgram }: LoadedTarget, role: Role): Promise<Program> => {
    const sandboxSession = (await openSandbox()).openSession(files);
    sandboxSessions.push(sandboxSession);
    return createProgram(sandboxSession, createTaskEnvironment(lab, role, input && basename(input)));
  };
  try {
    const { target, checks } =
      (reference ?? input ?? tolerance) === undefined
        ? await planLabContract(lab, request)
        : await planSampleCheck(lab, request, openProgram);
    // A sandbox that cannot start is an error of the command, not of a check.
    await openSandbox();
    const contractRole = ROLES.find((role) => role === contract);
    const getProgram = memoizeByKey((role: Role) => openProgram(target, role));
    return await runStep(
      {
        step: 1,
        title: contract,
        checks: checks.map((check) => ({ ...check, title: formatText(check.title), points: 1 })),
      },
      {
        lab,
        search: { seed, runs },
        once: createMemo(),
        program: (_file: string, role: Role = 'mapper') => getProgram(contractRole ?? role),
      },
    );
  } finally {
    await Promise.all(sandboxSessions.map((sandboxSession) => sandboxSession.close()));
  }
}

async function planLabContract(lab: Lab, request: FuzzRequest): Promise<FuzzPlan> {
  const { contract } = request;
  const reference = lab.config.fuzz;
  if (!reference && hasPipelineSteps(lab)) throw new UsageError(usageMessages.noContracts());
  const fuzz = reference ? await importLabModule<Fuzz | undefined>(lab, reference) : undefined;
  const contracts = new Map(Object.entries<Fuzz[string]>(fuzz ?? {}));
  const createChecks = contracts.get(contract);
  if (!createChecks && !ROLES.some((role) => role === contract) && contracts.size > 0)
    throw new UsageError(
      usageMessages.unknownContract({ contract, contracts: [...contracts.keys()].join(', ') }),
    );
  if (!reference || !createChecks)
    throw await createConfigError(
      lab,
      ['fuzz'],
      `expected a module that gives the contract of a ${contract}`,
    );

  const target = await readTarget(request.target);
  const form = `defineFuzz({ ${contract}: (file) => [check, ...] })`;
  return {
    target,
    checks: await validateChecks(lab, { reference, form }, () => createChecks(target.name, lab)),
  };
}

async function planSampleCheck(
  lab: Lab,
  request: FuzzRequest,
  openProgram: (target: LoadedTarget, role: Role) => Promise<Program>,
): Promise<FuzzPlan> {
  const { input, tolerance } = request;
  const role = validateSampleOptions(request.contract, request);
  const target = await readTargetOfAnyLanguage(request.target);
  const sample = input === undefined ? undefined : await readSample(input, role);
  const reference =
    request.reference === undefined
      ? undefined
      : {
          name: request.reference,
          program: await openProgram(await readTargetOfAnyLanguage(request.reference), role),
        };
  const createCheck = await importLabModule<SampleFuzz>(lab, `builtin:${SAMPLE_FUZZ_MODULE}`);
  return { target, checks: [await createCheck({ role, file: target.name, reference, sample, tolerance })] };
}
