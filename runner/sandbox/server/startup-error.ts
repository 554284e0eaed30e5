// Explains operating system errors of the grader and its sandbox server. Never applied to a program's output.
import { machineMessages } from '../../messages/machine.ts';
import { type Message, formatText } from '../../messages/message.ts';
import { getErrorMessage } from '../../utils/errors.ts';

const RESOURCE_ERRORS: [pattern: RegExp, message: Message][] = [
  [/\bE[MN]FILE\b|Too many open files/i, machineMessages.openFileLimit()],
  [/\bEAGAIN\b|Resource temporarily unavailable/, machineMessages.processLimit()],
  [/\bENOMEM\b|Cannot allocate memory|^MemoryError/, machineMessages.outOfMemory()],
];

/** Python's wording only: unshare(2) also returns ENOSPC, when namespaces are disabled. */
const DISK_FULL = /\[Errno \d+\] (No space left on device|Disk quota exceeded)/;
const MISSING_PATH = /spawn (.+) ENOENT|(?:ENOENT: .*, \w+|No such file or directory:) '(.+)'/;

/** Explains `message` if it reports a resource shortage, which no other back end or interpreter would avoid. */
export function explainResourceError(message: string): string | undefined {
  const explanation = RESOURCE_ERRORS.find(([pattern]) => pattern.test(message))?.[1];
  return explanation && formatText(explanation);
}

export function explainSystemError(message: string): string | undefined {
  if (DISK_FULL.test(message)) {
    return formatText(machineMessages.diskFull());
  }
  if (message.includes('uv_cwd')) {
    return formatText(machineMessages.missingWorkingDirectory());
  }
  const [, executable, path] = MISSING_PATH.exec(message) ?? [];
  if (executable !== undefined) {
    return formatText(machineMessages.missingExecutable({ path: executable }));
  }
  if (path !== undefined) {
    return formatText(machineMessages.missingSandboxPath({ path }));
  }
  return explainResourceError(message);
}

export function createStartupError(cause: unknown): Error {
  const message = getErrorMessage(cause);
  return new Error(explainSystemError(message) ?? message, { cause });
}
