import { KB } from '../../files/limits.ts';
import type { Attempt, JobHistory } from '../evidence.ts';

/** How much of the end of an attempt's stderr is read from a cluster, and packed by `grade collect`. */
export const STDERR_TAIL_BYTES = 16 * KB;

/** Returns the attempt whose stderr can explain an unsuccessful job: the last that failed, else the last that was killed. */
export function selectLoggedAttempt({ state, unsuccessfulAttempts }: JobHistory): Attempt | undefined {
  if (state === 'SUCCEEDED') return undefined;
  return (
    unsuccessfulAttempts.findLast(({ status }) => status === 'FAILED') ??
    unsuccessfulAttempts.findLast(({ container }) => container !== undefined)
  );
}

/** Returns the name of the file in a submission's history/ that has the stderr of the job `jobId`. */
export function getStderrFileName(jobId: string): string {
  return `${jobId}.stderr`;
}
