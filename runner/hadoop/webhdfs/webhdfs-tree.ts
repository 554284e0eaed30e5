import { type FileTree, isIgnoredFile, splitPath, type TreeEntry } from '../../files/file-tree.ts';
import { clusterMessages } from '../../messages/cluster.ts';
import { formatText } from '../../messages/message.ts';
import { type HttpClient, type HttpResponse, NoResponseError } from './http-client.ts';
import { type NameNodeOptions, type NameNodeResponse, NameNodes } from './name-nodes.ts';
import { type FileStatus, parseListing } from './parse-listing.ts';
import { parseRemoteException } from './remote-exception.ts';

export interface WebHdfsTree extends FileTree {
  /** Returns exactly `length` bytes of `file`, or throws. */
  readRange: (file: string, offset: number, length: number) => Promise<Buffer>;
}

/** Creates a tree for a live HDFS. Verifies each file against its listed length. Never throws a Failure. */
export function createWebHdfsTree(http: HttpClient, options: NameNodeOptions): WebHdfsTree {
  const nameNodes = new NameNodes(http, options);
  /** Error messages by host, for DataNodes that are reachable only on the NameNode's host. */
  const unreachable = new Map<string, string>();
  const listedLengths = new Map<string, number>();

  async function fetchFromDataNode(path: string, redirect: NameNodeResponse): Promise<HttpResponse> {
    const dataNodeUrl = new URL(redirect.location ?? '', redirect.url);
    // In a redirect, localhost means the NameNode's machine, which may not be this one.
    if (dataNodeUrl.hostname === 'localhost') dataNodeUrl.hostname = redirect.url.hostname;
    let errorMessage = unreachable.get(dataNodeUrl.host);
    if (errorMessage === undefined) {
      const response = await http.get(dataNodeUrl).catch((error: NoResponseError) => error);
      if (!(response instanceof NoResponseError)) return response;
      errorMessage = `${dataNodeUrl.origin}: ${response.message}`;
    }
    // Falls back to the NameNode's host: a DataNode's name often resolves only inside the container or VM that runs
    // both.
    const fallbackUrl = Object.assign(new URL(dataNodeUrl), { hostname: redirect.url.hostname });
    if (fallbackUrl.host !== dataNodeUrl.host) {
      const response = await http.get(fallbackUrl).catch((error: NoResponseError) => error);
      if (!(response instanceof NoResponseError)) {
        unreachable.set(dataNodeUrl.host, errorMessage);
        return response;
      }
      errorMessage += formatText(
        clusterMessages.fallbackAddress({ url: fallbackUrl.origin, reason: response.message }),
      );
    }
    throw new Error(formatText(clusterMessages.unreachableDataNode({ path, causes: errorMessage })));
  }

  async function listStatuses(path: string): Promise<FileStatus[] | undefined> {
    const response = await nameNodes.sendRequest('LISTSTATUS', path);
    return response && parseListing(response, path);
  }

  async function fetchLength(file: string): Promise<number | undefined> {
    const [status] = (await listStatuses(file)) ?? [];
    return status?.pathSuffix === '' ? status.length : undefined;
  }

  async function fetchContent(
    file: string,
    query?: string,
  ): Promise<{ origin: string; body: Buffer } | undefined> {
    const redirect = await nameNodes.sendRequest('OPEN', file, query);
    if (!redirect) return undefined;
    // An HttpFS gateway sends the content itself.
    const response = redirect.location === undefined ? redirect : await fetchFromDataNode(file, redirect);
    const { origin } = new URL(redirect.location ?? '', redirect.url);
    const isHtml = /^text\/html\b/i.test(response.contentType ?? '');
    if (response.status === 200 && !isHtml) return { origin, body: response.body };
    const { exception, reason } = parseRemoteException(response);
    if (exception === 'FileNotFoundException') return undefined;
    throw new Error(formatText(clusterMessages.refusedDataNodeRead({ path: file, url: origin, reason })));
  }

  return {
    list: async (directory) => {
      const statuses = await listStatuses(directory);
      // The listing of a file is one entry with an empty name.
      if (!statuses || statuses[0]?.pathSuffix === '') return undefined;
      for (const { pathSuffix, length } of statuses)
        listedLengths.set(normalizePath(`${directory}/${pathSuffix}`), length);
      return statuses.filter(({ pathSuffix }) => !isIgnoredFile(pathSuffix)).map(toTreeEntry);
    },
    read: async (file) => {
      const first = await fetchContent(file);
      if (!first || first.body.length === listedLengths.get(normalizePath(file))) return first?.body;
      // The file was not listed, or may have changed since: compare with its current length.
      const expectedLength = await fetchLength(file);
      if (expectedLength === undefined) return undefined;
      const content = first.body.length === expectedLength ? first : await fetchContent(file);
      if (!content || content.body.length === expectedLength) return content?.body;
      throw new Error(
        formatText(
          clusterMessages.truncatedResponse({
            path: file,
            url: content.origin,
            actual: content.body.length,
            expected: expectedLength,
          }),
        ),
      );
    },
    readRange: async (file, offset, length) => {
      const content = await fetchContent(file, `&offset=${offset}&length=${length}`);
      if (content?.body.length === length) return content.body;
      throw new Error(
        `Cannot read ${length} bytes at offset ${offset} of ${file}: got ${content?.body.length ?? 0} bytes.`,
      );
    },
    close: () => http.close(),
  };
}

function normalizePath(path: string): string {
  return splitPath(path).join('/');
}

function toTreeEntry({ pathSuffix, type, length, modificationTime }: FileStatus): TreeEntry {
  return {
    name: pathSuffix,
    kind: type === 'DIRECTORY' ? 'directory' : 'file',
    size: length,
    modificationTime,
  };
}
