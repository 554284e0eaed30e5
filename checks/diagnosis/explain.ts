import { joinLines } from '../../runner/hadoop/streaming/records.ts';
import { Failure } from '../../runner/messages/failure.ts';
import type { Text } from '../../runner/messages/message.ts';
import { getMistakeText } from '../../runner/messages/mistake.ts';
import { quoteCommand } from '../../runner/utils/text/shell.ts';
import { runMessages } from '../messages/programs.ts';
import type { ProgramRuns } from '../search/run-cache.ts';
import { exitedWithZero, getStdoutLines } from '../search/run-result.ts';
import type { SearchRules, Violation } from '../search/violation.ts';
import { type Diagnoser, type DiagnosisContext, findFirstDiagnosis } from './diagnoser.ts';
import { PYTHON_DIAGNOSERS } from './python.ts';
import { formatInputCommand } from './shell-command.ts';
import { describeTermination, diagnoseTermination, formatCrash } from './termination.ts';

const MAX_DISPLAYED_OUTPUT_BYTES = 256 << 10;

/** Diagnoses `violation`, and returns the failure to report, with its counterexample. */
export async function explainViolation(
  violation: Violation,
  rules: SearchRules & {
    diagnosers: readonly Diagnoser[];
    describeCondition?: (context: DiagnosisContext) => Promise<Text | undefined>;
  },
  runs: ProgramRuns,
): Promise<Failure> {
  const { input, result, expected } = violation;
  const context = createDiagnosisContext(violation, rules, runs);
  const diagnosers = [diagnoseTermination, ...PYTHON_DIAGNOSERS, ...rules.diagnosers];
  const mistake = (await findFirstDiagnosis(diagnosers, context)) ?? violation.mistake;
  const description = violation.describe();
  const condition = result.ending.kind === 'limit' ? undefined : await rules.describeCondition?.(context);
  const programCommand = quoteCommand(runs.program.argv);
  const message = describeTermination(context, runs.program.limits) ?? description.message;
  const defaultHint = context.crashed ? runMessages.crashHint() : runMessages.differenceHint();
  return new Failure([message, result.omittedFile ?? condition ?? description.note], {
    mistake,
    hint: [mistake?.hint === undefined ? defaultHint : getMistakeText(mistake, 'hint'), description.hint],
    counterexample: {
      input: joinLines(input),
      expected: description.expected ?? joinLines(expected),
      actual: description.actual ?? result.stdout.toString('utf8', 0, MAX_DISPLAYED_OUTPUT_BYTES),
      command:
        description.formatCommand?.(programCommand) ?? `${formatInputCommand(input)} | ${programCommand}`,
      crash: formatCrash(context),
    },
  });
}

function createDiagnosisContext(
  { input, result, expected, mistake }: Violation,
  rules: SearchRules,
  runs: ProgramRuns,
): DiagnosisContext {
  const { parseCrash } = runs.program;
  return {
    input,
    outcome: result,
    expected,
    cause: mistake,
    printed: getStdoutLines(result),
    crashed: !exitedWithZero(result),
    traceback: parseCrash(result.stderr)?.traceback,
    parseCrash,
    run: runs.runProbe,
    runWithDriver: (source, lines) => runs.runWithDriver(source, lines),
    printedOn: async (lines) => {
      const probeResult = await runs.runProbe(lines);
      return exitedWithZero(probeResult) ? getStdoutLines(probeResult) : undefined;
    },
    passesOn: async (lines) => rules.isValidInput(lines) && !(await rules.test(lines, runs.runProbe)),
    failsOn: async (lines) => rules.isValidInput(lines) && Boolean(await rules.test(lines, runs.runProbe)),
  };
}
