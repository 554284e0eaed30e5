import type { ReviewItem } from '../engine/result.ts';
import type { PageData, PageStudent, StudentDetail } from '../reporters/html/page-data.ts';
import { buildResultDetail } from '../reporters/html/student-detail.ts';
import { groupPairs } from '../utils/collections.ts';
import { escapeControlCharacters, truncateText } from '../utils/text/escape.ts';
import type { ClassView } from './class-view.ts';
import { getFeedbackPath } from './output/file-names.ts';
import { formatAdjustment } from './review/format-adjustment.ts';
import type { StudentSummary } from './summary.ts';

export type PageMode = Pick<PageData, 'isEditable'>;

/** The number of results that are read to describe one mistake. */
const MISTAKE_SAMPLE_SIZE = 4;
const MAX_ERROR_LENGTH = 300;

export function buildPageData(view: ClassView, { isEditable }: PageMode): PageData {
  const { lab, maxScore, steps, metadata, flags, sharedCode, notes, summaries } = view;
  const [mistakes, students] = [describeMistakes(view), summaries.map(toPageStudent)];
  return { lab, maxScore, steps, metadata, flags, sharedCode, notes, isEditable, mistakes, students };
}

export function buildStudentDetail(
  { savedResults }: ClassView,
  { stem, uploadHash, outdated, adjustment, entries = [] }: StudentSummary,
  { isEditable }: PageMode,
): StudentDetail {
  const result = savedResults.reload(stem);
  return {
    ...buildResultDetail(outdated ? { ...result, steps: [] } : result, savedResults.loadFiles(stem)),
    outdated: outdated && { score: outdated.score, maxScore: outdated.maxScore },
    feedback: getFeedbackPath(encodeURIComponent(stem)),
    adjustmentLines: adjustment ? formatAdjustment(adjustment, result) : [],
    uploadHash: isEditable ? uploadHash : '',
    entries: isEditable ? entries : [],
  };
}

/** Describes each mistake from a sample of its results, so that the time does not grow with the class. */
function describeMistakes({ summaries, savedResults }: ClassView): PageData['mistakes'] {
  const stemsById = groupPairs(
    summaries.flatMap(({ stem, mistakes }) => mistakes.map((id) => [id, stem] as const)),
  );
  const descriptions = [...stemsById].map(([id, stems]) => {
    const checks = stems
      .slice(0, MISTAKE_SAMPLE_SIZE)
      .flatMap((stem) => savedResults.reload(stem).steps)
      .flatMap(({ step, checks }) =>
        checks.flatMap((check) => (check.mistake === id ? { ...check, step } : [])),
      );
    // A hint may include sentences about one student's input. Keeps only the sentences common to the sample.
    const sentences = (checks[0]?.hint ?? '')
      .split(/(?<=\.) /)
      .filter((sentence) => checks.every(({ hint }) => hint?.includes(sentence)));
    const step = Math.min(...checks.map((check) => check.step));
    return [id, { summary: checks[0]?.mistakeSummary ?? id, hint: sentences.join(' '), step }] as const;
  });
  return Object.fromEntries(descriptions);
}

function toPageStudent(summary: StudentSummary): PageStudent {
  const { stem, student, status, score, automaticScore, steps, mistakes, lateDays, error } = summary;
  return {
    stem,
    name: escapeControlCharacters(student.name),
    id: student.id && escapeControlCharacters(student.id),
    late: student.late,
    lateDays,
    isOutdated: summary.outdated && true,
    isAdjusted: summary.entries?.length ? true : undefined,
    status,
    score,
    automaticScore,
    error: error && escapeControlCharacters(truncateText(error, MAX_ERROR_LENGTH)),
    steps,
    mistakes,
    review: summary.review.map(escapeReviewItem),
    resolvedReview: summary.resolvedReview?.map(escapeReviewItem),
  };
}

function escapeReviewItem({ reason, message }: ReviewItem): ReviewItem {
  return { reason, message: escapeControlCharacters(message) };
}
