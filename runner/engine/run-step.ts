import { createModuleError, locateInLab, locateInModule } from '../config/lab-errors.ts';
import type { Lab } from '../config/lab.ts';
import { engineMessages } from '../messages/engine.ts';
import { Failure, type FailureScoring, type PipelineTrace } from '../messages/failure.ts';
import { formatText, isText, type Text } from '../messages/message.ts';
import { getMistakeText } from '../messages/mistake.ts';
import { getErrorMessage } from '../utils/errors.ts';
import type { ProgramContext } from './check.ts';
import type { PlannedCheck, PlannedStep } from './plan.ts';
import type { CheckResult, StepResult } from './result.ts';
import { summarizeScores } from './score.ts';

type StepContext = Omit<ProgramContext, 'advise'>;
type WithAdvise<Context> = Context & Pick<ProgramContext, 'advise'>;
type Verdict = Omit<CheckResult, 'id' | 'title' | 'score' | 'maxScore' | 'advice'> & {
  scoring?: FailureScoring;
};

/** The scoring rules of failed checks, by their results. */
export type ScoringRules = Map<CheckResult, FailureScoring>;

/**
 * Runs the checks of a step concurrently. Each starts when the checks in its `needs` have finished.
 * A failed check earns 0 here; its scoring rule is added to `rules`.
 */
export async function runStep<Context extends StepContext>(
  { step, title, checks }: PlannedStep<WithAdvise<Context>>,
  context: Context,
  rules: ScoringRules = new Map(),
): Promise<StepResult> {
  const resultsById = new Map<string, Promise<CheckResult>>();
  for (const check of checks) {
    const dependencies = Promise.all((check.needs ?? []).flatMap((id) => resultsById.get(id) ?? []));
    resultsById.set(
      check.id,
      dependencies.then((results) => runCheck(check, results, context, rules)),
    );
  }
  const results = await Promise.all(resultsById.values());
  return { step, title, ...summarizeScores(results), checks: results };
}

async function runCheck<Context extends StepContext>(
  check: PlannedCheck<WithAdvise<Context>>,
  dependencies: CheckResult[],
  context: Context,
  rules: ScoringRules,
): Promise<CheckResult> {
  const advice = new Set<string>();
  const { scoring, ...verdict } =
    getBlockedVerdict(dependencies.filter((result) => !rules.get(result)?.isNearMiss)) ??
    (await evaluateCheck(check, { ...context, advise: (text: Text) => advice.add(formatText(text)) }));
  const score = verdict.status === 'pass' ? check.points : 0;
  const result = {
    id: check.id,
    title: check.title,
    ...verdict,
    score,
    maxScore: check.points,
    advice: [...advice],
  };
  if (scoring) rules.set(result, scoring);
  return result;
}

/** Returns the verdict of a check whose `dependencies` did not all pass. An `error` propagates, because a skip would cost the student points. */
function getBlockedVerdict(dependencies: CheckResult[]): Verdict | undefined {
  const failed = dependencies.find(({ status }) => status === 'fail');
  if (failed)
    return {
      status: 'skip',
      message: formatText(engineMessages.skipped({ title: failed.title, id: failed.id })),
    };
  const blocked = dependencies.find(({ status }) => status !== 'pass');
  return blocked && { status: blocked.status, message: blocked.message };
}

async function evaluateCheck<Context extends ProgramContext>(
  check: PlannedCheck<Context>,
  context: Context,
): Promise<Verdict> {
  try {
    // Without this test, a check written as a boolean predicate would pass every submission.
    const returned: unknown = await check.run(context);
    if (returned === false || returned instanceof Failure)
      return {
        status: 'error',
        message: `${locateInModule(check.module ?? context.lab.path, check.id)}: expected the check "${check.id}" to fail by throwing a Failure, not by returning`,
      };
    return { status: 'pass', message: check.title };
  } catch (thrown) {
    if (thrown instanceof Failure) return formatFailure(thrown);
    return { status: 'error', message: describeError(thrown, check, context.lab) };
  }
}

/** Formats `thrown`, with file and line if the lab's module caused it. Cluster and sandbox errors keep their own message. */
function describeError(
  thrown: unknown,
  { id, module }: Pick<PlannedCheck, 'id' | 'module'>,
  lab: Lab,
): string {
  if (module === undefined) return getErrorMessage(thrown);
  const isBug = !(thrown instanceof Error) || thrown instanceof TypeError || thrown instanceof ReferenceError;
  if (!isBug && !locateInLab(lab, thrown, { depth: 1, module })) return getErrorMessage(thrown);
  return createModuleError(lab, module, thrown, `the check "${id}" to return or to throw a Failure`).message;
}

function formatFailure({ text, message, details }: Failure): Verdict {
  const {
    mistake,
    hint = mistake && getMistakeText(mistake, 'hint'),
    expected,
    actual,
    counterexample,
    stderr,
    scoring,
  } = details;
  const formatOptional = (text: Text | undefined): string | undefined =>
    text === undefined ? undefined : formatText(text);
  return {
    status: 'fail',
    // `message` is in English if the lab imports another installed copy of the package.
    message: isText(text) ? formatText(text) : message,
    mistake: mistake?.id,
    mistakeSummary: mistake && formatText(getMistakeText(mistake, 'summary')),
    scoring,
    hint: formatOptional(hint),
    expected: formatOptional(expected),
    actual: formatOptional(actual),
    stderr: stderr && { ...stderr, caption: formatText(stderr.caption) },
    counterexample: counterexample && {
      ...counterexample,
      expected: formatText(counterexample.expected),
      actual: formatText(counterexample.actual),
      pipeline: counterexample.pipeline && formatTrace(counterexample.pipeline),
    },
  };
}

function formatTrace({ files, schedule, stages }: PipelineTrace): PipelineTrace<string> {
  return {
    files,
    schedule: formatText(schedule),
    stages: stages.map(({ title, records }) => ({ title: formatText(title), records })),
  };
}
