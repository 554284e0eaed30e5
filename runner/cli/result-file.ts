import {
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type Lab, listSubmittedFiles } from '../config/lab.ts';
import { formatText } from '../messages/message.ts';
import { usageMessages } from '../messages/usage.ts';
import { getErrorMessage, UsageError } from '../utils/errors.ts';
import { getStats, writeFileAtomically } from '../utils/file-system.ts';

const DESCRIPTOR_PATH = /^\/(?:dev|proc\/[^/]+)\/fd\//;

/** Throws a UsageError if `output` would overwrite an input, as `--output report.md` would. */
export function assertOutputIsNotInput(output: string, lab: Lab, submission: string | undefined): void {
  const names = [...listSubmittedFiles(lab), ...(lab.config.data?.files ?? []), basename(lab.path)];
  const isLabFile = names.some((name) => name.toLowerCase() === basename(output).toLowerCase());
  if (existsSync(output) && (isLabFile || resolve(output) === resolve(submission ?? ''))) {
    throw new UsageError(usageMessages.outputReplacesInput({ path: output }));
  }
}

/** Writes `text` to `output`, atomically if it is a regular file. */
export async function writeResult(output: string, text: string): Promise<void> {
  try {
    mkdirSync(dirname(output), { recursive: true });
    const stats = getStats(output);
    const stream = stats && findStandardStream(stats);
    // A rename would replace a device or a pipe, or detach a file from the descriptor that names it.
    if (stream) stream.write(text);
    else if (stats?.isFile() === false || DESCRIPTOR_PATH.test(output)) writeFileSync(output, text);
    else await writeFileAtomically(resolveSymlinks(output), text);
  } catch (error) {
    throw new Error(
      formatText(usageMessages.unwritableResult({ path: output, reason: getErrorMessage(error) })),
      { cause: error },
    );
  }
}

/** Returns stdout or stderr if it is open on the file that `stats` describes. */
function findStandardStream({ dev, ino }: Stats): NodeJS.WriteStream | undefined {
  return [process.stdout, process.stderr].find(({ fd }) => {
    const streamStats = fstatSync(fd);
    return streamStats.dev === dev && streamStats.ino === ino;
  });
}

/** Unlike realpath, also resolves a symlink whose target does not exist yet. `path` must not be a symlink cycle. */
function resolveSymlinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return resolveSymlinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}
