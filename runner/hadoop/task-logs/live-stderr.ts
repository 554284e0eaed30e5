import type { JobConf, JobHistory } from '../evidence.ts';
import { toApplicationId } from '../history/job-files.ts';
import type { Cluster } from '../webhdfs/open-cluster.ts';
import { listLogDirectories, readAggregatedStderr } from './aggregated-logs.ts';
import { selectLoggedAttempt } from './attempts.ts';
import { readNodeManagerStderr } from './node-manager.ts';

/** No aggregated log is read later than this after the start. */
export const LOG_TIMEOUT_MS = 5000;

/** Implements `JobEntry.stderr` for a live cluster. */
export async function readLiveStderr(
  { taskLogs: { hdfs, http }, getSetting, resourceManager, user }: Cluster,
  { id, history, conf }: { id: string; history: JobHistory; conf?: JobConf },
): Promise<Buffer | undefined> {
  const container = selectLoggedAttempt(history)?.container;
  if (!container) return undefined;
  const deadline = performance.now() + LOG_TIMEOUT_MS;
  // A job's configuration has the cluster's settings at the time, which this machine may lack.
  const directories = new Set(
    [getSetting, conf?.get ?? getSetting].flatMap((get) =>
      listLogDirectories(get, history.user, toApplicationId(id)),
    ),
  );
  const readFromHdfs = (): Promise<Buffer | undefined> =>
    readAggregatedStderr(hdfs, [...directories], container, deadline);

  const aggregated = await readFromHdfs();
  if (aggregated || resourceManager === undefined) return aggregated;
  const local = await readNodeManagerStderr(http, { resourceManager, user }, container).catch(
    () => undefined,
  );
  // The NodeManager deletes a log after uploading it, which may have happened since the first read.
  return local ?? readFromHdfs();
}
