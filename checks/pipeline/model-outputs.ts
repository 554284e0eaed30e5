// Computes expected outputs with the model solution, once for a class.
import { createConfigError } from '../../runner/config/lab-errors.ts';
import type { Lab, PipelineStepConfig } from '../../runner/config/lab.ts';
import type { PipelineStage } from '../../runner/config/pipeline-stages.ts';
import type { CheckContext } from '../../runner/engine/check.ts';
import { createDirectoryTree } from '../../runner/files/directory-tree.ts';
import { Failure } from '../../runner/messages/failure.ts';
import { formatText } from '../../runner/messages/message.ts';
import { getStderrTail } from '../../runner/sandbox/runtimes/runtime.ts';
import { createSubmission } from '../../runner/submission/create-submission.ts';
import { type PipelineWork, readPipelineWork } from '../../runner/submission/pipeline-work.ts';
import { isDirectory } from '../../runner/utils/file-system.ts';
import { memoizeOnce } from '../../runner/utils/memoize.ts';
import { truncateText } from '../../runner/utils/text/escape.ts';
import { compareOutput } from './compare-output.ts';
import { describeSchedule } from './describe-schedule.ts';
import { type Expectation, type ExpectedOutputs, getCompareRules } from './expected-outputs.ts';
import { ALL_SCHEDULES, BASELINE, type Schedule } from './schedule.ts';
import { type FailedTask, Solution } from './solution.ts';
import { decodeForDisplay, hashCase, type TestCase } from './test-case.ts';

const MAX_QUOTE_LENGTH = 200;

/** Reads the files of the lab's `solution` for `step`. It always runs the lab's `stages`. */
export async function readModelWork(
  lab: Lab,
  step: PipelineStepConfig,
  stages: readonly PipelineStage[],
): Promise<PipelineWork> {
  const { solution } = lab.config;
  if (solution === undefined)
    throw await createConfigError(
      lab,
      [],
      'expected the key "solution", with the directory of the model solution',
    );
  const directory = lab.resolve(solution);
  if (!isDirectory(directory))
    throw await createConfigError(lab, ['solution'], `expected a directory at ${directory}`);
  const submission = createSubmission(lab, createDirectoryTree(directory), directory);
  const work = await readPipelineWork(submission, { ...step, pipelineFile: undefined }, stages);
  const [failure] = work.failures;
  if (!failure) return work;
  const keys = ['steps', lab.config.steps.indexOf(step), 'pipeline'];
  throw await createConfigError(lab, keys, `expected its scripts in ${directory}. ${failure.message}`);
}

export function createModelOutputs(
  step: PipelineStepConfig,
  work: PipelineWork,
  context: CheckContext,
): ExpectedOutputs {
  const getModel = memoizeOnce(() => new Solution(work, context));
  const getKey = (kind: string, testCase: TestCase): string =>
    `${kind} ${context.lab.config.steps.indexOf(step)} ${hashCase(testCase)}`;

  async function runModel(testCase: TestCase, schedule: Schedule): Promise<Expectation> {
    try {
      const outcome = await getModel().run(testCase, schedule);
      if (outcome.kind === 'output') return { lines: outcome.lines };
      const cause =
        outcome.kind === 'limit' ? formatText(outcome.message) : await describeTask(outcome, getModel());
      return { problem: `fails. ${cause}` };
    } catch (error) {
      if (error instanceof Failure) return { problem: `cannot start. ${error.message}` };
      throw error;
    }
  }

  const getOutput = (testCase: TestCase): Promise<Expectation> =>
    context.computeShared(getKey('output', testCase), () => runModel(testCase, BASELINE));

  async function testSchedules(
    testCase: TestCase,
    schedules: readonly Schedule[],
  ): Promise<{ problem?: string }> {
    const expected = await getOutput(testCase);
    if (!expected.lines) return expected;
    for (const schedule of schedules) {
      const { lines, problem } = await runModel(testCase, schedule);
      const difference =
        lines && compareOutput(expected.lines, lines, getCompareRules(step, work.stages, schedule));
      if (lines && !difference) continue;
      const quote = (line?: string): string =>
        line === undefined
          ? 'nothing'
          : JSON.stringify(truncateText(decodeForDisplay(line), MAX_QUOTE_LENGTH));
      const [missing, extra] = [difference?.missing[0], difference?.extra[0]];
      const change =
        (missing ?? extra) === undefined
          ? 'The order of its lines changes.'
          : `It prints ${quote(extra)} in place of ${quote(missing)}.`;
      const cause =
        problem ?? `has output that depends on the schedule.${testCase.isHidden ? '' : ` ${change}`}`;
      return { problem: `${cause}\nSchedule: ${formatText(describeSchedule(schedule, work.stages))}` };
    }
    return {};
  }

  async function findProblem(
    testCase: TestCase,
    schedules: readonly Schedule[],
  ): Promise<string | undefined> {
    const key = getKey(JSON.stringify(schedules), testCase);
    return (await context.computeShared(key, () => testSchedules(testCase, schedules))).problem;
  }

  return {
    getOutput,
    findScheduleProblem: async (testCase, extraSchedule) =>
      (await findProblem(testCase, ALL_SCHEDULES.slice(1))) ??
      (extraSchedule && findProblem(testCase, [extraSchedule])),
  };
}

/** A student may read this, so it has no source line of the model, and no stderr of a hidden case. */
async function describeTask(
  { stageIndex, role, request, result }: FailedTask,
  model: Solution,
): Promise<string> {
  const { ending, stderr } = result;
  const reason =
    ending.kind === 'exit'
      ? `exit status ${ending.code}`
      : ending.kind === 'limit'
        ? `limits.${ending.limit}`
        : ending.signal;
  const summary = `Its ${role} of stage ${stageIndex + 1} (${request.argv.join(' ')}) ended with ${reason}${request.input.length === 0 ? ', on empty input' : ''}.`;
  if (request.isHidden) return summary;
  const crash = (await model.tasks.createProgram(request)).parseCrash(stderr);
  const { location, exception = crash?.excerpt[0] ?? getStderrTail(stderr).at(-1) } = crash?.traceback ?? {};
  const prefix = location ? `${location.file}, line ${location.line}: ` : '';
  return exception ? `${summary}\n${prefix}${truncateText(exception, MAX_QUOTE_LENGTH)}` : summary;
}
