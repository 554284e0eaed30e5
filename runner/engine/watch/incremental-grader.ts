import { join } from 'node:path';
import { MANIFEST_FILE } from '../../dataset/logs-manifest.ts';
import type { Sandbox, SandboxSession } from '../../sandbox/sandbox.ts';
import type { Submission } from '../../submission/submission.ts';
import { isDirectory } from '../../utils/file-system.ts';
import { createRetryingMemo } from '../../utils/memoize.ts';
import { gradeSubmission, type GradingRequest } from '../grade-submission.ts';
import type { Result } from '../result.ts';
import { createGradingSession, type GradingSession, type GradingSessionOptions } from '../session.ts';
import { applyCheckCache, type CheckCache, hasChangedFiles } from './check-cache.ts';
import { createFingerprinter, getFileVersion } from './fingerprints.ts';

/** Shrinking adds shared values for each new program, so the memo is replaced after this many regradings. */
const MAX_SHARED_MEMO_AGE = 20;

export interface Regrading {
  result: Result;
  /** The steps in which a check ran, in ascending order. */
  regradedSteps: number[];
}

/** Grades successive states of one submission, and runs only the checks that a change affects. */
export class IncrementalGrader {
  readonly #cache: CheckCache = new Map();
  readonly #sandboxSessions = new Set<SandboxSession>();
  readonly #regradedSteps = new Set<number>();
  #session?: { logsVersion: string; value: GradingSession };
  #sandbox?: Sandbox;
  #sharedMemo = { age: 0, compute: createRetryingMemo() };
  #signal = AbortSignal.abort();

  constructor(
    private readonly options: GradingSessionOptions,
    private readonly openSubmission: () => Submission,
  ) {}

  /** Calls must not overlap. If `signal` aborts, the programs are terminated and the result is meaningless. */
  async grade(signal: AbortSignal): Promise<Regrading> {
    const session = await this.#getSession();
    await session.getPlan();
    const submission = this.openSubmission();
    const cancel = (): void => void Promise.allSettled([submission.close(), this.#closeSandboxSessions()]);
    this.#signal = signal;
    this.#regradedSteps.clear();
    signal.addEventListener('abort', cancel);
    try {
      const result = await session.gradeSubmission(submission);
      return { result, regradedSteps: [...this.#regradedSteps].sort((a, b) => a - b) };
    } finally {
      signal.removeEventListener('abort', cancel);
      await submission.close();
    }
  }

  /** Whether a file has changed since a check read it. May be called during `grade`. */
  async hasChangedFiles(): Promise<boolean> {
    const submission = this.openSubmission();
    return hasChangedFiles(this.#cache, createFingerprinter(this.options.lab, submission)).finally(
      submission.close,
    );
  }

  /** Ends the servers of the last grading and starts the next one, after the caller has shown the result. */
  async prepareNextGrading(): Promise<void> {
    if (this.#regradedSteps.size > 0 && ++this.#sharedMemo.age >= MAX_SHARED_MEMO_AGE)
      this.#sharedMemo = { age: 0, compute: createRetryingMemo() };
    await Promise.all([this.#closeSandboxSessions(), this.#sandbox?.prestartServer()]);
  }

  async close(): Promise<void> {
    await Promise.all([this.#closeSandboxSessions(), this.#sandbox?.close()]);
  }

  async #closeSandboxSessions(): Promise<void> {
    const closings = [...this.#sandboxSessions].map(async (sandboxSession) => {
      await sandboxSession.close();
      this.#sandboxSessions.delete(sandboxSession);
    });
    await Promise.all(closings);
  }

  /** A session caches the expected counts, so it is replaced if the logs change. */
  async #getSession(): Promise<GradingSession> {
    const { data } = this.options.lab.config;
    const directory = this.options.logs ?? data?.folder;
    const names = [...(data?.files ?? []), MANIFEST_FILE];
    const logsVersion =
      directory && isDirectory(directory)
        ? names.map((name) => getFileVersion(join(directory, name))).join()
        : '';
    if (this.#session?.logsVersion !== logsVersion) {
      await this.close();
      this.#cache.clear();
      this.#sandbox = undefined;
      const value = createGradingSession({ ...this.options, grade: (request) => this.#grade(request) });
      this.#session = { logsVersion, value };
    }
    return this.#session.value;
  }

  #grade(request: GradingRequest): Promise<Result> {
    const { plan, submission, dataset, openSandbox } = request;
    const signal = this.#signal;
    return gradeSubmission({
      ...request,
      plan: applyCheckCache(plan, this.#cache, JSON.stringify(dataset.origin), {
        getFingerprint: createFingerprinter(plan.lab, submission),
        signal,
        onRun: (step) => this.#regradedSteps.add(step),
      }),
      computeShared: this.#sharedMemo.compute,
      openSandbox: async () => {
        const sandbox = await openSandbox().catch((error: unknown) => {
          // The session would keep the error, which may be temporary.
          this.#session = undefined;
          throw error;
        });
        this.#sandbox = sandbox;
        const openSession: Sandbox['openSession'] = (files) => {
          signal.throwIfAborted();
          const sandboxSession = sandbox.openSession(files);
          this.#sandboxSessions.add(sandboxSession);
          // `prepareNextGrading` closes it, so that the result does not wait for its servers to exit.
          return { ...sandboxSession, close: () => Promise.resolve() };
        };
        return { ...sandbox, openSession };
      },
    });
  }
}
