import { getSystemErrorMap } from 'node:util';
import { systemErrorMessages } from './system-error-messages.ts';
import { formatText, type Text } from './text/message.ts';

/** An invalid command line. The exit code is 2, and no result is written. */
export class UsageError extends Error {
  override readonly name = 'UsageError';

  constructor(text: Text, options?: ErrorOptions) {
    super(formatText(text), options);
  }
}

export function getErrorMessage(thrown: unknown): string {
  return thrown instanceof Error ? (describeSystemError(thrown) ?? thrown.message) : String(thrown);
}

export function toError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

/** Messages by errno code. */
const MESSAGES: Partial<Record<string, (data: { target: Text }) => Text>> = {
  ENOENT: systemErrorMessages.notFound,
  EACCES: systemErrorMessages.permissionDenied,
  EPERM: systemErrorMessages.notPermitted,
  EISDIR: systemErrorMessages.isDirectory,
  ENOTDIR: systemErrorMessages.notDirectory,
  EROFS: systemErrorMessages.readOnly,
  ENOSPC: systemErrorMessages.diskFull,
  EDQUOT: systemErrorMessages.quotaExceeded,
  EFBIG: systemErrorMessages.fileTooLarge,
  EMFILE: systemErrorMessages.processFileLimit,
  ENFILE: systemErrorMessages.machineFileLimit,
  ENOMEM: systemErrorMessages.outOfMemory,
  EAGAIN: systemErrorMessages.noResource,
  EIO: systemErrorMessages.ioError,
};

/** Returns a sentence for a failed file or process system call, and undefined for any other error. */
export function describeSystemError(error: NodeJS.ErrnoException): string | undefined {
  const { code, errno, syscall, path, cause } = error;
  if (code === undefined) return undefined;
  // execa copies `code` from the system error, which it keeps as `cause`.
  if (syscall === undefined) return cause instanceof Error ? describeSystemError(cause) : undefined;
  const message = MESSAGES[code]?.({
    target: path === undefined ? systemErrorMessages.systemCall({ name: syscall }) : String(path),
  });
  if (message !== undefined) return formatText(message);
  if (path === undefined) return undefined;
  return formatText(
    systemErrorMessages.other({ path, reason: getSystemErrorMap().get(errno ?? 0)?.[1] ?? code }),
  );
}

/** Whether a system call or a memory allocation failed, which is never caused by the content of a student's file. */
export function isSystemError(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code, syscall } = error as NodeJS.ErrnoException;
  const isAllocationError =
    code === 'ERR_MEMORY_ALLOCATION_FAILED' ||
    code === 'Z_MEM_ERROR' ||
    (error instanceof RangeError && error.message.includes('allocation failed'));
  return syscall !== undefined || isAllocationError;
}
