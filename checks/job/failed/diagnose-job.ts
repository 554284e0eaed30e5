import { toApplicationId } from '../../../runner/hadoop/history/job-files.ts';
import { selectLoggedAttempt } from '../../../runner/hadoop/task-logs/attempts.ts';
import { Failure } from '../../../runner/messages/failure.ts';
import type { Text } from '../../../runner/messages/message.ts';
import { getMistakeText, type Mistake } from '../../../runner/messages/mistake.ts';
import { formatExcerpt } from '../../messages/excerpts.ts';
import { attemptMessages } from '../../messages/failed-job.ts';
import { jobMistakes } from '../../messages/mistakes/job.ts';
import { appendRerunHint, createRerunDetails, type Job, type JobContext } from '../job.ts';
import { diagnoseAttempt, getFailedAttempts } from './diagnose-attempt.ts';
import { diagnoseTraceback, type TracebackDiagnosis } from './diagnose-traceback.ts';
import { readTaskStderr } from './task-stderr.ts';

/**
 * Returns the Failure that explains why `job` did not succeed, based on its last failed attempt. The attempt's
 * stderr changes only the explanation.
 */
export async function diagnoseUnsuccessfulJob(job: Job, context: JobContext): Promise<Failure> {
  const { id, history } = job;
  const { spec, submission } = context;
  const loggedAttempt = selectLoggedAttempt(history);
  const taskStderr = loggedAttempt ? await readTaskStderr(job, loggedAttempt, context) : {};
  const stderr = taskStderr.excerpt;
  if (history.state === 'KILLED') {
    return new Failure(attemptMessages.killed({ id }), {
      ...createRerunDetails(jobMistakes['job-killed'], spec),
      stderr,
    });
  }
  const attempt = getFailedAttempts(job).at(-1);
  const { message, mistake } = (attempt && (await diagnoseAttempt(attempt, job, submission))) ?? {};
  const isCrash = attempt !== undefined && mistake === jobMistakes['script-crashed'];
  const traceback: TracebackDiagnosis = isCrash
    ? await diagnoseTraceback(taskStderr, attempt, job, submission).catch(() => ({}))
    : {};
  const errorLine = (attempt?.error ?? history.diagnostics).trim().split('\n', 1)[0];
  const text = [
    message ?? attemptMessages.unknownCause({ id, state: history.state }),
    traceback.message,
    isCrash ? taskStderr.note : undefined,
  ];
  return new Failure(text, {
    mistake: traceback.mistake ?? mistake,
    actual: message || !errorLine ? undefined : formatExcerpt(errorLine),
    stderr,
    hint: appendRerunHint(
      traceback.hint ?? getFailureHint(traceback.mistake ?? mistake, job, stderr !== undefined),
      spec,
    ),
  });
}

function getFailureHint(mistake: Mistake | undefined, { id }: Job, hasStderr: boolean): Text {
  const command = `yarn logs -applicationId ${toApplicationId(id)}`;
  if (!mistake) return attemptMessages.findCauseHint({ command });
  const hint = getMistakeText(mistake, 'hint');
  return mistake === jobMistakes['script-crashed'] && !hasStderr
    ? [hint, attemptMessages.printTracebackHint({ command })]
    : hint;
}
