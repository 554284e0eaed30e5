import { crc32, gunzipSync } from 'node:zlib';
import { damageMessages } from '../messages/damage.ts';
import { createRejectedFileFailure } from '../messages/file-mistakes.ts';
import { archiveMessages } from '../messages/files.ts';
import { formatText } from '../messages/message.ts';
import {
  type ArchiveEntry,
  type ArchiveTree,
  assertEntryCount,
  assertIndexSize,
  buildArchiveTree,
  normalizeEntryPath,
} from './archive-tree.ts';
import { classifyArchiveError } from './archives.ts';
import { ARCHIVE_LIMITS, formatMegabytes, TREE_LIMITS } from './limits.ts';
import { decodeFileName } from './node-tree.ts';

const GZIP_MAGIC = Buffer.of(0x1f, 0x8b);

interface TarEntry extends ArchiveEntry {
  /** Undefined for anything but a regular file. */
  content?: Buffer;
}

/** The remaining quota, shared by all archives of one submission. */
export interface ArchiveQuota {
  entries: number;
  decompressedBytes: number;
}

/** Opens a tar file, gzipped or not, in memory: the format has no index. Subtracts from `quota.decompressedBytes`. */
export async function openTar(archive: Buffer, quota: ArchiveQuota, label: string): Promise<ArchiveTree> {
  try {
    const tar = GZIP_MAGIC.equals(archive.subarray(0, 2)) ? decompressGzip(archive, quota, label) : archive;
    const entries = await readTarEntries(tar, quota.entries);
    return {
      ...buildArchiveTree(entries, getContent, { ...TREE_LIMITS, entries: quota.entries }),
      close: () => {},
    };
  } catch (error) {
    throw classifyArchiveError(error, (reason) => archiveMessages.damagedTar({ path: label, reason }));
  }
}

function decompressGzip(archive: Buffer, quota: ArchiveQuota, label: string): Buffer {
  try {
    const tar = gunzipSync(archive, { maxOutputLength: Math.max(quota.decompressedBytes, 1) });
    quota.decompressedBytes -= tar.length;
    return tar;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') throw error;
    quota.decompressedBytes = 0;
    throw createRejectedFileFailure(
      archiveMessages.tarTooLarge({ path: label, limit: formatMegabytes(ARCHIVE_LIMITS.decompressedBytes) }),
    );
  }
}

async function readTarEntries(tar: Buffer, maxEntries: number): Promise<TarEntry[]> {
  if (tar.length === 0) throw new Error(formatText(damageMessages.emptyTar()));
  const { extract } = await import('tar-stream');
  // latin1 keeps the bytes of a name, which may be UTF-8 or CP949.
  const options = { filenameEncoding: 'latin1', allowUnknownFormat: true };
  // The library's types omit these documented options.
  const parser = extract(options as Parameters<typeof extract>[0]);
  parser.end(tar);
  const entries: TarEntry[] = [];
  let indexBytes = 0;
  for await (const stream of parser) {
    const { name, type, pax } = stream.header;
    indexBytes += name.length + JSON.stringify(pax).length;
    assertIndexSize(indexBytes, maxEntries);
    const chunks: Buffer[] = [];
    for await (const chunk of stream) chunks.push(chunk as Buffer);
    // A single chunk is a view of `tar`, and needs no copy.
    const content = (chunks.length === 1 && chunks[0]) || Buffer.concat(chunks);
    // A pax header's path is always decoded as UTF-8.
    const paxPath = (pax as { path?: string } | null)?.path;
    entries.push({
      path: normalizeEntryPath(paxPath || decodeFileName(Buffer.from(name, 'latin1')), type === 'directory'),
      size: content.length,
      isLink: type === 'symlink' || type === 'link',
      crc32: crc32(content),
      content: type === 'file' || type === 'contiguous-file' ? content : undefined,
    });
    assertEntryCount(entries.length, maxEntries);
  }
  return entries;
}

function getContent({ path, content }: TarEntry): Buffer {
  if (!content) throw createRejectedFileFailure(archiveMessages.specialEntry({ path }));
  return content;
}
