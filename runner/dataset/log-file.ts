import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { logsMessages } from '../messages/logs.ts';
import { formatText } from '../messages/message.ts';
import { getErrorMessage } from '../utils/errors.ts';

export const LF = 0x0a;
export const CR = 0x0d;

export interface LogFile {
  size: number;
  /** Reads the byte range [`from`, `to`) into `buffer`, up to its length, and returns the filled part. */
  read: (buffer: Buffer, from: number, to: number) => Buffer;
  close: () => void;
}

export function openLogFile(path: string): LogFile {
  const { descriptor, size } = openRegularFile(path);
  return {
    size,
    read(buffer, from, to) {
      const length = Math.min(buffer.length, to - from);
      for (let filled = 0; filled < length;) {
        const count = readSync(descriptor, buffer, filled, length - filled, from + filled);
        if (count === 0)
          throw new Error(
            `The log ${path} was truncated during the read: unexpected end of file at offset ${from + filled}, expected ${size} bytes.`,
          );
        filled += count;
      }
      return buffer.subarray(0, length);
    },
    close: () => closeSync(descriptor),
  };
}

function openRegularFile(path: string): { descriptor: number; size: number } {
  try {
    // Checks the type first, because opening a named pipe blocks until it has a writer.
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error('not a regular file');
    return { descriptor: openSync(path, 'r'), size: stats.size };
  } catch (error) {
    throw new Error(
      (error as NodeJS.ErrnoException).code === 'ENOENT'
        ? formatText(logsMessages.missingLog({ path }))
        : `The log ${path} cannot be read: ${getErrorMessage(error)}`,
      { cause: error },
    );
  }
}
