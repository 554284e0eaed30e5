import { appendFileSync, type Stats, statSync } from 'node:fs';

/** Returns undefined if `path` does not exist. Throws on any other error, such as EACCES. */
export function getStats(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function isDirectory(path: string): boolean {
  return getStats(path)?.isDirectory() ?? false;
}

/** Like getStats, but returns undefined on any error. For a `path` that may be inaccessible or invalid. */
export function tryGetStats(path: string): Stats | undefined {
  try {
    return getStats(path);
  } catch {
    return undefined;
  }
}

/** False if `path` is inaccessible or invalid. */
export function isFile(path: string): boolean {
  return tryGetStats(path)?.isFile() ?? false;
}

/** Replaces the file at `path` with `data` (a buffer, a string or chunks), or throws and leaves it unchanged. Keeps its mode, and follows a symlink to it. */
export async function writeFileAtomically(path: string, data: Buffer | Iterable<string>): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  const chunks = typeof data === 'string' || Buffer.isBuffer(data) ? [data] : data;
  // The library ignores a short write(2), as on a full disk. appendFileSync writes every byte or throws.
  writeFileAtomic.sync(path, '', {
    tmpfileCreated: (temporaryPath) => {
      for (const chunk of chunks) appendFileSync(temporaryPath, chunk);
    },
  });
}
