import type { StudentIds } from '../../engine/due-logs.ts';
import { createErrorResult } from '../../engine/result.ts';
import type { GradingSession } from '../../engine/session.ts';
import { getLanguage } from '../../messages/language.ts';
import { createRetryingMemo } from '../../utils/memoize.ts';
import { escapeControlCharacters } from '../../utils/text/escape.ts';
import type { Upload } from '../downloads/upload.ts';
import type { GradedUpload, WorkerOptions } from './protocol.ts';
import { WorkerProcess } from './worker-process.ts';

/** The timeout per submission, as a multiple of `wallSeconds`. It detects a hang in the grader, not in a program. */
const WALL_LIMITS_PER_SUBMISSION = 60;

/** Starts worker processes on demand and reuses them. A worker that exits affects only its current upload. */
export class WorkerPool {
  private readonly workers: WorkerProcess[] = [];
  private idleWorkers: WorkerProcess[] = [];
  private readonly sharedMemo = createRetryingMemo();
  private hasPrintedNotice = false;

  constructor(
    private readonly session: GradingSession,
    private readonly options: WorkerOptions,
  ) {}

  get hasPerStudentLogs(): boolean {
    return this.session.courseKey !== undefined;
  }

  /** Resolves to an `error` result if the worker exits or times out. Rejects only if a worker cannot start. */
  async gradeUpload(upload: Upload, students?: StudentIds): Promise<GradedUpload> {
    this.idleWorkers = this.idleWorkers.filter(({ isConnected }) => isConnected);
    const worker = this.idleWorkers.pop() ?? (await this.startWorker());
    try {
      const response = await worker.sendRequest({ kind: 'grade', upload, students });
      if (response.kind !== 'graded') {
        throw new Error(`Expected the response "graded" from the grading worker, got "${response.kind}".`);
      }
      this.idleWorkers.push(worker);
      return response.graded;
    } catch (error) {
      const { lab, seed } = this.session;
      return {
        result: createErrorResult({ lab: lab.config.title, submission: '', seed }, error),
        jobIds: [],
      };
    }
  }

  close(): void {
    for (const worker of this.workers) worker.disconnect();
  }

  private async startWorker(): Promise<WorkerProcess> {
    const timeoutSeconds = this.session.lab.config.limits.wallSeconds * WALL_LIMITS_PER_SUBMISSION;
    const worker = new WorkerProcess(this.session.getDataset(), timeoutSeconds, this.sharedMemo);
    this.workers.push(worker);
    const response = await worker.sendRequest({
      kind: 'initialize',
      language: getLanguage(),
      options: this.options,
      courseKey: this.session.courseKey,
    });
    if (response.kind === 'startup-error') throw new Error(response.message);
    if (response.kind === 'ready' && response.notice && !this.hasPrintedNotice) {
      this.hasPrintedNotice = true;
      process.stderr.write(`${escapeControlCharacters(response.notice)}\n`);
    }
    return worker;
  }
}
