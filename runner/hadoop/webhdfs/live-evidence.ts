import { memoizeByKey, memoizeOnce } from '../../utils/memoize.ts';
import type { Evidence, JobEntry } from '../evidence.ts';
import { createJobEntry, type HistoryFile, readConfFile, readHistoryFile } from '../history/job-entry.ts';
import type { JobFiles } from '../history/job-files.ts';
import { createClusterError, LiveHistory } from './live-history.ts';
import { type ClusterOptions, openCluster } from './open-cluster.ts';
import { listRunningJobs } from './running-jobs.ts';

/** Opens the evidence of a running cluster. Listings are memoized, so all checks see the same state. */
export function openLiveEvidence(options: ClusterOptions): Evidence {
  const cluster = openCluster(options);
  const history = new LiveHistory(cluster);

  const readJobFile = async (job: JobFiles, kind: 'history' | 'conf'): Promise<HistoryFile> => {
    const file = await history.read(job, kind);
    if (file) return file;
    const { intermediate, done } = cluster.directories;
    throw createClusterError(
      `The ${kind} file of ${job.id} is neither under ${intermediate} nor under ${done}.`,
    );
  };
  const jobs = memoizeOnce(async () =>
    (await history.listJobs()).map((job) => {
      const entry: JobEntry = createJobEntry(job, {
        history: () => readHistoryFile(readJobFile(job, 'history'), createClusterError),
        conf: () => readConfFile(readJobFile(job, 'conf'), createClusterError),
        stderr: async () => {
          const { readLiveStderr } = await import('../task-logs/live-stderr.ts');
          return readLiveStderr(cluster, {
            id: job.id,
            history: await entry.history(),
            conf: await entry.conf(),
          });
        },
      });
      return entry;
    }),
  );

  return {
    live: true,
    hdfs: { ...cluster.hdfs, list: memoizeByKey(cluster.hdfs.list) },
    jobs,
    runningJobs: memoizeOnce(async () => listRunningJobs(cluster, await jobs())),
  };
}
