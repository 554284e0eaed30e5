import { posix } from 'node:path';
import { type FileTree, walkFiles } from '../../files/file-tree.ts';
import { MB, READ_QUOTAS, type ReadQuota, TREE_LIMITS } from '../../files/limits.ts';
import { applyReadQuota } from '../../files/read-quota.ts';
import { Failure, ignoreFailure } from '../../messages/failure.ts';
import { createRejectedFileFailure, fileMistakes } from '../../messages/file-mistakes.ts';
import { historyMessages } from '../../messages/files.ts';
import { memoizeByKey } from '../../utils/memoize.ts';
import type { JobConf, JobEntry } from '../evidence.ts';
import { getStderrFileName, STDERR_TAIL_BYTES } from '../task-logs/attempts.ts';
import {
  createJobEntry,
  type ErrorFactory,
  type HistoryFile,
  readConfFile,
  readHistoryFile,
} from './job-entry.ts';
import { indexJobs, isHistoryFile, parseJobId } from './job-files.ts';

const createDamagedHistoryFailure: ErrorFactory = (message) =>
  new Failure(message, { mistake: fileMistakes['history-damaged'] });

/** A renamed file must be parsed to get its job id. */
const MAX_RENAMED_FILES = 300;

/** Twice the packed size, since a transfer may convert line endings. */
const STDERR_QUOTA: ReadQuota = { fileBytes: 2 * STDERR_TAIL_BYTES, totalBytes: 4 * MB };

/** Lists the jobs whose history files are in `tree`, at any depth below `directories`. */
export async function listSavedJobs(tree: FileTree, directories: string[]): Promise<JobEntry[]> {
  const [readHistory, readConf] = [
    createFileReader(tree, READ_QUOTAS.history),
    createFileReader(tree, READ_QUOTAS.conf),
  ];
  const loadHistory = memoizeByKey((path: string) =>
    readHistoryFile(readHistory(path), createDamagedHistoryFailure),
  );
  const loadConf = (path: string): Promise<JobConf> =>
    readConfFile(readConf(path), createDamagedHistoryFailure);

  const paths = await walkFiles(tree, directories, TREE_LIMITS.entries);
  const renamed = paths.filter(
    (path) => isHistoryFile(path) && parseJobId(posix.basename(path)) === undefined,
  );
  if (renamed.length > MAX_RENAMED_FILES)
    throw createRejectedFileFailure(historyMessages.tooManyRenamed({ limit: MAX_RENAMED_FILES }));
  // A damaged file with no job id in its name is ignored, because it cannot be attributed to a step.
  const renamedFileIds = new Map<string, string | undefined>();
  for (const path of renamed) renamedFileIds.set(path, (await loadHistory(path).catch(ignoreFailure))?.id);

  const stderrTree = applyReadQuota(tree, STDERR_QUOTA);
  return indexJobs(paths, renamedFileIds).map((job) =>
    createJobEntry(job, {
      history: () => parseFirstReadable(job.history, loadHistory, `${job.id}.jhist`),
      conf: () => parseFirstReadable(job.conf, loadConf, `${job.id}_conf.xml`),
      stderr: async () => {
        const path = paths.find((candidate) => posix.basename(candidate) === getStderrFileName(job.id));
        return path === undefined ? undefined : stderrTree.read(path);
      },
    }),
  );
}

function createFileReader(tree: FileTree, quota: ReadQuota): (path: string) => Promise<HistoryFile> {
  const { read } = applyReadQuota(tree, quota);
  return async (path) => ({ path, content: (await read(path)) ?? Buffer.of() });
}

/** Returns the first of `copies` that parses. A job may have been copied from both done_intermediate and done. */
async function parseFirstReadable<T>(
  copies: string[],
  parse: (path: string) => Promise<T>,
  name: string,
): Promise<T> {
  let firstFailure: Failure | undefined;
  for (const path of copies) {
    try {
      return await parse(path);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      firstFailure ??= error;
    }
  }
  throw (
    firstFailure ??
    new Failure(historyMessages.missing({ name }), { mistake: fileMistakes['evidence-missing'] })
  );
}
