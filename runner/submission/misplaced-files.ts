import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { getWorkspace, type Lab } from '../config/lab.ts';
import { createDirectoryTree } from '../files/directory-tree.ts';
import { type PathEntry, toPathEntries } from '../files/file-tree.ts';
import { Failure } from '../messages/failure.ts';
import { fileMistakes } from '../messages/file-mistakes.ts';
import { misplacedFileMessages } from '../messages/misplaced-files.ts';
import { memoizeOnce } from '../utils/memoize.ts';
import { normalizeName } from './layout.ts';
import type { Submission } from './submission.ts';

/** The search lists at most this many directories, and skips one with more entries. */
const LIMITS = { directories: 60, entries: 1000 };

/**
 * Wraps the `submission` of the user's own workspace, so that the Failure for a missing file names a nearby file of
 * that name. That file is never read. Not for another person's submission, since the search leaves the workspace.
 */
export function reportMisplacedFiles(lab: Lab, submission: Submission): Submission {
  const workspace = resolve(getWorkspace(lab));
  const getNearbyFiles = memoizeOnce(() => listNearbyFiles(lab, workspace));

  async function explainFailure(name: string, failure: Failure): Promise<Failure> {
    if (failure.details.mistake !== fileMistakes['file-missing']) return failure;
    const expectedName = normalizeName(basename(name));
    const match = (await getNearbyFiles()).find(({ entry }) => normalizeName(entry.name) === expectedName);
    if (!match) return failure;
    return new Failure(misplacedFileMessages.outsideWorkspace({ name, workspace, path: match.path }), {
      ...failure.details,
      hint: misplacedFileMessages.moveHint({ destination: join(workspace, name) }),
    });
  }

  const explainErrors =
    <Value>(read: (name: string) => Promise<Value>) =>
    (name: string): Promise<Value> =>
      read(name).catch(async (error: unknown) => {
        throw error instanceof Failure ? await explainFailure(name, error) : error;
      });
  return {
    ...submission,
    workspace,
    bytes: explainErrors(submission.bytes),
    text: explainErrors(submission.text),
    getPath: explainErrors(submission.getPath),
    readProgramFiles: async (paths) => {
      const { files, failures } = await submission.readProgramFiles(paths);
      for (const [path, failure] of failures) failures.set(path, await explainFailure(path, failure));
      return { files, failures };
    },
  };
}

/** Lists the files in the current directory, the workspace's parent and the home directory, then in their subdirectories. */
async function listNearbyFiles(lab: Lab, workspace: string): Promise<PathEntry[]> {
  const roots = new Set([process.cwd(), dirname(workspace), homedir(), workspace]);
  // The lab's directory contains its solution. If any directory can be the workspace, its siblings are other work.
  const unexpandedRoots = [dirname(lab.path), '/', lab.config.workspace === undefined && dirname(workspace)];
  const directories = new Set(roots);
  const files: PathEntry[] = [];
  for (const directory of directories) {
    const entries = await listDirectory(directory);
    files.push(...entries.filter(({ entry }) => entry.kind === 'file'));
    if (!roots.has(directory) || unexpandedRoots.includes(directory)) continue;
    for (const { path, entry } of entries)
      if (entry.kind === 'directory' && directories.size < LIMITS.directories) directories.add(path);
  }
  return files;
}

/** Returns no entry if `directory` is missing, unreadable or too large. */
async function listDirectory(directory: string): Promise<PathEntry[]> {
  try {
    const entries = await createDirectoryTree(directory, { entries: LIMITS.entries }).list('');
    return toPathEntries(directory, entries).map((match) => ({ ...match, path: resolve(match.path) }));
  } catch {
    return [];
  }
}
