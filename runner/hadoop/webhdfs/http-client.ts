import type { ClientRequest, IncomingMessage } from 'node:http';
import { formatMegabytes, TREE_LIMITS } from '../../files/limits.ts';
import { clusterMessages } from '../../messages/cluster.ts';
import { formatText } from '../../messages/message.ts';
import { memoizeByKey } from '../../utils/memoize.ts';

export interface HttpResponse {
  status: number;
  location?: string;
  contentType?: string;
  body: Buffer;
}

/** Timeouts for WebHDFS requests, in milliseconds. */
export interface Timeouts {
  /** The maximum time without receiving data. */
  idleMs: number;
  /** The maximum time for one complete response, even if data keeps arriving. */
  responseMs: number;
  /** The total time for retries while a NameNode reports a transient error. */
  retryMs: number;
}

export const DEFAULT_TIMEOUTS: Timeouts = { idleMs: 8000, responseMs: 30_000, retryMs: 3000 };

/** No complete response was received. Callers prefix the message with the server's URL. */
export class NoResponseError extends Error {}

const CLIENT_CLOSED = 'GET canceled: the HTTP client is closed';
const ERROR_DESCRIPTIONS = new Map([
  ['ECONNREFUSED', clusterMessages.connectionRefused()],
  ['ECONNRESET', clusterMessages.connectionReset()],
  ['ENOTFOUND', clusterMessages.unknownHost()],
  ['EAI_AGAIN', clusterMessages.unknownHost()],
]);

/**
 * Sends GET requests over keep-alive connections. Avoids `fetch`, which takes longer to load than a step takes to
 * grade.
 */
export class HttpClient {
  /** By origin. After one timeout, later requests to that origin fail immediately with the same reason. */
  readonly #timeoutReasons = new Map<string, string>();
  readonly #closers: (() => void)[] = [];
  readonly #getTransport = memoizeByKey((protocol: string) => {
    // An `import` of these modules would load `fetch` too, from Node 22 on.
    const { Agent, get } =
      protocol === 'https:' ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http');
    const agent = new Agent({ keepAlive: true, maxSockets: 8 });
    this.#closers.push(() => agent.destroy());
    return (url: URL): ClientRequest => get(url, { agent, headers: { accept: 'application/json, */*' } });
  });
  #closed = false;

  constructor(readonly timeouts: Timeouts) {}

  async get(url: URL): Promise<HttpResponse> {
    if (this.#closed) throw new NoResponseError(CLIENT_CLOSED);
    const request = this.#getTransport(url.protocol)(url);
    try {
      return await this.#waitForResponse(request, url.origin);
    } catch (error) {
      request.destroy();
      if (error instanceof NoResponseError) throw error;
      const { code = '', message } = error as NodeJS.ErrnoException;
      // Retries, because the server may close an idle connection just as it is reused.
      if (code === 'ECONNRESET' && request.reusedSocket) return this.get(url);
      const description = ERROR_DESCRIPTIONS.get(code);
      throw new NoResponseError(
        formatText(
          clusterMessages.requestFailed({
            reason: description ? `${formatText(description)} (${code})` : message || code,
          }),
        ),
      );
    }
  }

  close(): void {
    this.#closed = true;
    for (const close of this.#closers) close();
  }

  #waitForResponse(request: ClientRequest, origin: string): Promise<HttpResponse> {
    return new Promise((resolve, reject) => {
      request.on('error', reject);
      request.on('response', (response) => void readResponse(response).then(resolve, reject));
      // The timers start when a socket is assigned, so that time in the agent's queue does not count.
      request.on('socket', (socket) => {
        const rejectWithTimeout = (reason: string): void => {
          this.#timeoutReasons.set(origin, reason);
          reject(new NoResponseError(reason));
        };
        const earlierReason = this.#closed ? CLIENT_CLOSED : this.#timeoutReasons.get(origin);
        if (earlierReason) return rejectWithTimeout(earlierReason);
        const { idleMs, responseMs } = this.timeouts;
        const idleTimer = setTimeout(
          rejectWithTimeout,
          idleMs,
          formatText(clusterMessages.idleTimeout({ milliseconds: idleMs })),
        );
        const responseTimer = setTimeout(
          rejectWithTimeout,
          responseMs,
          formatText(clusterMessages.responseTimeout({ milliseconds: responseMs })),
        );
        const resetIdleTimer = (): void => void idleTimer.refresh();
        socket.on('data', resetIdleTimer);
        request.on('close', () => {
          socket.off('data', resetIdleTimer);
          clearTimeout(idleTimer);
          clearTimeout(responseTimer);
        });
      });
    });
  }
}

function readResponse(response: IncomingMessage): Promise<HttpResponse> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    response.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= TREE_LIMITS.fileBytes) chunks.push(chunk);
      else reject(new Error(`response body exceeds the limit of ${formatMegabytes(TREE_LIMITS.fileBytes)}`));
    });
    response.on('error', reject);
    response.on('end', () => {
      resolve({
        status: response.statusCode ?? 0,
        location: response.headers.location,
        contentType: response.headers['content-type'],
        body: Buffer.concat(chunks),
      });
    });
  });
}
