import type { FileTree } from '../../files/file-tree.ts';
import { clusterMessages } from '../../messages/cluster.ts';
import { formatText } from '../../messages/message.ts';
import { normalizeHdfsPath } from '../configuration/job-settings.ts';
import type { Lookup } from '../configuration/parse-configuration.ts';
import { getNameNodeUrls, getResourceManagerUrl, parseWebhdfsUrl } from './addresses.ts';
import { DEFAULT_TIMEOUTS, HttpClient, type Timeouts } from './http-client.ts';
import { readSite } from './site-settings.ts';
import { createWebHdfsTree, type WebHdfsTree } from './webhdfs-tree.ts';

export interface ClusterOptions {
  /** The value of --webhdfs. Defaults to the address in the site configuration. */
  webhdfs?: string;
  env?: NodeJS.ProcessEnv;
  timeouts?: Timeouts;
}

export interface Cluster {
  /** Closing it closes every connection to the cluster. */
  hdfs: FileTree;
  http: HttpClient;
  user: string;
  directories: Record<'staging' | 'intermediate' | 'done', string>;
  resourceManager?: string;
  getSetting: Lookup;
  /** Separate connections, so that a timeout while reading a task's log cannot fail a read that a verdict needs. */
  taskLogs: { hdfs: WebHdfsTree; http: HttpClient };
}

/** A task's log only explains a failure, so an unresponsive server gets little time. */
const TASK_LOG_TIMEOUTS: Timeouts = { idleMs: 2000, responseMs: 3000, retryMs: 0 };

/** Reads the site configuration and creates the clients. Sends no request. */
export function openCluster({
  webhdfs,
  env = process.env,
  timeouts: timeouts = DEFAULT_TIMEOUTS,
}: ClusterOptions): Cluster {
  const site = readSite(env);
  const http = new HttpClient(timeouts);
  const hasExplicitUrl = webhdfs !== undefined;
  const source = site.directory
    ? formatText(clusterMessages.configuredAddress({ directory: site.directory }))
    : formatText(clusterMessages.defaultAddress());
  const nameNodeOptions = {
    urls: hasExplicitUrl ? [parseWebhdfsUrl(webhdfs)] : getNameNodeUrls(site),
    user: site.user,
    hint: hasExplicitUrl
      ? formatText(clusterMessages.isRunningHint())
      : formatText(clusterMessages.startHint({ source })),
  };
  const taskLogHttp = new HttpClient({
    ...TASK_LOG_TIMEOUTS,
    idleMs: Math.min(timeouts.idleMs, TASK_LOG_TIMEOUTS.idleMs),
  });
  return {
    http,
    user: site.user,
    getSetting: site.get,
    hdfs: {
      ...createWebHdfsTree(http, nameNodeOptions),
      close: () => [http, taskLogHttp].forEach((client) => client.close()),
    },
    taskLogs: { hdfs: createWebHdfsTree(taskLogHttp, nameNodeOptions), http: taskLogHttp },
    directories: {
      staging: normalizeHdfsPath(site.get('yarn.app.mapreduce.am.staging-dir')),
      intermediate: normalizeHdfsPath(site.get('mapreduce.jobhistory.intermediate-done-dir')),
      done: normalizeHdfsPath(site.get('mapreduce.jobhistory.done-dir')),
    },
    // An explicit URL may belong to a different cluster than the site configuration does.
    resourceManager: hasExplicitUrl ? undefined : getResourceManagerUrl(site),
  };
}
