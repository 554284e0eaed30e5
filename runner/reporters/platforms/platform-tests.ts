import type { CheckResult, Result } from '../../engine/result.ts';
import { formatText } from '../../messages/message.ts';
import { describeStepScore, reportMessages, toStepListData } from '../../messages/report.ts';
import { escapeControlCharacters } from '../../utils/text/escape.ts';
import { formatExplanation } from '../text/check-details.ts';

/** Platforms have no steps, so each check becomes one test. */
export interface PlatformTest extends CheckResult {
  /** The step number and the check's 1-based index in the step, such as `4.2`. */
  number: string;
  /** The step's title and the check's, because check titles repeat across steps. */
  name: string;
  /** Empty for a pass without advice. */
  explanation: string;
}

export function toPlatformTests({ steps }: Result): PlatformTest[] {
  return steps.flatMap((step) =>
    step.checks.map((check, index) => ({
      ...check,
      number: `${step.step}.${index + 1}`,
      name: `${step.title}: ${check.title}`,
      explanation: formatExplanation(check),
    })),
  );
}

/** Returns the text above the tests: the score and the steps that lost points, or the grader's errors; then the omitted checks and the seed. */
export function formatOverview(result: Result): string {
  const { status, score, maxScore, seed, stepsNotAsked, notChecked } = result;
  return [
    status === 'error' ? reportMessages.graderError() : reportMessages.points({ score, maxScore }),
    result.provisional === true && reportMessages.visibleInputOnly(),
    ...(status === 'error' ? [] : result.steps).map(
      (step) => step.score < step.maxScore && describeStepScore(step),
    ),
    ...listErrorMessages(result).map((cause) =>
      reportMessages.errorCause({ cause: escapeControlCharacters(cause) }),
    ),
    stepsNotAsked.length > 0 && reportMessages.platformUnselectedSteps(toStepListData(stepsNotAsked)),
    notChecked.length > 0 &&
      reportMessages.platformCodeOnlySteps(toStepListData(notChecked.map(({ step }) => step))),
    reportMessages.seed({ seed }),
  ]
    .filter((line) => line !== false)
    .map(formatText)
    .join('\n');
}

/** Returns the distinct error messages. One cause, such as a missing log, often affects many checks. */
function listErrorMessages({ error, steps }: Result): string[] {
  if (error !== undefined) return [error];
  const errorChecks = steps.flatMap(({ checks }) => checks).filter(({ status }) => status === 'error');
  return [...new Set(errorChecks.map(({ message }) => message))];
}
