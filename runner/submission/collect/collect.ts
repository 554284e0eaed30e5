import { getWorkspace, isPipelineStep, type Lab } from '../../config/lab.ts';
import { LiveHistory } from '../../hadoop/webhdfs/live-history.ts';
import { type ClusterOptions, openCluster } from '../../hadoop/webhdfs/open-cluster.ts';
import { listRunningJobs } from '../../hadoop/webhdfs/running-jobs.ts';
import { formatText } from '../../messages/message.ts';
import { collectMessages } from '../../messages/submission.ts';
import { usageMessages } from '../../messages/usage.ts';
import { UsageError } from '../../utils/errors.ts';
import { isDirectory } from '../../utils/file-system.ts';
import { createSubmission } from '../create-submission.ts';
import { openDirectory } from '../open-submission.ts';
import { readSubmissionFiles } from '../submission.ts';
import { collectHdfsFiles, collectLabJobs, toHistoryEntries } from './cluster-files.ts';
import { collectStderrFiles } from './stderr-files.ts';
import { assertReplaceable, writeZip } from './write-zip.ts';

export interface CollectOptions extends ClusterOptions {
  /** Defaults to the lab's workspace. */
  workspace?: string;
  /** Files to add at the root of the zip, by name. */
  metadataFiles?: ReadonlyMap<string, Buffer>;
  /** The zip to write. */
  output: string;
}

export interface CollectResult {
  /** The zip paths of the files taken from the workspace. */
  files: string[];
  /** Both are undefined for a lab of pipeline steps, which needs no cluster. */
  hdfsFiles?: number;
  jobs?: number;
  /** One message for each item that was omitted. */
  notes: string[];
}

/** Writes a workspace and its evidence to a zip. Throws, and writes nothing, if a read fails. */
export async function collectSubmission(lab: Lab, options: CollectOptions): Promise<CollectResult> {
  const { workspace = getWorkspace(lab), output } = options;
  if (!isDirectory(workspace)) {
    throw new UsageError(usageMessages.missingWorkspace({ path: workspace }));
  }
  assertReplaceable(output);

  const submission = createSubmission(lab, await openDirectory(lab, workspace), workspace);
  const submissionFiles = await readSubmissionFiles(lab, submission).finally(submission.close);
  if (submissionFiles.files.size === 0) {
    throw new UsageError(
      usageMessages.emptyWorkspace({
        path: workspace,
        reason: formatText(submissionFiles.missingFileMessages[0] ?? ''),
      }),
    );
  }
  const files = [...new Map([...submissionFiles.files, ...(options.metadataFiles ?? [])])].map(
    ([path, content]) => ({ path, content }),
  );
  const notes = submissionFiles.missingFileMessages;
  if (lab.config.steps.every(isPipelineStep)) {
    await writeZip(output, files);
    return { files: files.map(({ path }) => path), notes: notes.map(formatText) };
  }
  const cluster = openCluster(options);
  try {
    const history = new LiveHistory(cluster);
    const jobs = await collectLabJobs(lab, history);
    // Starts after the history is read, so that the output of each collected job is complete.
    const [hdfs, runningJobs, stderrFiles] = await Promise.all([
      collectHdfsFiles(lab, cluster.hdfs, notes),
      history.listJobs().then((finishedJobs) => listRunningJobs(cluster, finishedJobs)),
      collectStderrFiles(cluster, jobs),
    ]);
    for (const { id } of runningJobs) notes.push(collectMessages.runningJob({ id }));
    const historyFiles = [...jobs.flatMap(toHistoryEntries), ...stderrFiles];
    await writeZip(output, [...files, { path: 'hdfs' }, ...hdfs, { path: 'history' }, ...historyFiles]);
    return {
      files: files.map(({ path }) => path),
      hdfsFiles: hdfs.filter(({ content }) => content).length,
      jobs: jobs.length,
      notes: notes.map(formatText),
    };
  } finally {
    cluster.hdfs.close?.();
  }
}
