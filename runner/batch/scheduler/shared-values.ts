// Both ends of the SharedMemo of a class run. The parent stores the values, and the workers compute them.
import type { SharedMemo } from '../../engine/check.ts';
import { createRetryingMemo } from '../../utils/memoize.ts';
import type { SharedValueMessage, SharedValueResponse } from './protocol.ts';

/** The parent's end for one worker. */
export class SharedValueServer {
  /** The computations that this worker owes, by key. */
  private readonly pending = new Map<string, { resolve: (json: string) => void; reject: () => void }>();
  private isClosed = false;

  constructor(
    private readonly memo: SharedMemo,
    private readonly send: (response: SharedValueResponse) => Promise<void>,
  ) {}

  handleMessage(message: SharedValueMessage): void {
    const { key } = message;
    if (message.kind === 'value-request') return void this.respond(key).catch(() => {});
    if (message.kind === 'value-computed') this.pending.get(key)?.resolve(message.json);
    else this.pending.get(key)?.reject();
    this.pending.delete(key);
  }

  /** Call when the worker has exited, so that other workers compute what it owed. */
  close(): void {
    this.isClosed = true;
    for (const { reject } of this.pending.values()) reject();
  }

  private async respond(key: string): Promise<void> {
    let isComputedByWorker = false;
    const json = await this.memo(key, async () => {
      if (this.isClosed) throw new Error(`The worker exited before it computed ${key}.`);
      isComputedByWorker = true;
      void this.send({ kind: 'value-response', key });
      return new Promise<string>((resolve, reject) => this.pending.set(key, { resolve, reject }));
    });
    if (!isComputedByWorker) await this.send({ kind: 'value-response', key, json });
  }
}

/** The worker's end. */
export class SharedValueClient {
  private readonly memo = createRetryingMemo();
  private readonly waiting = new Map<string, (json: string | undefined) => void>();

  constructor(private readonly send: (message: SharedValueMessage) => Promise<void>) {}

  readonly computeShared: SharedMemo = <Value>(key: string, compute: () => Promise<Value>) =>
    this.memo(key, async (): Promise<Value> => {
      const json = await new Promise<string | undefined>((resolve) => {
        this.waiting.set(key, resolve);
        void this.send({ kind: 'value-request', key });
      });
      if (json !== undefined) return JSON.parse(json) as Value;
      try {
        const value = await compute();
        await this.send({ kind: 'value-computed', key, json: JSON.stringify(value) });
        return value;
      } catch (error) {
        await this.send({ kind: 'value-abandoned', key });
        throw error;
      }
    });

  handleResponse({ key, json }: SharedValueResponse): void {
    this.waiting.get(key)?.(json);
    this.waiting.delete(key);
  }
}
