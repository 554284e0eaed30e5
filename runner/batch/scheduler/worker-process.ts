import { execa } from 'execa';
import type { Dataset } from '../../dataset/dataset.ts';
import type { SharedMemo } from '../../engine/check.ts';
import { getErrorMessage } from '../../utils/errors.ts';
import { getBundlePath } from '../../utils/package-paths.ts';
import type {
  CountsRequest,
  ParentMessage,
  WorkerMessage,
  WorkerRequest,
  WorkerResponse,
} from './protocol.ts';
import { SharedValueServer } from './shared-values.ts';

/** The largest delay that `setTimeout` accepts. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const RESPONSE_KINDS: readonly WorkerMessage['kind'][] = ['ready', 'startup-error', 'graded'];

/** The parent's side of one worker. It starts the process and serves its requests for expected counts and shared values. */
export class WorkerProcess {
  private readonly subprocess = execa(
    process.execPath,
    [...process.execArgv, getBundlePath('runner/batch/scheduler/grader.worker.ts')],
    {
      ipc: true,
      // Otherwise execa retains every message, and so every result.
      buffer: false,
      reject: false,
      // The worker exits on disconnect. A signal would skip its exit handlers.
      cleanup: false,
      // Unset to skip loading the certificates at startup: a worker opens no TLS connection.
      env: { NODE_EXTRA_CA_CERTS: undefined },
      stdio: ['ignore', 'ignore', 'inherit'],
    },
  );

  constructor(
    private readonly dataset: Dataset,
    private readonly timeoutSeconds: number,
    sharedMemo: SharedMemo,
  ) {
    const sharedValues = new SharedValueServer(sharedMemo, (response) => this.sendMessage(response));
    // This rejects only if the process fails, which `sendRequest` reports.
    this.serveRequests(sharedValues)
      .finally(() => sharedValues.close())
      .catch(() => {});
  }

  get isConnected(): boolean {
    return this.subprocess.connected;
  }

  disconnect(): void {
    if (this.isConnected) this.subprocess.disconnect();
  }

  /** Resolves to the response. Rejects if the process exits first, and sends it SIGKILL after `timeoutSeconds`. */
  async sendRequest(request: WorkerRequest): Promise<WorkerResponse> {
    const { subprocess, timeoutSeconds } = this;
    const watchdog = setTimeout(
      () => subprocess.kill('SIGKILL'),
      Math.min(timeoutSeconds * 1000, MAX_TIMEOUT_MS),
    );
    try {
      const [response] = await Promise.all([
        subprocess.getOneMessage({
          filter: (message) => RESPONSE_KINDS.includes((message as WorkerMessage).kind),
        }),
        this.sendMessage(request),
      ]);
      return response as WorkerResponse;
    } catch {
      const { signal, exitCode, cause } = await subprocess;
      if (subprocess.killed)
        throw new Error(`Grading timed out: no response from the worker for ${timeoutSeconds} s.`);
      const reason = signal ?? (exitCode === undefined ? getErrorMessage(cause) : `exit code ${exitCode}`);
      throw new Error(`The grading worker exited unexpectedly (${reason}).`);
    } finally {
      clearTimeout(watchdog);
    }
  }

  private async serveRequests(sharedValues: SharedValueServer): Promise<void> {
    for await (const message of this.subprocess.getEachMessage() as AsyncIterable<WorkerMessage>) {
      if (message.kind === 'counts-request') void this.sendExpectedCounts(message);
      if ('key' in message) sharedValues.handleMessage(message);
    }
  }

  private async sendExpectedCounts({ aggregatorName }: CountsRequest): Promise<void> {
    const response = await this.dataset.recount(aggregatorName).then(
      (counts) => ({ counts }),
      (error: unknown) => ({ error: getErrorMessage(error) }),
    );
    await this.sendMessage({ kind: 'counts-response', aggregatorName, ...response });
  }

  /** Sends `message` to the worker, and ignores a send error. */
  private async sendMessage(message: ParentMessage): Promise<void> {
    try {
      await this.subprocess.sendMessage(message);
    } catch {
      // After a failed send the channel is disconnected, which rejects the pending `sendRequest`.
    }
  }
}
