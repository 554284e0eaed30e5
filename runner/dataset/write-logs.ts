import {
  createWriteStream,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { logsMessages } from '../messages/logs.ts';
import { formatText } from '../messages/message.ts';
import type { GeneratedFile } from './generated-logs.ts';
import { openLogFile } from './log-file.ts';

/**
 * Writes the `files` that are missing from `directory`, all or none, and returns their names. Throws if one exists
 * with different content.
 */
export async function writeLogs(
  directory: string,
  files: GeneratedFile[],
  signal: AbortSignal,
): Promise<string[]> {
  mkdirSync(directory, { recursive: true });
  const missing = files.filter((file) => !isAlreadyWritten(directory, file));
  if (missing.length === 0) return [];

  const temporaryDirectory = mkdtempSync(join(directory, '.unfinished-'));
  try {
    for (const { name, chunks } of missing)
      await pipeline(chunks(), createWriteStream(join(temporaryDirectory, name)), { signal });
    // Checks again, because a file may have been created during the write, which can take minutes.
    const stillMissing = missing.filter((file) => !isAlreadyWritten(directory, file)).map(({ name }) => name);
    for (const name of stillMissing) renameSync(join(temporaryDirectory, name), join(directory, name));
    return stillMissing;
  } finally {
    rmSync(temporaryDirectory, { recursive: true, force: true });
  }
}

function isAlreadyWritten(directory: string, { name, chunks }: GeneratedFile): boolean {
  const path = join(directory, name);
  if (!lstatSync(path, { throwIfNoEntry: false })) return false;
  if (existsSync(path) && hasContent(path, chunks())) return true;
  throw new Error(formatText(logsMessages.otherContent({ path })));
}

function hasContent(path: string, chunks: Iterable<Buffer>): boolean {
  const file = openLogFile(path);
  try {
    let offset = 0;
    for (const chunk of chunks) {
      if (!file.read(Buffer.allocUnsafe(chunk.length), offset, file.size).equals(chunk)) return false;
      offset += chunk.length;
    }
    return offset === file.size;
  } finally {
    file.close();
  }
}
