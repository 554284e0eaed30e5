import { posix } from 'node:path';
import { joinPath } from '../files/file-tree.ts';
import { READ_QUOTAS } from '../files/limits.ts';
import { applyReadQuota } from '../files/read-quota.ts';
import { Failure } from '../messages/failure.ts';
import type { ProgramFiles } from '../sandbox/sandbox.ts';
import { createLabFileReader, type LabFile } from './lab-files.ts';
import type { Layout } from './layout.ts';
import { collectScriptFiles, isModule, isValidPath } from './scripts.ts';
import type { Submission } from './submission.ts';

/** Each gets a copy of every module. */
const MAX_MISSING_DIRECTORIES = 4;

/** Implements `Submission.readProgramFiles`. */
export async function readProgramFiles(
  layout: Layout,
  paths: string[],
): ReturnType<Submission['readProgramFiles']> {
  const readByName = createLabFileReader(
    layout,
    paths.map((path) => posix.basename(path)),
  );
  const tree = applyReadQuota(layout.tree, READ_QUOTAS.labFiles);
  const failures = new Map<string, Failure>();
  const missingDirectories = new Set<string>();

  /** Falls back to the base name of `path`, because an LMS drops the directories of uploaded files. */
  async function readByPath(path: string): Promise<Pick<LabFile, 'directory' | 'content'>> {
    const [first, second] = path.split('/');
    const [match] = second
      ? await layout.findNearest(({ kind, name }) => kind === 'directory' && name === first)
      : [];
    const content = match && (await tree.read(joinPath(match.directory, path)));
    if (match && content) return { directory: match.directory, content };
    const file = await readByName(posix.basename(path));
    if (second) missingDirectories.add(posix.dirname(path));
    return file;
  }

  const files = await collectScriptFiles(layout.tree, paths, (path) =>
    readByPath(path).catch((error: unknown) => {
      if (error instanceof Failure) failures.set(path, error);
      throw error;
    }),
  );
  return { files: copyModules(files, [...missingDirectories].slice(0, MAX_MISSING_DIRECTORIES)), failures };
}

/** Adds the modules at the root of `files` to each of `directories`, because a script imports from its own directory. */
function copyModules(files: ProgramFiles, directories: readonly string[]): ProgramFiles {
  const modules = [...files].filter(([path]) => isModule(path) && !path.includes('/'));
  const copies = directories
    .flatMap((directory) => modules.map(([name, content]) => [`${directory}/${name}`, content] as const))
    .filter(([path]) => isValidPath(path, [...files.keys()]));
  return Object.assign(new Map([...files, ...copies]), { omitted: files.omitted });
}
