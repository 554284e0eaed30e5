import { DEFAULT_SEED } from '../../engine/check.ts';
import type { CheckResult, Result } from '../../engine/result.ts';
import { formatText } from '../../messages/message.ts';
import { reportMessages } from '../../messages/report.ts';
import { shortReportMessages } from '../../messages/watch.ts';
import { formatCheckDetails } from './check-details.ts';
import { CheckWriter } from './check-writer.ts';
import { formatVerdict, renderText } from './render-text.ts';
import type { Style } from './style.ts';

/** The maximum number of lines below the title of the failure, before wrapping. */
const MAX_DETAIL_LINES = 8;
const MAX_STDERR_LINES = 4;

/** Formats the score, the first failure and its fix, and the first error of the grader. */
export function renderShort(result: Result, style: Style): string {
  if (result.error !== undefined) return renderText(result, style);
  const writer = new CheckWriter(style);
  const checks = result.steps.flatMap(({ step, checks }) => checks.map((check) => ({ ...check, step })));
  const failures = checks.filter(({ status }) => status === 'fail');
  // Fixing the check that was charged also fixes those that it explains.
  const failure = failures.find(({ chargedTo }) => !chargedTo) ?? failures[0];
  const error = checks.find(({ status }) => status === 'error');
  const notes = [
    failure && shortReportMessages.fullReport({ step: failure.step }),
    result.seed === DEFAULT_SEED ? undefined : reportMessages.seed({ seed: result.seed }),
  ].filter((note) => note !== undefined);
  const lines = [
    formatVerdict(result, writer),
    ...[failure, error].flatMap((check) => (check ? writer.write([truncateCheck(check)]) : [])),
    ...(notes.length > 0 ? [writer.colors.dim(formatText(notes))] : []),
  ];
  return `${lines.join('\n')}\n`;
}

/** Returns the most detailed form of `check` that fits. Part of a counterexample would mislead, so it is all or nothing. */
function truncateCheck(check: CheckResult & { step: number }): CheckResult {
  const { id, step, status, score, maxScore, hint, mistake, mistakeSummary, counterexample } = check;
  const title = formatText(shortReportMessages.checkHeading({ step, title: check.title }));
  const message = status === 'error' ? check.message.split('\n', MAX_DETAIL_LINES).join('\n') : check.message;
  const minimal = { id, title, status, score, maxScore, message, hint, advice: [] };
  const stderr = check.stderr && {
    ...check.stderr,
    text: check.stderr.text.trimEnd().split('\n').slice(-MAX_STDERR_LINES).join('\n'),
  };
  const values = {
    ...check,
    ...minimal,
    stderr,
    scoreReason: undefined,
    counterexample: counterexample && { ...counterexample, command: undefined, pipeline: undefined },
  };
  const cause = { ...minimal, mistake, mistakeSummary };
  const crash = counterexample?.crash === undefined ? undefined : { crash: counterexample.crash };
  const candidates = [
    values,
    { ...values, mistake: undefined },
    { ...cause, stderr, counterexample: crash as CheckResult['counterexample'] },
  ];
  return (
    candidates.find((candidate) => formatCheckDetails(candidate).split('\n').length <= MAX_DETAIL_LINES) ??
    cause
  );
}
