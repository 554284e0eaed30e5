import pLimit from 'p-limit';
import { parseHistory } from '../../hadoop/history/parse-history.ts';
import { getStderrFileName } from '../../hadoop/task-logs/attempts.ts';
import { LOG_TIMEOUT_MS, readLiveStderr } from '../../hadoop/task-logs/live-stderr.ts';
import type { Cluster } from '../../hadoop/webhdfs/open-cluster.ts';
import { type LabJob, tryParseConf } from './cluster-files.ts';
import type { OutputEntry } from './write-zip.ts';

const MAX_JOB_COUNT = 40;
const READ_CONCURRENCY = 4;
const TOTAL_TIMEOUT_MS = 2 * LOG_TIMEOUT_MS;
const SUCCEEDED_FILE = /-\d+-\d+-SUCCEEDED-[^/]*$/;

/** Reads the end of a task's stderr for the newest unsuccessful `jobs`. Omits what is unreadable, and never throws. */
export async function collectStderrFiles(cluster: Cluster, jobs: readonly LabJob[]): Promise<OutputEntry[]> {
  const deadline = performance.now() + TOTAL_TIMEOUT_MS;
  const readStderr = async ({ id, events, conf }: LabJob): Promise<OutputEntry[]> => {
    if (performance.now() > deadline) return [];
    const job = { id, history: parseHistory(events.content), conf: tryParseConf(conf) };
    const content = await readLiveStderr(cluster, job);
    return content ? [{ path: `history/${getStderrFileName(id)}`, content }] : [];
  };
  const unsuccessfulJobs = jobs.filter(({ events }) => !SUCCEEDED_FILE.test(events.path));
  const files = await pLimit(READ_CONCURRENCY).map(unsuccessfulJobs.slice(0, MAX_JOB_COUNT), (job) =>
    readStderr(job).catch(() => []),
  );
  return files.flat();
}
