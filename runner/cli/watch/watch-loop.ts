import { setTimeout as sleep } from 'node:timers/promises';
import { listSubmittedFiles } from '../../config/lab.ts';
import { DEFAULT_SEED } from '../../engine/check.ts';
import { createErrorResult } from '../../engine/result.ts';
import type { GradingSessionOptions } from '../../engine/session.ts';
import { IncrementalGrader, type Regrading } from '../../engine/watch/incremental-grader.ts';
import type { Submission } from '../../submission/submission.ts';
import { UsageError } from '../../utils/errors.ts';
import { DirectoryWatcher } from './directory-watcher.ts';

/** Joins the events of one save, such as a truncation and a write. */
const DEBOUNCE_MS = 3;
/** The interval of the polling for finished jobs, and for changes that raise no file system event. */
const POLL_INTERVAL_MS = 1500;
/** The grader's own output may go to such a file, so a change to one does not count as a save. */
const OUTPUT_FILE = /^[^.]*$|\.(txt|log|out|err|json|xml)$/;

export interface WatchOptions {
  /** The directory or archive to watch. */
  path: string;
  sessionOptions: GradingSessionOptions;
  openSubmission: () => Submission;
  /** Called before the first grading and before each one that a save causes. */
  onStart: () => void;
  /** Called after each save, and whenever the result changes. */
  onResult: (regrading: Regrading) => Promise<void>;
  /** Ends the loop. */
  signal: AbortSignal;
  pollIntervalMs?: number;
}

/** Grades a submission after each change until `signal` aborts. Rejects if the first grading has a UsageError. */
export async function watchSubmission(options: WatchOptions): Promise<void> {
  const { path, sessionOptions, signal, pollIntervalMs = POLL_INTERVAL_MS } = options;
  const { lab, seed = DEFAULT_SEED } = sessionOptions;
  const grader = new IncrementalGrader(sessionOptions, options.openSubmission);
  const unreportedSteps = new Set<number>();
  let [grading, waiting] = [new AbortController(), new AbortController()];
  let pendingCheck: Promise<void> | undefined;
  let previousResult: string | undefined;
  let hasUnreportedSave = true;

  /** Aborts the current grading if it has read a file that has since changed. */
  function abortIfOutdated(): void {
    const controller = grading;
    pendingCheck ??= sleep(DEBOUNCE_MS).then(async () => {
      pendingCheck = undefined;
      if (controller === grading && (await grader.hasChangedFiles().catch(() => true))) controller.abort();
    });
  }

  let isGrading = false;
  const watcher = new DirectoryWatcher(path, (name) => {
    hasUnreportedSave ||= !OUTPUT_FILE.test(name) || listSubmittedFiles(lab).includes(name);
    waiting.abort();
    if (isGrading) abortIfOutdated();
  });
  const stop = (): void => [grading, waiting].forEach((controller) => controller.abort());

  async function gradeAndReport(): Promise<void> {
    const isSave = hasUnreportedSave;
    hasUnreportedSave = false;
    if (isSave) options.onStart();
    isGrading = true;
    const { result, regradedSteps } = await grader.grade(grading.signal).catch((error: unknown) => {
      if (error instanceof UsageError && previousResult === undefined) throw error;
      return { result: createErrorResult({ submission: path, seed }, error), regradedSteps: [] };
    });
    isGrading = false;
    for (const step of regradedSteps) unreportedSteps.add(step);
    if (grading.signal.aborted) return void (hasUnreportedSave ||= isSave);
    const serialized = JSON.stringify(result);
    if (isSave || serialized !== previousResult)
      await options.onResult({ result, regradedSteps: [...unreportedSteps].sort((a, b) => a - b) });
    previousResult = serialized;
    unreportedSteps.clear();
  }

  signal.addEventListener('abort', stop);
  try {
    while (!signal.aborted) {
      [grading, waiting] = [new AbortController(), new AbortController()];
      await watcher.refresh();
      await gradeAndReport();
      if (signal.aborted) break;
      await grader.prepareNextGrading();
      await sleep(pollIntervalMs, undefined, { signal: waiting.signal }).catch(() => undefined);
      await sleep(DEBOUNCE_MS);
    }
  } finally {
    signal.removeEventListener('abort', stop);
    await Promise.all([watcher.close(), grader.close()]);
  }
}
