import { posix } from 'node:path';
import { type Lab, listSubmittedFiles } from '../../config/lab.ts';
import { ARCHIVE_EXTENSION } from '../../files/archives.ts';
import { createDirectoryTree } from '../../files/directory-tree.ts';
import { walkEntries } from '../../files/file-tree.ts';
import { TREE_LIMITS } from '../../files/limits.ts';
import { createReplayCommand } from '../../sandbox/replay-command.ts';
import type { ProgramFiles } from '../../sandbox/sandbox.ts';
import { HDFS_DIRECTORY, HISTORY_DIRECTORY } from '../../submission/layout.ts';
import { isModule } from '../../submission/scripts.ts';
import type { Submission } from '../../submission/submission.ts';
import { loadCrypto } from '../../utils/crypto.ts';
import { getErrorMessage } from '../../utils/errors.ts';
import { isDirectory, tryGetStats } from '../../utils/file-system.ts';
import { memoizeByKey } from '../../utils/memoize.ts';
import { createTaskEnvironment } from '../task-environment.ts';
import { listReachableFiles } from './program-files.ts';

type Kind =
  'file' | 'metadata' | 'program' | 'scripts' | 'programFiles' | 'jobs' | 'runningJobs' | 'directory';

/** One thing that a check read from a submission: its kind, and its name or path if it has one. */
export type Dependency = `${Kind}:${string}`;

/** Returns a hash that changes if the value of `dependency`, or the error from reading it, changes. */
export type Fingerprinter = (dependency: Dependency) => Promise<string>;

export function isEvidenceDependency(dependency: Dependency): boolean {
  return /^(jobs|runningJobs|directory):/.test(dependency);
}

export function toParentDependency(hdfsFile: string): Dependency {
  return `directory:${posix.dirname(hdfsFile)}`;
}

/** A submission memoizes its reads, so a fingerprint describes exactly what the checks of `submission` receive. */
export function createFingerprinter(lab: Lab, submission: Submission): Fingerprinter {
  const labFiles = listSubmittedFiles(lab);
  const describeFiles = (files: ProgramFiles, paths: string[]): unknown[] => [
    ...paths.flatMap((path) => [path, files.get(path)]),
    // A new module may shadow one that the standard library imports.
    [...files.keys()].filter((path) => isModule(path) && !labFiles.includes(path)),
    [...(files.omitted ?? [])],
  ];
  const readers: Record<Kind, (name: string) => Promise<unknown[]>> = {
    file: (name) => Promise.all([submission.getPath(name), submission.bytes(name)]),
    metadata: async (name) => [await submission.readMetadataFile(name)],
    program: async (script) => {
      const files = await submission.scripts();
      return [
        ...describeFiles(files, listReachableFiles(script, files)),
        createReplayCommand([script], files, createTaskEnvironment(lab, 'mapper')),
      ];
    },
    programFiles: async (serializedPaths) => {
      const paths = JSON.parse(serializedPaths) as string[];
      const { files, failures } = await submission.readProgramFiles(paths);
      const scripts = paths.filter((path) => files.has(path));
      const reachable = scripts.every(isModule)
        ? scripts.flatMap((script) => listReachableFiles(script, files))
        : [...files.keys()];
      return [...describeFiles(files, reachable), [...failures.values()].map(getErrorMessage)];
    },
    scripts: async () => {
      const files = await submission.scripts();
      return describeFiles(files, [...files.keys()]);
    },
    jobs: async () => {
      const { live, jobs } = await submission.evidence();
      // Hadoop never changes the history of a finished job.
      return live ? (await jobs()).map(({ id }) => id) : describeSavedEvidence(submission.label);
    },
    runningJobs: async () => (await (await submission.evidence()).runningJobs()).map(({ id }) => id),
    directory: async (path) => [await (await submission.evidence()).hdfs.list(path)],
  };

  return memoizeByKey(async (dependency: Dependency) => {
    const [kind, ...nameParts] = dependency.split(':');
    const values = await readers[kind as Kind](nameParts.join(':')).catch((error: unknown) => [
      getErrorMessage(error),
    ]);
    const hash = loadCrypto().createHash('sha256');
    for (const value of values) {
      const content = Buffer.isBuffer(value) ? value : JSON.stringify([value]);
      hash.update(`${content.length}:`).update(content);
    }
    return hash.digest('base64');
  });
}

/** Returns the version of each file that may contain evidence, in the directory or archive at `path`. */
async function describeSavedEvidence(path: string): Promise<string[]> {
  if (!isDirectory(path)) return [getFileVersion(path)];
  const isEvidenceName = (name: string): boolean =>
    [HDFS_DIRECTORY, HISTORY_DIRECTORY, ARCHIVE_EXTENSION].some((pattern) => pattern.test(name));
  return (await walkEntries(createDirectoryTree(path), [''], TREE_LIMITS.entries))
    .filter((match) => match.path.split('/').some(isEvidenceName))
    .map((match) => `${match.path} ${getFileVersion(match.entry.localPath ?? '')}`);
}

/** Returns a string that changes if the file at `path` is written, replaced or removed. */
export function getFileVersion(path: string): string {
  const { ino, size, ctimeMs } = tryGetStats(path) ?? {};
  return `${ino} ${size} ${ctimeMs}`;
}
