import { posix } from 'node:path';
import { Failure } from '../messages/failure.ts';
import { archiveMessages } from '../messages/files.ts';
import { memoizeByKey } from '../utils/memoize.ts';
import type { ArchiveTree } from './archive-tree.ts';
import { ARCHIVE_EXTENSION, createUnreadableArchiveFailure, isTar, isZip } from './archives.ts';
import { type FileTree, joinPath, splitPath, type TreeEntry } from './file-tree.ts';
import { ARCHIVE_LIMITS, formatMegabytes, TREE_LIMITS } from './limits.ts';
import type { ArchiveQuota } from './open-tar.ts';
import { openZip } from './zip/open-zip.ts';

/**
 * Makes paths continue into archives at any depth, as in `work.zip/code.tar.gz/mapper.py`. An archive is still listed
 * and read as a file. It is opened when its own path is first listed, and that call throws if it is unreadable.
 */
export function mountArchives(root: FileTree): FileTree {
  const quota: ArchiveQuota = {
    entries: TREE_LIMITS.entries,
    decompressedBytes: ARCHIVE_LIMITS.decompressedBytes,
  };
  const openedArchives: ArchiveTree[] = [];
  let archiveCount = 0;
  let bufferedBytes = 0;

  async function openArchive(path: string, { name, size, localPath }: TreeEntry): Promise<ArchiveTree> {
    if (!isZip(name) && !isTar(name)) {
      throw createUnreadableArchiveFailure(archiveMessages.unsupported({ path }));
    }
    if (++archiveCount > ARCHIVE_LIMITS.count) {
      throw createUnreadableArchiveFailure(
        archiveMessages.tooManyArchives({ path, limit: ARCHIVE_LIMITS.count }),
      );
    }
    if (isTar(name)) {
      const content = await readArchive(path, size);
      return (await import('./open-tar.ts')).openTar(content, quota, path);
    }
    return openZip(localPath ?? (await readArchive(path, size)), { entries: quota.entries }, path);
  }

  async function readArchive(path: string, size: number): Promise<Buffer> {
    if (size <= TREE_LIMITS.fileBytes && (bufferedBytes += size) > ARCHIVE_LIMITS.bufferedBytes) {
      throw createUnreadableArchiveFailure(
        archiveMessages.nestedTooLarge({ path, limit: formatMegabytes(ARCHIVE_LIMITS.bufferedBytes) }),
      );
    }
    const content = await readFile(path).catch((error: unknown) => {
      throw error instanceof Failure ? createUnreadableArchiveFailure(error.text) : error;
    });
    return content ?? Buffer.of();
  }

  const indexDirectory = memoizeByKey(async (directory: string) => {
    const entries = (await listDirectory(directory)) ?? [];
    return new Map(entries.map((entry) => [entry.name, entry]));
  });

  /** Opens the archive at `path` once. Returns undefined if `path` is a directory or does not exist. */
  const getArchive = memoizeByKey(async (path: string): Promise<FileTree | undefined> => {
    const entry = (await indexDirectory(posix.dirname(path))).get(posix.basename(path));
    if (entry?.kind !== 'file') return undefined;
    const archive = await openArchive(path, entry);
    quota.entries -= archive.entryCount;
    openedArchives.push(archive);
    return archive;
  });

  /** Returns the innermost tree that contains `directory`, and the path of `directory` in that tree. */
  async function resolveDirectory(directory: string): Promise<[FileTree, string]> {
    const segments = splitPath(directory);
    for (let length = segments.length; length > 0; length--) {
      if (!ARCHIVE_EXTENSION.test(segments[length - 1] ?? '')) continue;
      const archive = await getArchive(segments.slice(0, length).join('/'));
      if (archive) return [archive, segments.slice(length).join('/')];
    }
    return [root, segments.join('/')];
  }

  async function listDirectory(directory: string): Promise<TreeEntry[] | undefined> {
    const [tree, path] = await resolveDirectory(directory);
    return tree.list(path);
  }

  async function readFile(file: string): Promise<Buffer | undefined> {
    const [tree, directory] = await resolveDirectory(posix.dirname(file));
    return tree.read(joinPath(directory, posix.basename(file)));
  }

  return {
    list: listDirectory,
    read: readFile,
    close: () => [root, ...openedArchives].forEach((tree) => tree.close?.()),
  };
}
