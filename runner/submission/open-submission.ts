import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { getWorkspace, hasPipelineSteps, type Lab } from '../config/lab.ts';
import { ARCHIVE_EXTENSION, isZip } from '../files/archives.ts';
import { createDirectoryTree, createSingleFileTree } from '../files/directory-tree.ts';
import type { FileTree } from '../files/file-tree.ts';
import { mountArchives } from '../files/mount-archives.ts';
import { openZip } from '../files/zip/open-zip.ts';
import type { Evidence } from '../hadoop/evidence.ts';
import { parseWebhdfsUrl } from '../hadoop/webhdfs/addresses.ts';
import { Failure } from '../messages/failure.ts';
import { fileMistakes } from '../messages/file-mistakes.ts';
import { submissionMessages } from '../messages/submission.ts';
import { usageMessages } from '../messages/usage.ts';
import { UsageError } from '../utils/errors.ts';
import { getStats, isDirectory, tryGetStats } from '../utils/file-system.ts';
import { createSubmission, type EvidenceSource } from './create-submission.ts';
import { reportMisplacedFiles } from './misplaced-files.ts';
import { openSavedEvidence } from './saved-evidence.ts';
import type { Submission } from './submission.ts';

export interface SubmissionOptions {
  /**
   * A directory or an archive. If it is omitted or is the lab's workspace, the evidence comes from the live
   * cluster.
   */
  path?: string;
  /** The value of --webhdfs. Also used for a submission that contains no evidence. */
  webhdfs?: string;
}

/** Checks only the file type of `path`. Files are read, and the cluster is contacted, when a check needs them. */
export function openSubmission(lab: Lab, options: SubmissionOptions): Submission {
  const submission = openPath(lab, options);
  return isWorkspace(lab, options.path) ? reportMisplacedFiles(lab, submission) : submission;
}

function openPath(lab: Lab, { path, webhdfs }: SubmissionOptions): Submission {
  if (webhdfs !== undefined) parseWebhdfsUrl(webhdfs);
  const workspace = getWorkspace(lab);
  const openLive = async (): Promise<Evidence> =>
    (await import('../hadoop/webhdfs/live-evidence.ts')).openLiveEvidence({ webhdfs });

  const isWorkspacePath = path === undefined || resolve(path) === resolve(workspace);
  if (isWorkspacePath && !isDirectory(workspace)) {
    return createSubmission(lab, () => Promise.reject(createMissingWorkspaceFailure(workspace)), workspace);
  }
  if (path === undefined)
    return createSubmission(lab, () => openDirectory(lab, workspace), workspace, openLive);

  const stats = getStats(path);
  if (!stats?.isDirectory() && !stats?.isFile())
    throw new UsageError(usageMessages.missingSubmission({ path }));
  if (stats.isFile() && path.endsWith('.py')) {
    throw new UsageError(usageMessages.singleScript({ path }));
  }
  if (isWorkspace(lab, path)) return createSubmission(lab, () => openDirectory(lab, path), path, openLive);
  const openSavedOrLiveEvidence: EvidenceSource = async (getLayout) =>
    (await openSavedEvidence(lab, await getLayout())) ?? openLive();
  const openTree = async (): Promise<FileTree> =>
    mountArchives(await (stats.isDirectory() ? openDirectory(lab, path) : openSubmissionFile(path)));
  return createSubmission(lab, openTree, path, webhdfs === undefined ? undefined : openSavedOrLiveEvidence);
}

/** Opens the submission directory `path`. */
export async function openDirectory(lab: Lab, path: string): Promise<FileTree> {
  if (!hasPipelineSteps(lab)) return createDirectoryTree(path);
  return (await import('./exclude-lab-files.ts')).openDirectoryWithoutLabFiles(lab, path);
}

/** A file with no archive extension is read as a zip. */
async function openSubmissionFile(path: string): Promise<FileTree> {
  const [extension = '.zip'] = ARCHIVE_EXTENSION.exec(path) ?? [];
  // The fixed stem keeps a hidden file, such as .upload.tgz, from being ignored.
  return isZip(extension)
    ? openZip(path)
    : createSingleFileTree(`submission${extension}`, realpathSync(path));
}

function createMissingWorkspaceFailure(workspace: string): Failure {
  return new Failure(submissionMessages.missingWorkspace({ workspace }), {
    mistake: fileMistakes['file-missing'],
    hint: submissionMessages.missingWorkspaceHint({ workspace }),
  });
}

/** Whether `path` is undefined or is the same inode as the lab's workspace. */
export function isWorkspace(lab: Lab, path: string | undefined): boolean {
  if (path === undefined) return true;
  if (lab.config.workspace === undefined) return false;
  const [given, workspace] = [path, lab.config.workspace].map(tryGetStats);
  return given !== undefined && given.dev === workspace?.dev && given.ino === workspace.ino;
}
