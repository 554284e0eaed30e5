import { clusterMessages } from '../../messages/cluster.ts';
import { formatText } from '../../messages/message.ts';
import type { HttpResponse } from './http-client.ts';

/** A parsed error response. */
export interface RemoteException {
  /** The Java class name, such as `SafeModeException`. Empty if the response is not from Hadoop. */
  exception: string;
  /** A description for error messages. */
  reason: string;
}

const EXCEPTION_DESCRIPTIONS = new Map([
  ['AccessControlException', clusterMessages.permissionDenied()],
  ['StandbyException', clusterMessages.standby()],
  ['SafeModeException', clusterMessages.safeMode()],
  ['RetriableException', clusterMessages.starting()],
]);

export function parseRemoteException(response: HttpResponse): RemoteException {
  const { exception, message } =
    parseJsonBody<{ RemoteException?: Record<string, unknown> }>(response)?.RemoteException ?? {};
  if (typeof exception === 'string') {
    return {
      exception,
      reason: `${formatText(EXCEPTION_DESCRIPTIONS.get(exception) ?? exception)} (${createExcerpt(String(message))})`,
    };
  }
  if (response.status === 401)
    return {
      exception: '',
      reason: formatText(clusterMessages.authenticationRequired()),
    };
  const excerpt = createExcerpt(response.body.toString('utf8', 0, 2000).replace(/<[^>]*>/g, ' '));
  return {
    exception: '',
    reason: formatText(
      clusterMessages.notWebhdfs({
        status: response.status,
        body: excerpt || formatText(clusterMessages.emptyBody()),
      }),
    ),
  };
}

/** Returns undefined if `body` is not JSON. Does not validate the result against `T`. */
export function parseJsonBody<T>({ body }: HttpResponse): T | undefined {
  try {
    return JSON.parse(body.toString()) as T;
  } catch {
    return undefined;
  }
}

/** Returns the first 200 characters of `text` on one line, without a Java stack trace. */
function createExcerpt(text: string): string {
  return text
    .replace(/\n\s+at .*/s, '')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, 200);
}
