import { setTimeout as sleep } from 'node:timers/promises';
import { splitPath } from '../../files/file-tree.ts';
import { clusterMessages } from '../../messages/cluster.ts';
import { formatText } from '../../messages/message.ts';
import { type HttpClient, type HttpResponse, NoResponseError } from './http-client.ts';
import { parseRemoteException } from './remote-exception.ts';

export interface NameNodeOptions {
  urls: string[];
  user: string;
  /** Appended to the error message if no NameNode is reachable. */
  hint: string;
}

export type NameNodeResponse = HttpResponse & { url: URL };

export class PermissionDeniedError extends Error {}

/** Exceptions after which a retry may succeed. */
const TRANSIENT_EXCEPTIONS = ['RetriableException', 'SafeModeException', 'StandbyException'];
const RETRY_DELAY_MS = 200;

/** Sends requests to the active NameNode, with failover and retries. */
export class NameNodes {
  #activeIndex = 0;
  /** The retry deadline. All requests share it, so the total wait is at most `retryMs`. */
  #retryUntil: number | undefined;

  constructor(
    private readonly http: HttpClient,
    private readonly options: NameNodeOptions,
  ) {}

  /**
   * Sends `operation` on `path` to each NameNode until one serves it. Returns undefined if `path` does not exist.
   * `query` has further parameters, each after an `&`.
   */
  async sendRequest(
    operation: 'LISTSTATUS' | 'OPEN',
    path: string,
    query = '',
  ): Promise<NameNodeResponse | undefined> {
    const { urls, user, hint } = this.options;
    const resource = splitPath(path).map(encodeURIComponent).join('/');
    const errorMessages: string[] = [];
    let isRetryable = false;
    for (const base of [...urls.slice(this.#activeIndex), ...urls.slice(0, this.#activeIndex)]) {
      const url = new URL(
        `${base}/webhdfs/v1/${resource}?op=${operation}&user.name=${encodeURIComponent(user)}${query}`,
      );
      const response = await this.http.get(url).catch((error: NoResponseError) => error);
      if (response instanceof NoResponseError) {
        errorMessages.push(`${base}: ${response.message}`);
        continue;
      }
      const { exception, reason } =
        response.status < 400 ? { exception: undefined, reason: '' } : parseRemoteException(response);
      if (exception === undefined || exception === 'FileNotFoundException') {
        this.#activeIndex = urls.indexOf(base);
        return exception ? undefined : { ...response, url };
      }
      if (!TRANSIENT_EXCEPTIONS.includes(exception)) {
        const ErrorClass = exception === 'AccessControlException' ? PermissionDeniedError : Error;
        throw new ErrorClass(formatText(clusterMessages.refusedRead({ path, user, url: base, reason })));
      }
      errorMessages.push(`${base}: ${reason}`);
      isRetryable = true;
    }

    const summary = formatText(
      clusterMessages.unreachable({
        causes: errorMessages.join(formatText(clusterMessages.addressSeparator())),
      }),
    );
    if (!isRetryable) throw new Error(`${summary} ${hint}`);
    this.#retryUntil ??= Date.now() + this.http.timeouts.retryMs;
    if (Date.now() >= this.#retryUntil) throw new Error(formatText(clusterMessages.tryAgain({ summary })));
    await sleep(RETRY_DELAY_MS);
    return this.sendRequest(operation, path, query);
  }
}
