import { DEFAULT_SEED } from '../../engine/check.ts';
import type { Result } from '../../engine/result.ts';
import { formatText } from '../../messages/message.ts';
import { reportMessages } from '../../messages/report.ts';
import { formatOverview, toPlatformTests } from './platform-tests.ts';
import { formatJsonWithinLimit } from './size-limit.ts';

/** GitHub Classroom's reporter receives the document as base64 in one environment variable (128 KiB on Linux). */
const MAX_BYTES = 96_000;

export function renderGithub(result: Result): string {
  const tests = buildEntries(result);
  return formatJsonWithinLimit(MAX_BYTES, (truncate) => ({
    version: 1,
    status: result.status,
    // With a `max_score` of 0, Classroom's reporter sends no points.
    max_score: result.status === 'error' ? 0 : result.maxScore,
    tests: tests.map(({ name, status, score, text }) => ({
      name,
      status,
      score,
      // Classroom's reporter prints `message` only for an error, and always prints `test_code`.
      message: status === 'error' ? escapeWorkflowCommands(truncate(text)) : '',
      test_code: status === 'error' ? '' : escapeWorkflowCommands(truncate(text)),
      filename: '',
      line_no: 0,
      duration: 0,
    })),
  }));
}

interface Entry {
  name: string;
  status: Result['status'];
  score: number;
  text: string;
}

function buildEntries(result: Result): Entry[] {
  const checks = toPlatformTests(result).map(
    ({ number, name, status, score, maxScore, explanation }): Entry => ({
      // Classroom's log does not show the points of a test, so the name includes them.
      name: `${number} ${name}${status === 'error' ? '' : ` (${score}/${maxScore})`}`,
      status: status === 'skip' ? 'fail' : status,
      score,
      text: explanation,
    }),
  );
  const [first] = checks;
  // The format has no field for a seed.
  if (first && result.seed !== DEFAULT_SEED)
    first.text = `${formatText(reportMessages.seed({ seed: result.seed }))}\n${first.text}`.trim();
  if (result.status !== 'error') return checks;
  return [
    ...checks,
    {
      name: formatText(reportMessages.errorTestName()),
      status: 'error',
      score: 0,
      text: formatOverview(result),
    },
  ];
}

/**
 * Escapes `text` for the Actions log. The runner executes a line that starts with `::` or contains `##[` as a
 * workflow command, which could report false points.
 */
function escapeWorkflowCommands(text: string): string {
  return text === '' ? '' : text.replace(/^/gm, '| ').replaceAll('##[', '##\\x5b');
}
