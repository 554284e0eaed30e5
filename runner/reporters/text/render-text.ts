import { DEFAULT_SEED } from '../../engine/check.ts';
import type { Result, Status, StepResult } from '../../engine/result.ts';
import { formatText, type Message } from '../../messages/message.ts';
import { reportMessages, toStepListData } from '../../messages/report.ts';
import { escapeControlCharacters } from '../../utils/text/escape.ts';
import { CheckWriter } from './check-writer.ts';
import type { Style } from './style.ts';

/** Formats `result` for a terminal or a feedback file. */
export function renderText(result: Result, style: Style): string {
  const writer = new CheckWriter(style);
  if (result.error !== undefined) {
    const label = writer.colorByStatus('error', formatText(reportMessages.startupErrorLabel()));
    return `${label} ${escapeControlCharacters(result.error)}\n`;
  }
  const steps = result.steps.map(
    (step) => `${formatHeading(step, writer)}\n${writer.write(step.checks, step.step)}`,
  );
  return `${[...steps, formatSummary(result, writer)].join('\n\n')}\n`;
}

function formatHeading({ step, title, status, score, maxScore }: StepResult, writer: CheckWriter): string {
  const heading = formatText(reportMessages.stepHeading({ step, title: escapeControlCharacters(title) }));
  const points = status === 'error' ? formatText(reportMessages.stepNotGraded()) : `${score}/${maxScore}`;
  return `${writer.colors.bold(heading)}  ${writer.colorScore({ status, score }, points)}`;
}

function formatSummary(result: Result, writer: CheckWriter): string {
  const notes = listNotes(result).map((note) => writer.colors.dim(formatText(note)));
  return [formatVerdict(result, writer), ...notes].join('\n');
}

/** Returns the line with the score and the steps that did not pass. A provisional score has a second line. */
export function formatVerdict(result: Result, writer: CheckWriter): string {
  const { status, steps, score, maxScore, provisional } = result;
  const listSteps = (stepStatus: Status) =>
    toStepListData(steps.filter((step) => step.status === stepStatus).map(({ step }) => step));
  const verdict = {
    pass: reportMessages.allPassed(),
    fail: reportMessages.failedSteps(listSteps('fail')),
    error: reportMessages.errorSteps(listSteps('error')),
  }[status];
  const scoreMessage = reportMessages[provisional ? 'provisionalScore' : 'score']({ score, maxScore });
  const scoreText = writer.colorScore(result, formatText(scoreMessage));
  const caveat = provisional ? `\n${formatText(reportMessages.visibleInputOnly())}` : '';
  return `${writer.colors.bold(scoreText)}  ${formatText(verdict)}${caveat}`;
}

/** Returns the notes on how `result` was graded: omitted checks, logs, seed and isolation. */
function listNotes({ notChecked, stepsNotAsked, logs, seed, isolation }: Result): Message[] {
  return [
    stepsNotAsked.length > 0 && reportMessages.unselectedSteps(toStepListData(stepsNotAsked)),
    notChecked.length > 0 && reportMessages.codeOnlySteps(toStepListData(notChecked.map(({ step }) => step))),
    logs?.source === 'folder' &&
      reportMessages.logsFromDirectory({ path: escapeControlCharacters(logs.path), seed }),
    logs?.source === 'built-in' && reportMessages.builtInLogs({ seed }),
    logs?.source === 'student' && reportMessages.studentLogs({ id: escapeControlCharacters(logs.id), seed }),
    !logs && seed !== DEFAULT_SEED && reportMessages.seed({ seed }),
    isolation === 'limits-only' && reportMessages.notIsolated(),
  ].filter((note) => note !== false);
}
