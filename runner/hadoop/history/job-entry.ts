import { historyMessages } from '../../messages/files.ts';
import type { Text } from '../../messages/message.ts';
import { getErrorMessage } from '../../utils/errors.ts';
import { memoizeOnce } from '../../utils/memoize.ts';
import type { JobConf, JobEntry, JobHistory } from '../evidence.ts';
import { canHaveJobName, type JobFiles } from './job-files.ts';

export interface HistoryFile {
  path: string;
  content: Buffer;
}

/** Creates the error for an unparsable file: a Failure if it was submitted, an Error if it is on a live cluster. */
export type ErrorFactory = (message: Text) => Error;

export function createJobEntry(
  job: JobFiles,
  readers: Pick<JobEntry, 'history' | 'conf' | 'stderr'>,
): JobEntry {
  return {
    id: job.id,
    canHaveName: (name) => canHaveJobName(job, name),
    history: memoizeOnce(readers.history),
    conf: memoizeOnce(readers.conf),
    stderr: memoizeOnce(() => readers.stderr().catch(() => undefined)),
  };
}

// Both functions import their parser lazily, concurrently with the read of `file`.

export async function readHistoryFile(
  file: Promise<HistoryFile>,
  createError: ErrorFactory,
): Promise<JobHistory> {
  const [{ parseHistory }, historyFile] = await Promise.all([import('./parse-history.ts'), file]);
  return parseFile(historyFile, parseHistory, createError);
}

export async function readConfFile(file: Promise<HistoryFile>, createError: ErrorFactory): Promise<JobConf> {
  const [{ parseJobConf }, historyFile] = await Promise.all([import('../configuration/job-conf.ts'), file]);
  return parseFile(historyFile, parseJobConf, createError);
}

function parseFile<T>(
  { path, content }: HistoryFile,
  parse: (content: Buffer) => T,
  createError: ErrorFactory,
): T {
  try {
    return parse(content);
  } catch (error) {
    // Truncated, because a parser's message may quote any amount of the file.
    const reason = getErrorMessage(error).slice(0, 200).replace(/\.$/, '');
    throw createError(historyMessages.unreadable({ path, reason }));
  }
}
