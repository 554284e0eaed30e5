import type { Container } from '../evidence.ts';
import type { HttpClient } from '../webhdfs/http-client.ts';
import { parseJsonBody } from '../webhdfs/remote-exception.ts';
import { STDERR_TAIL_BYTES } from './attempts.ts';

interface NodesResponse {
  nodes?: { node?: NodeInfo | NodeInfo[] } | null;
}

interface NodeInfo {
  nodeHTTPAddress?: string;
}

/** Hadoop 2.9 and later put a log between this header and this footer. Earlier versions send only the log. */
const HEADER = /^Container: [^]{0,1000}?\nLogContents:\n/;
const FOOTER = 'End of LogType:stderr.';

/**
 * Returns the end of the stderr of `container` from its NodeManager, or undefined if that no longer has it. A user
 * can write any address into a history file, so only a node that `resourceManager` lists is contacted.
 */
export async function readNodeManagerStderr(
  http: HttpClient,
  { resourceManager, user }: { resourceManager: string; user: string },
  { id, host, httpPort }: Container,
): Promise<Buffer | undefined> {
  const nodesUrl = new URL(`${resourceManager}/ws/v1/cluster/nodes?states=RUNNING,UNHEALTHY`);
  const nodes = [parseJsonBody<NodesResponse>(await http.get(nodesUrl))?.nodes?.node ?? []].flat();
  const address = `${host}:${httpPort}`;
  if (!nodes.some(({ nodeHTTPAddress }) => nodeHTTPAddress === address)) return undefined;

  const url = new URL(`http://${address}/ws/v1/node/containerlogs/${encodeURIComponent(id)}/stderr`);
  // In the ResourceManager's list, localhost means its own machine.
  if (url.hostname === 'localhost') url.hostname = nodesUrl.hostname;
  url.search = new URLSearchParams({ size: `-${STDERR_TAIL_BYTES}`, 'user.name': user }).toString();
  const { status, contentType = '', body } = await http.get(url);
  if (status !== 200 || !contentType.startsWith('text/plain')) return undefined;

  const start = HEADER.exec(body.toString('latin1', 0, 2000))?.[0].length;
  const end = start === undefined ? -1 : body.lastIndexOf(FOOTER);
  // A copy, which does not retain a large response.
  return Buffer.from(body.subarray(start, end < 0 ? undefined : end).subarray(-STDERR_TAIL_BYTES));
}
