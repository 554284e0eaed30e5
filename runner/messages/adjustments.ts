import { defineMessages } from './message.ts';

/** The lines that adjustments and the late penalty add to a feedback file. */
export const adjustmentMessages = defineMessages('adjustments', {
  finalScore:
    'Final score: {score}/{maxScore}, adjusted by the course staff (automatic score: {automaticScore}).',
  finalScoreAfterError: 'Final score: {score}/{maxScore}, set by the course staff.',
  finalScoreAfterPenalty:
    'Final score: {score}/{maxScore}, after the late penalty (automatic score: {automaticScore}).',
  scoreBeforePenalty: 'Before the late penalty: {score}/{maxScore}, set by the course staff.',
  latePenalty: {
    one: 'Late penalty: -{points}, for 1 started day at {percent}% of the maximum.',
    other: 'Late penalty: -{points}, for {count} started days at {percent}% of the maximum each.',
  },
  stepScore: 'Step {step}: {score}/{maxScore}, set by the course staff (automatic score: {automaticScore}).',
  comment: 'Comment from the course staff: {comment}',
  stepComment: 'Comment from the course staff on step {step}: {comment}',
  scaledGrade: 'On the scale of this assignment, {score}/{maxScore} is {grade}/{maxGrade}.',
  automaticResultFollows: 'The automatic result follows.',
});
