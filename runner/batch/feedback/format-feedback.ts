import { adjustmentMessages } from '../../messages/adjustments.ts';
import { formatText } from '../../messages/message.ts';
import { describeStepScore, reportMessages } from '../../messages/report.ts';
import type { LabOutline } from '../../reporters/html/page-data.ts';
import { renderText } from '../../reporters/text/render-text.ts';
import { escapeControlCharacters } from '../../utils/text/escape.ts';
import type { LmsGrade } from '../gradebook/fill-sheet.ts';
import { formatAdjustment } from '../review/format-adjustment.ts';
import { describeStudent } from '../student.ts';
import type { StudentResult, StudentSummary } from '../summary.ts';

/** Returns a student's feedback file. Without the BOM, browsers and Notepad may decode it as a legacy encoding. */
export function formatFeedback({ adjustment }: StudentSummary, result: StudentResult): string {
  const heading = [result.lab, describeStudent(result.student)].map(escapeControlCharacters);
  const paragraphs = [
    heading.join('\n'),
    ...(adjustment
      ? [
          formatAdjustment(adjustment, result).join('\n'),
          formatText(adjustmentMessages.automaticResultFollows()),
        ]
      : []),
    renderText({ ...result, review: [] }, { color: false }),
  ];
  return `\ufeff${paragraphs.join('\n\n')}`;
}

/** Returns the lines of a comment in the LMS: the score, the adjustments, the steps that lost points and the scaling. */
export function formatFeedbackSummary(
  summary: StudentSummary,
  outline: LabOutline,
  { grade, maxGrade }: LmsGrade,
): string[] {
  const { adjustment, status, score = 0, automaticScore = 0, automaticSteps } = summary;
  const steps = outline.steps.flatMap((step, index) => {
    const stepScore = automaticSteps[index];
    return stepScore === undefined ? [] : { ...step, score: stepScore };
  });
  const lostPoints = steps.flatMap((step, index) => {
    const finalScore = summary.steps[index]?.score ?? 0;
    return finalScore < step.maxScore ? formatText(describeStepScore({ ...step, score: finalScore })) : [];
  });
  return [
    ...(adjustment?.score === undefined
      ? [formatText(reportMessages.score({ score, maxScore: outline.maxScore }))]
      : []),
    ...(adjustment ? formatAdjustment(adjustment, { status, score: automaticScore, steps }) : []),
    ...lostPoints,
    ...(maxGrade === outline.maxScore
      ? []
      : [formatText(adjustmentMessages.scaledGrade({ score, maxScore: outline.maxScore, grade, maxGrade }))]),
  ];
}
