import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { UsageError } from '../../utils/errors.ts';
import { getStats } from '../../utils/file-system.ts';
import { ADJUSTMENTS_FILE, FEEDBACK_DIRECTORY, RESULTS_DIRECTORY, STATE_DIRECTORY } from './file-names.ts';

/** A lock that has not been refreshed for this long belongs to a killed process. */
const STALE_MS = 5000;
const REFRESH_MS = 1000;
/** 7.5 s in total, which outlasts the lock of a killed process. */
const RUN_RETRIES = { retries: 30, factor: 1, minTimeout: 250 };
const ADJUSTMENTS_RETRIES = { retries: 375, factor: 1, minTimeout: 20 };

/** Creates `outputDirectory` and locks it against other runs. Resolves to the function that releases it. */
export async function lockOutputDirectory(outputDirectory: string): Promise<() => Promise<void>> {
  for (const directory of ['', RESULTS_DIRECTORY, FEEDBACK_DIRECTORY, STATE_DIRECTORY].map((name) =>
    join(outputDirectory, name),
  )) {
    if (getStats(directory)?.isDirectory() === false)
      throw new UsageError(`${directory} is not a directory.`);
  }
  mkdirSync(join(outputDirectory, STATE_DIRECTORY), { recursive: true });
  const advice =
    'is locked by another run of grade class. Wait for it to finish, or choose another directory with -o.';
  return acquireLock(outputDirectory, 'lock', RUN_RETRIES, `${outputDirectory} ${advice}`);
}

/** Runs `task` with exclusive access to adjustments.csv and its state. A run does not block it for long. */
export async function runWithAdjustmentsLock<T>(outputDirectory: string, task: () => Promise<T>): Promise<T> {
  const message = `${join(outputDirectory, ADJUSTMENTS_FILE)} is locked by another process. Try again.`;
  const releaseLock = await acquireLock(outputDirectory, 'adjustments-lock', ADJUSTMENTS_RETRIES, message);
  return task().finally(releaseLock);
}

async function acquireLock(
  outputDirectory: string,
  name: string,
  retries: typeof RUN_RETRIES,
  lockedMessage: string,
): Promise<() => Promise<void>> {
  const lockfilePath = join(outputDirectory, STATE_DIRECTORY, name);
  try {
    // The library keeps one lock per first argument in a process.
    return await lock(lockfilePath, {
      lockfilePath,
      realpath: false,
      stale: STALE_MS,
      update: REFRESH_MS,
      retries,
      onCompromised: () => {
        throw new UsageError(
          `The lock on ${outputDirectory} was removed or taken over. Run the command again.`,
        );
      },
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    throw new UsageError(lockedMessage);
  }
}
