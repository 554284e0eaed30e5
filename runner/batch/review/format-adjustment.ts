import type { Result, StepResult } from '../../engine/result.ts';
import { adjustmentMessages } from '../../messages/adjustments.ts';
import { formatText, type Message } from '../../messages/message.ts';
import { escapeLayoutCharacters } from '../../utils/text/escape.ts';
import type { Adjustment } from '../summary.ts';

type AutomaticScores = Pick<Result, 'status' | 'score'> & {
  steps: Pick<StepResult, 'step' | 'score' | 'maxScore'>[];
};

/** Returns the lines that tell the student about `adjustment`, with the automatic scores of `result`. */
export function formatAdjustment(adjustment: Adjustment, result: AutomaticScores): string[] {
  const { steps, comments } = adjustment;
  const stepMessages = result.steps.flatMap((automatic) =>
    steps
      .filter(({ step }) => step === automatic.step)
      .map((adjusted) =>
        adjustmentMessages.stepScore({
          ...adjusted,
          maxScore: automatic.maxScore,
          automaticScore: automatic.score,
        }),
      ),
  );
  const commentMessages = comments.map(({ step, comment: text }) => {
    const comment = text.replace(/[^\n\t]+/g, escapeLayoutCharacters);
    return step === undefined
      ? adjustmentMessages.comment({ comment })
      : adjustmentMessages.stepComment({ step, comment });
  });
  const messages = [...describeTotal(adjustment, result), ...stepMessages, ...commentMessages];
  return [...new Set(messages.map((message) => formatText(message)))];
}

function describeTotal({ score, maxScore, latePenalty }: Adjustment, result: AutomaticScores): Message[] {
  if (score === undefined) return [];
  const automaticScore = result.score;
  const isError = result.status === 'error';
  if (!latePenalty) {
    return [
      isError
        ? adjustmentMessages.finalScoreAfterError({ score, maxScore })
        : adjustmentMessages.finalScore({ score, maxScore, automaticScore }),
    ];
  }
  const { days: count, percent, points, staffScore } = latePenalty;
  return [
    isError
      ? adjustmentMessages.finalScoreAfterError({ score, maxScore })
      : adjustmentMessages.finalScoreAfterPenalty({ score, maxScore, automaticScore }),
    ...(staffScore === undefined
      ? []
      : [adjustmentMessages.scoreBeforePenalty({ score: staffScore, maxScore })]),
    adjustmentMessages.latePenalty({ count, percent, points }),
  ];
}
