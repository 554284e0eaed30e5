import { posix } from 'node:path';
import pLimit from 'p-limit';
import { getJobSpecs, type Lab } from '../../config/lab.ts';
import { type FileTree, isInside, type PathEntry, splitPath, walkEntries } from '../../files/file-tree.ts';
import { formatMegabytes, READ_QUOTAS } from '../../files/limits.ts';
import { parseJobConf } from '../../hadoop/configuration/job-conf.ts';
import { getJobName, getOutputDirectory } from '../../hadoop/configuration/job-settings.ts';
import type { JobConf } from '../../hadoop/evidence.ts';
import type { HistoryFile } from '../../hadoop/history/job-entry.ts';
import { canHaveJobName, hasJobName, type JobFiles } from '../../hadoop/history/job-files.ts';
import type { LiveHistory } from '../../hadoop/webhdfs/live-history.ts';
import { clusterMessages } from '../../messages/cluster.ts';
import { formatText, type Text } from '../../messages/message.ts';
import { collectMessages } from '../../messages/submission.ts';
import { memoizeOnce } from '../../utils/memoize.ts';
import type { OutputEntry } from './write-zip.ts';

/** A job's output stays in this directory until it is committed. */
const UNCOMMITTED = /\/_temporary$/;

/** Reads the lab's HDFS directory and job outputs, except job inputs. Appends to `notes` for each skipped file. */
export async function collectHdfsFiles(lab: Lab, hdfs: FileTree, notes: Text[]): Promise<OutputEntry[]> {
  const specs = getJobSpecs(lab);
  const isOutput = (path: string): boolean => specs.some(({ output }) => isInside(path, output));
  const isInput = (path: string): boolean =>
    !isOutput(path) && specs.some(({ input }) => isInside(path, input));
  const list: FileTree['list'] = async (directory) =>
    isInput(directory) || UNCOMMITTED.test(directory) ? [] : hdfs.list(directory);

  const collectEntry = async ({ path, entry }: PathEntry): Promise<OutputEntry[]> => {
    const zipPath = ['hdfs', ...splitPath(path)].join('/');
    if (entry.kind === 'directory') return [{ path: zipPath }];
    if (entry.size > READ_QUOTAS.hdfs.fileBytes) {
      const limit = formatMegabytes(READ_QUOTAS.hdfs.fileBytes);
      if (isOutput(path))
        throw new Error(
          formatText(clusterMessages.outputTooLarge({ path, size: formatMegabytes(entry.size), limit })),
        );
      notes.push(collectMessages.tooLarge({ path, limit }));
      return [];
    }
    const content = entry.size === 0 ? Buffer.of() : await hdfs.read(path);
    if (!content) throw new Error(formatText(clusterMessages.removedDuringCollection({ path })));
    return [{ path: zipPath, content }];
  };

  const externalOutputs = specs
    .map(({ output }) => output)
    .filter((output) => !isInside(output, lab.config.hdfs));
  const entries = await walkEntries({ list }, [lab.config.hdfs, ...new Set(externalOutputs)]);
  return (await Promise.all(entries.filter(({ path }) => !isInput(path)).map(collectEntry))).flat();
}

const READ_CONCURRENCY = 8;

/** A job of the lab, and its files. */
export interface LabJob {
  id: string;
  events: HistoryFile;
  conf: HistoryFile;
}

/**
 * Reads the .jhist and _conf.xml of each job that has one of the lab's job names or wrote under its HDFS
 * directory.
 */
export async function collectLabJobs(lab: Lab, history: LiveHistory): Promise<LabJob[]> {
  const names = getJobSpecs(lab).map(({ name }) => name);
  const isLabJob = (job: JobFiles, conf: JobConf | undefined): boolean => {
    if (!conf) return names.some((name) => canHaveJobName(job, name));
    return names.includes(getJobName(conf)) || isInside(getOutputDirectory(conf), lab.config.hdfs);
  };

  const jobs = await pLimit(READ_CONCURRENCY).map(await history.listJobs(), async (job) => {
    // A name that the file name shows needs no parsing of the configuration.
    const isNamed = names.some((name) => hasJobName(job, name));
    const readEvents = memoizeOnce(() => history.read(job, 'history'));
    const [conf] = await Promise.all([history.read(job, 'conf'), isNamed && readEvents()]);
    if (!isNamed && !isLabJob(job, conf && tryParseConf(conf))) return [];
    const events = await readEvents();
    if (!conf || !events)
      throw new Error(
        formatText(clusterMessages.missingJobFile({ id: job.id, suffix: conf ? '.jhist' : '_conf.xml' })),
      );
    return [{ id: job.id, events, conf }];
  });
  return jobs.flat();
}

export function toHistoryEntries({ events, conf }: LabJob): OutputEntry[] {
  return [events, conf].map(({ path, content }) => ({ path: `history/${posix.basename(path)}`, content }));
}

/** Returns undefined if `content` is damaged, so that an unrelated job cannot make the collection fail. */
export function tryParseConf({ content }: HistoryFile): JobConf | undefined {
  try {
    return parseJobConf(content);
  } catch {
    return undefined;
  }
}
