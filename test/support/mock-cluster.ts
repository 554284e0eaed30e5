import { once } from 'node:events';
import { createServer } from 'node:http';
import { posix } from 'node:path';
import { onTestFinished } from 'vitest';
import { createMemoryTree } from '../../runner/files/tree-builder.ts';
import { readRecordedFiles } from './reference-run.ts';

export const STAGING = '/tmp/hadoop-yarn/staging';
export const INTERMEDIATE = `${STAGING}/history/done_intermediate/root`;
export const DONE = `${STAGING}/history/done/2026/03/04/000000`;

/**
 * Starts a NameNode and a DataNode on loopback that serve the reference run over WebHDFS. A test may modify
 * `files`, and set `onNameNode` or `onDataNode` to a handler that returns true if it handled the request. The
 * NameNode awaits `beforeResponse`, if set.
 */
export async function startMockCluster() {
  const files = new Map();
  for (const [path, content] of Object.entries(readRecordedFiles())) {
    if (path.startsWith('hdfs/')) files.set(path.slice('hdfs'.length), content);
    if (path.startsWith('history/')) files.set(`${INTERMEDIATE}/${posix.basename(path)}`, content);
  }
  const cluster = { files, requests: [], onNameNode: () => false, onDataNode: () => false };

  cluster.dataNode = await startHttpServer((request, response) => {
    if (cluster.onDataNode(request, response)) return;
    const { offset = 0, length = Infinity } = request.query;
    if (files.has(request.path)) response.end(files.get(request.path).subarray(+offset, +offset + +length));
    else sendRemoteException(response, 404, 'FileNotFoundException', `File ${request.path} not found.`);
  });

  cluster.url = await startHttpServer(async (request, response) => {
    cluster.requests.push(request);
    if (cluster.onNameNode(request, response)) return;
    await cluster.beforeResponse?.(request);
    const statuses = request.op === 'LISTSTATUS' && (await listStatuses(files, request.path));
    if (statuses) return response.end(JSON.stringify({ FileStatuses: { FileStatus: statuses } }));
    if (files.has(request.path))
      return response.writeHead(307, { location: cluster.dataNode + request.url }).end();
    sendRemoteException(response, 404, 'FileNotFoundException', `File does not exist: ${request.path}`);
  });
  return cluster;
}

async function listStatuses(files, path) {
  if (files.has(path)) return [{ pathSuffix: '', type: 'FILE', length: files.get(path).length }];
  return (await createMemoryTree(files).list(path))?.map(({ name, kind, size }) => ({
    pathSuffix: name,
    type: kind === 'file' ? 'FILE' : 'DIRECTORY',
    length: size,
  }));
}

export function sendRemoteException(response, status, exception, message) {
  return response.writeHead(status).end(JSON.stringify({ RemoteException: { exception, message } }));
}

/** Starts an HTTP server on loopback until the test ends, and returns its URL. */
export async function startHttpServer(handleRequest) {
  const server = createServer(({ url }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
    const path = decodeURIComponent(pathname.replace('/webhdfs/v1', '').replaceAll('+', ' '));
    const query = Object.fromEntries(searchParams);
    handleRequest(
      { url, path, query, op: searchParams.get('op'), user: searchParams.get('user.name') },
      response,
    );
  });
  onTestFinished(() => server.close().closeAllConnections());
  return listenOnLoopback(server);
}

/** Starts and stops a loopback server, and returns its URL, which then refuses connections. */
export async function getStoppedServerUrl() {
  const server = createServer();
  const url = await listenOnLoopback(server);
  await once(server.close(), 'close');
  return url;
}

async function listenOnLoopback(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Formats `settings` as a Hadoop configuration file. */
export function createSiteXml(settings) {
  const properties = Object.entries(settings).map(
    ([name, value]) => `<property><name>${name}</name><value>${value}</value></property>`,
  );
  return `<?xml version="1.0"?>\n<configuration>${properties.join('\n')}</configuration>`;
}
