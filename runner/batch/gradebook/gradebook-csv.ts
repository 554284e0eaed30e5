import { stringify } from 'csv-stringify/sync';
import type { Flag, LabOutline } from '../../reporters/html/page-data.ts';
import { escapeLayoutCharacters } from '../../utils/text/escape.ts';
import { getFeedbackPath } from '../output/file-names.ts';
import { escapeFormula } from '../spreadsheet-text.ts';
import { listReviewReasons, type StudentSummary } from '../summary.ts';

export function formatGradebookCsv(
  outline: LabOutline,
  summaries: readonly StudentSummary[],
  flags: readonly Flag[],
): string {
  const getFlaggedIndexes = (recorded: boolean): Set<number> =>
    new Set(flags.filter((flag) => flag.recorded === recorded).flatMap((flag) => flag.students));
  const [sharedJobIndexes, recordedJobIndexes] = [getFlaggedIndexes(false), getFlaggedIndexes(true)];

  const header = ['student', 'id', 'status', 'score', 'max_score'].concat(
    outline.steps.map(({ step }) => `step_${step}`),
    ['review', 'late', 'flags', 'mistakes', 'feedback', 'error'],
    ['automatic_score', 'late_days', 'late_penalty', 'comment'],
  );
  const rows = summaries.map(
    ({ student, status, score, steps, mistakes, stem, error, outdated, review, ...summary }, index) => [
      student.name,
      student.id,
      status,
      outdated?.score ?? score,
      (outdated ?? outline).maxScore,
      ...outline.steps.map(
        ({ step }, stepIndex) => outdated?.stepScores.get(step) ?? steps[stepIndex]?.score,
      ),
      listReviewReasons({ review }).join(' '),
      student.late ? 'late' : '',
      [
        sharedJobIndexes.has(index) && 'shared-job',
        recordedJobIndexes.has(index) && 'recorded-job',
        outdated && 'outdated',
      ]
        .filter(Boolean)
        .join(' '),
      mistakes.join(' '),
      getFeedbackPath(stem),
      error,
      outdated?.score ?? summary.automaticScore,
      summary.lateDays,
      summary.adjustment?.latePenalty?.points,
      summary.adjustment?.comments
        .map(
          ({ step, comment }) =>
            `${step === undefined ? '' : `Step ${step}: `}${comment.replace(/\s+/g, ' ')}`,
        )
        .join(' | '),
    ],
  );

  return stringify([header, ...rows], {
    // Without a BOM, Excel decodes the file with the system code page.
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /;/,
    cast: { string: (cell) => escapeFormula(escapeLayoutCharacters(cell)) },
  });
}
