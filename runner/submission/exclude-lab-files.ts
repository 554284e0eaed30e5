import { realpathSync } from 'node:fs';
import type { Lab } from '../config/lab.ts';
import { listHiddenFiles, listSolutionFiles } from '../config/pipeline-paths.ts';
import { createDirectoryTree } from '../files/directory-tree.ts';
import { type FileTree, isInside } from '../files/file-tree.ts';
import { isDirectory } from '../utils/file-system.ts';

/**
 * Opens the submission directory `path` without the lab's hidden files and model solution, which it may contain.
 * The solution's own directory is listed in full, so that it can be graded.
 */
export async function openDirectoryWithoutLabFiles(lab: Lab, path: string): Promise<FileTree> {
  const root = realpathSync(path);
  const solution = lab.config.solution && lab.resolve(lab.config.solution);
  const isSolution = solution && isDirectory(solution) && isInside(root, realpathSync(solution));
  const excludedPaths = new Set([
    ...(await listHiddenFiles(lab)),
    ...(isSolution ? [] : listSolutionFiles(lab)),
  ]);
  const tree = createDirectoryTree(root);
  return {
    ...tree,
    list: async (directory) =>
      (await tree.list(directory))?.filter(({ localPath = '' }) => !excludedPaths.has(localPath)),
  };
}
