import { defineMessages } from './text/message.ts';

/** Failed system calls. {target} is a path, a command or `systemCall`. */
export const systemErrorMessages = defineMessages('systemError', {
  notFound: 'No such file or directory: {target}.',
  permissionDenied:
    'Permission denied for {target}. Check its owner and mode, and those of its parent directories.',
  notPermitted: 'The operating system does not permit this operation on {target}.',
  isDirectory: 'Expected a file for {target}, but it is a directory.',
  notDirectory: 'Expected a directory in the path of {target}, but found a file.',
  readOnly: 'The file system is read-only for {target}. Use a writable directory.',
  diskFull: 'No disk space is left for {target}. Free some space and run the command again.',
  quotaExceeded: 'The disk quota is exceeded for {target}. Free some space and run the command again.',
  fileTooLarge: 'The file size limit is exceeded for {target}. Raise it with "ulimit -f".',
  processFileLimit: 'The process has too many open files for {target}. Raise the limit with "ulimit -n".',
  machineFileLimit:
    'The machine has too many open files for {target}. Close other programs and run the command again.',
  outOfMemory:
    'The machine has too little free memory for {target}. Close other programs and run the command again.',
  noResource:
    'The machine has no free process or other resource for {target}. Check "ulimit -u" and run the command again.',
  ioError: 'The disk or network file system reported an I/O error for {target}.',
  systemCall: 'the {name} system call',
  other: 'Cannot access {path}: {reason}.',
});
