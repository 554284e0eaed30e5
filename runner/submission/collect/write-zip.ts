import { closeSync, existsSync, lstatSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { usageMessages } from '../../messages/usage.ts';
import { runInterruptibly } from '../../utils/async.ts';
import { UsageError } from '../../utils/errors.ts';
import { writeFileAtomically } from '../../utils/file-system.ts';

export interface OutputEntry {
  path: string;
  /** Undefined for a directory. */
  content?: Buffer;
}

/** On job history, the default level 6 takes twice the time for a zip that is a sixth smaller. */
const COMPRESSION_LEVEL = 3;

/** Marks a zip as collected. The comment is stored in the last bytes of the file. */
const ZIP_COMMENT = 'Packed by grade collect';

/** Throws a UsageError if the directory of `output` is missing, or `output` exists and is not a collected zip. */
export function assertReplaceable(output: string): void {
  if (!existsSync(dirname(output)))
    throw new UsageError(usageMessages.missingZipDirectory({ path: dirname(output) }));
  const stats = lstatSync(output, { throwIfNoEntry: false });
  if (stats && !(stats.isFile() && hasZipComment(output, stats.size))) {
    throw new UsageError(usageMessages.zipExists({ path: output }));
  }
}

/** Writes `entries` to the zip at `output` atomically. */
export async function writeZip(output: string, entries: readonly OutputEntry[]): Promise<void> {
  const zip = new ZipFile();
  for (const { path, content } of entries) {
    if (content) zip.addBuffer(content, path, { mode: 0o100644, compressionLevel: COMPRESSION_LEVEL });
    else zip.addEmptyDirectory(path, { mode: 0o40755 });
  }
  zip.end({ comment: ZIP_COMMENT, forceZip64Format: false });
  const bytes = await buffer(zip.outputStream);
  assertReplaceable(output);
  await runInterruptibly(() => writeFileAtomically(output, bytes));
}

function hasZipComment(path: string, size: number): boolean {
  const tail = Buffer.alloc(ZIP_COMMENT.length);
  const descriptor = openSync(path, 'r');
  try {
    readSync(descriptor, tail, 0, tail.length, Math.max(size - tail.length, 0));
    return tail.toString() === ZIP_COMMENT;
  } finally {
    closeSync(descriptor);
  }
}
