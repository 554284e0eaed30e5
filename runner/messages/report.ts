import { escapeControlCharacters } from '../utils/text/escape.ts';
import { defineMessages, type Message } from './message.ts';

/** The labels and sentences that the text and platform reporters add to a result. */
export const reportMessages = defineMessages('report', {
  // Labels of a check's details. The text reporter pads them to 10 columns.
  inputLabel: 'Input',
  scheduleLabel: 'Schedule',
  recordsLabel: 'Records',
  expectedLabel: 'Expected',
  actualLabel: 'Actual',
  differenceLabel: 'Differs',
  crashLabel: 'Crash',
  stderrLabel: 'Stderr',
  mistakeLabel: 'Mistake',
  hintLabel: 'To fix',
  commandLabel: 'Try it',
  adviceLabel: 'Advice',
  creditLabel: 'Credit',

  commandTooLong: 'The command is too long to show; --format json has it.',
  emptyBlock: '(nothing)',
  noFinalNewline: '(no newline at the end)',
  omittedLines: { one: '… 1 more line, {total} in all', other: '… {count} more lines, {total} in all' },
  omittedBlocks: '… {count} more; --format json has them.',
  truncatedToFit: '{text}… (cut to fit)',
  sameCauseAbove: 'The same cause: see above.',
  sameCauseInStep: 'The same cause: see step {step}.',
  sameMistakeAbove: '{summary}: see above.',
  sameMistakeInStep: '{summary}: see step {step}.',

  // The text reporter's headings and summary.
  startupErrorLabel: 'Could not grade:',
  stepHeading: 'Step {step}: {title}',
  lostPoints: { one: '(-1 point)', other: '(-{count} points)' },
  stepNotGraded: 'not graded',
  score: 'Score: {score}/{maxScore}',
  provisionalScore: 'Provisional score: {score}/{maxScore}',
  visibleInputOnly: 'Hidden and generated inputs are not checked here, so your final score may be lower.',
  stepScore: 'Step {step} ({title}): {score}/{maxScore}',
  allPassed: 'Every check passed.',
  failedSteps: { one: 'Still to fix: step {steps}.', other: 'Still to fix: steps {steps}.' },
  errorSteps: {
    one: 'Not a final score: the grader could not finish step {steps}. That is no fault of the work.',
    other: 'Not a final score: the grader could not finish steps {steps}. That is no fault of the work.',
  },
  unselectedSteps: { one: 'Not checked: step {steps}.', other: 'Not checked: steps {steps}.' },
  codeOnlySteps: {
    one: 'Not checked (--code-only): what needs the cluster in step {steps}.',
    other: 'Not checked (--code-only): what needs the cluster in steps {steps}.',
  },
  logsFromDirectory: 'Logs: {path}. Seed: {seed}.',
  builtInLogs: "Logs: the lab's own data set. Seed: {seed}.",
  studentLogs: 'Logs: those of the id {id}. Seed: {seed}.',
  notIsolated: 'Programs ran under limits, but not isolated from this machine.',

  // The platform reporters' overview and additional tests.
  points: '{score} of {maxScore} points.',
  graderError:
    'The grader could not finish, through no fault of yours, so this is not a grade. Submit again, and tell the course staff if it keeps happening.',
  errorCause: 'Cause: {cause}',
  platformUnselectedSteps: {
    one: 'Not graded here: step {steps}.',
    other: 'Not graded here: steps {steps}.',
  },
  platformCodeOnlySteps: {
    one: 'Checks that need a cluster are left out of step {steps}.',
    other: 'Checks that need a cluster are left out of steps {steps}.',
  },
  seed: 'Seed {seed}.',
  errorTestName: 'Not graded',
  startupSuiteName: 'Grader',
  startupTestName: 'The grader starts',
  codeOnlySuiteName: 'Not checked',
  codeOnlySkipReason: 'Left out by --code-only.',
});

export function describeStepScore({
  step,
  title,
  score,
  maxScore,
}: {
  step: number;
  title: string;
  score: number;
  maxScore: number;
}): Message {
  return reportMessages.stepScore({ step, title: escapeControlCharacters(title), score, maxScore });
}

/** Returns the `count` and `steps` values of a message that lists `stepNumbers`, without duplicates. */
export function toStepListData(stepNumbers: readonly number[]): { count: number; steps: string } {
  const distinct = [...new Set(stepNumbers)];
  return { count: distinct.length, steps: distinct.join(', ') };
}
