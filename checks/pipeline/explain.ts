// Converts a violation to the Failure that a student reads.
import { joinLines, splitLines } from '../../runner/hadoop/streaming/records.ts';
import { Failure, type FailureScoring } from '../../runner/messages/failure.ts';
import type { Text } from '../../runner/messages/message.ts';
import { getMistakeText, type Mistake } from '../../runner/messages/mistake.ts';
import type { Crash } from '../../runner/sandbox/runtimes/runtime.ts';
import type { RunResult } from '../../runner/sandbox/sandbox.ts';
import { truncateText } from '../../runner/utils/text/escape.ts';
import { quoteCommand } from '../../runner/utils/text/shell.ts';
import { type DiagnosisContext, findFirstDiagnosis } from '../diagnosis/diagnoser.ts';
import { diagnoseOutputFormat } from '../diagnosis/output-format.ts';
import { PYTHON_DIAGNOSERS } from '../diagnosis/python.ts';
import { formatInputCommand } from '../diagnosis/shell-command.ts';
import { describeTermination, diagnoseTermination, formatCrash } from '../diagnosis/termination.ts';
import { outputMistakes } from '../messages/mistakes/output.ts';
import { pipelineMistakes } from '../messages/mistakes/pipeline.ts';
import { pipelineMessages as messages } from '../messages/pipeline.ts';
import { describeDifference } from '../oracle/difference.ts';
import { encodeLines, type Lines } from '../oracle/oracle.ts';
import { exitedWithZero, hasExceededTimeLimit } from '../search/run-result.ts';
import { diagnoseViolation } from './diagnose.ts';
import { shrinkInput, shrinkSchedule } from './shrink.ts';
import type { FailedTask } from './solution.ts';
import { decodeForDisplay } from './test-case.ts';
import type { PipelineTester, PipelineViolation } from './tester.ts';
import { traceViolation } from './trace.ts';

interface Description {
  message: Text;
  mistake?: Mistake;
  crash?: string;
  command?: string;
}

const MAX_DISPLAYED_LINES = 5000;
const MAX_DISPLAYED_LENGTH = 256 << 10;
const MAX_COMMAND_INPUT_BYTES = 4096;

/** Whether another run like that of `violation` would take as long as a limit allows. */
export function isSlow({ outcome }: PipelineViolation): boolean {
  return outcome.kind === 'limit' || (outcome.kind === 'failed-task' && hasExceededTimeLimit(outcome.result));
}

export async function explainViolation(
  tester: PipelineTester,
  original: PipelineViolation,
  scoring: FailureScoring,
): Promise<Failure> {
  const { isHidden } = original.testCase;
  const canProbe = !isSlow(original) && !original.isHardCoded;
  let violation = canProbe ? await shrinkSchedule(tester, original) : original;
  const diagnosis = canProbe ? await diagnoseViolation(tester, violation) : undefined;
  const printsNothing = original.outcome.kind === 'output' && original.outcome.lines.length === 0;
  if (canProbe && !isHidden)
    violation = await shrinkInput(
      tester,
      violation,
      diagnosis?.isConfirmedOn ?? (() => Promise.resolve(true)),
    );

  const { outcome, expected, schedule } = violation;
  const description = await describeViolation(tester, violation);
  const mistake =
    diagnosis?.mistake ??
    description.mistake ??
    (printsNothing && !isHidden ? outputMistakes['no-output'] : undefined);
  const mistakeHint = mistake && getMistakeText(mistake, 'hint');
  if (isHidden) {
    // Only catalog text: a program chooses its output, its stderr, its exit status and the name of its exception.
    const message =
      messages[
        violation.isHardCoded
          ? 'hiddenSameOutput'
          : outcome.kind === 'output'
            ? 'hiddenWrongOutput'
            : 'hiddenFailed'
      ]();
    return new Failure(message, { mistake, hint: mistakeHint ?? messages.hiddenHint(), scoring });
  }
  const formatOutput = (lines: Lines): string => {
    const ordered = tester.getRules(schedule).order === 'exact' ? lines : lines.toSorted();
    return decodeForDisplay(
      truncateText(joinLines(ordered.slice(0, MAX_DISPLAYED_LINES)), MAX_DISPLAYED_LENGTH),
    );
  };
  const pipeline = await traceViolation(tester, violation);
  return new Failure(description.message, {
    mistake,
    hint: mistakeHint ?? (outcome.kind === 'output' ? messages.differenceHint() : messages.crashHint()),
    scoring,
    counterexample: {
      input: pipeline.files.map(({ content }) => content).join(''),
      expected: formatOutput(expected),
      actual: outcome.kind === 'output' ? formatOutput(outcome.lines) : '',
      crash: description.crash,
      command: description.command,
      pipeline,
    },
  });
}

async function describeViolation(
  tester: PipelineTester,
  { outcome, expected, difference, isHardCoded }: PipelineViolation,
): Promise<Description> {
  if (outcome.kind === 'limit') return { message: outcome.message };
  if (outcome.kind === 'failed-task') return describeFailedTask(tester, outcome);
  if (isHardCoded) return { message: messages.sameOutput(), mistake: pipelineMistakes['hard-coded-output'] };
  const { missing = [], extra = [] } = difference ?? {};
  if (missing.length + extra.length === 0)
    return { message: messages.wrongOrder(), mistake: pipelineMistakes['wrong-output-order'] };
  const decodeLines = (lines: Lines): Lines => lines.slice(0, MAX_DISPLAYED_LINES).map(decodeForDisplay);
  // Hadoop appends a tab to a line that has none.
  const removeKeyTab = (lines: Lines): Lines =>
    decodeLines(lines).map((line) => line.replace(/^([^\t]*)\t$/, '$1'));
  const result: RunResult = { stdout: Buffer.of(), stderr: Buffer.of(), ending: { kind: 'exit', code: 0 } };
  const context = {
    ...createContext(result, () => Promise.resolve(result)),
    expected: removeKeyTab(expected),
    printed: removeKeyTab(outcome.lines),
  };
  // `describeDifference` words an empty `actual` as no output at all, so both sides get a common line.
  const common = outcome.lines.length > extra.length ? ['\n'] : [];
  return {
    message: [
      messages.wrongOutput(),
      describeDifference([...decodeLines(missing), ...common], [...decodeLines(extra), ...common]),
    ],
    mistake: await findFirstDiagnosis([diagnoseOutputFormat], context),
  };
}

async function describeFailedTask(
  { student }: PipelineTester,
  { stageIndex, role, request, result }: FailedTask,
): Promise<Description> {
  const program = await student.tasks.createProgram(request);
  const input = splitLines(request.input.toString());
  const context: DiagnosisContext = {
    ...createContext(
      result,
      (lines) => student.tasks.run({ ...request, input: encodeLines(lines), isProbe: true }),
      program.parseCrash,
    ),
    input,
    runWithDriver: async (source, lines) =>
      request.argv.length > 2 ? undefined : program.withDriver?.(source).run(encodeLines(lines)),
  };
  const isReproducible = request.sideFiles.size === 0 && request.input.length <= MAX_COMMAND_INPUT_BYTES;
  return {
    message: [
      messages[`${role}Failed`]({
        stage: stageIndex + 1,
        command: truncateText(request.argv.join(' '), 100),
      }),
      describeTermination(context, program.limits),
      input.length === 0 ? messages.emptyTaskInput() : undefined,
      result.omittedFile,
    ],
    mistake: await findFirstDiagnosis([diagnoseTermination, ...PYTHON_DIAGNOSERS], context),
    crash: formatCrash(context),
    command: isReproducible ? `${formatInputCommand(input)} | ${quoteCommand(program.argv)}` : undefined,
  };
}

/** Returns a context for the diagnosers that need no property. */
function createContext(
  outcome: RunResult,
  run: DiagnosisContext['run'],
  parseCrash: (stderr: Buffer) => Crash | undefined = () => undefined,
): DiagnosisContext {
  return {
    input: [],
    expected: [],
    printed: [],
    outcome,
    crashed: !exitedWithZero(outcome),
    traceback: parseCrash(outcome.stderr)?.traceback,
    parseCrash,
    run,
    runWithDriver: () => Promise.resolve(undefined),
    printedOn: () => Promise.resolve(undefined),
    passesOn: () => Promise.resolve(false),
    failsOn: () => Promise.resolve(false),
  };
}
