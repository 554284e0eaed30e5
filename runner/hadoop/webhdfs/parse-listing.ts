import { clusterMessages } from '../../messages/cluster.ts';
import { formatText } from '../../messages/message.ts';
import type { NameNodeResponse } from './name-nodes.ts';
import { parseJsonBody, parseRemoteException } from './remote-exception.ts';

export interface FileStatus {
  /** Empty if the listed path is a file. */
  pathSuffix: string;
  type: string;
  length: number;
  modificationTime?: number;
}

interface ListStatusResponse {
  FileStatuses?: { FileStatus?: unknown };
}

const FILE_TYPES: unknown[] = ['FILE', 'DIRECTORY', 'SYMLINK'];
const MAX_EXCERPT_LENGTH = 200;

/** Parses the response to LISTSTATUS on `path`. Throws an Error if the body or any entry is malformed. */
export function parseListing(response: NameNodeResponse, path: string): FileStatus[] {
  const createError = (reason: string): Error =>
    new Error(formatText(clusterMessages.unlistable({ path, url: response.url.origin, reason })));
  const entries = parseJsonBody<ListStatusResponse>(response)?.FileStatuses?.FileStatus;
  if (!Array.isArray(entries)) throw createError(parseRemoteException(response).reason);
  return entries.map((entry: unknown, index) => {
    if (isFileStatus(entry) && (entry.pathSuffix !== '' || entries.length === 1)) return entry;
    const excerpt = JSON.stringify(entry).slice(0, MAX_EXCERPT_LENGTH);
    throw createError(`the entry at index ${index} has no valid pathSuffix, type or length (${excerpt})`);
  });
}

function isFileStatus(entry: unknown): entry is FileStatus {
  const { pathSuffix, type, length } = (entry ?? {}) as Record<string, unknown>;
  return (
    typeof pathSuffix === 'string' &&
    !/^\.\.?$|\//.test(pathSuffix) &&
    FILE_TYPES.includes(type) &&
    typeof length === 'number' &&
    Number.isInteger(length) &&
    length >= 0
  );
}
