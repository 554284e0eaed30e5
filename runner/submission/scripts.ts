import { posix } from 'node:path';
import { SCRIPT_EXTENSION } from '../config/lab.ts';
import type { FileTree, PathEntry } from '../files/file-tree.ts';
import { formatMegabytes, MB } from '../files/limits.ts';
import { Failure, ignoreFailure } from '../messages/failure.ts';
import type { Text } from '../messages/message.ts';
import { omittedFileMessages } from '../messages/submission.ts';
import type { Omission, ProgramFiles } from '../sandbox/sandbox.ts';
import { memoizeOnce } from '../utils/memoize.ts';
import type { LabFile } from './lab-files.ts';
import { canContainLabFiles, listContents, normalizeName } from './layout.ts';

/** Limits for support files: the modules and data next to a script. docs/submissions.md states them. */
const LIMITS = { fileBytes: 8 * MB, totalBytes: 32 * MB, files: 1000, directories: 100 };
const MAX_PATH_BYTES = 255;
const DOCUMENT = /\.(md|json|txt)$/i;
/** A program reads the logs on stdin only. */
const RAW_LOG = /\.log$/i;
const NON_DATA_FILE =
  /\.(zip|gz|jar|pyc|jhist|summary|pdf|docx?|hwpx?|png|jpe?g)$|_conf\.xml$|^part-|^nohup\.out$/i;

interface SupportFile extends PathEntry {
  /** The path in the program's working directory. */
  name: string;
  /** Included even if no script contains its name. */
  isDefault: boolean;
}

/**
 * Returns the lab files under their lab names, and the files that the scripts may import or open, by relative
 * path.
 */
export async function collectScriptFiles(
  tree: FileTree,
  labFiles: string[],
  readLabFile: (name: string) => Promise<Pick<LabFile, 'directory' | 'content'>>,
): Promise<ProgramFiles> {
  const files = new Map<string, Buffer>();
  const omitted = new Map<string, Omission>();
  const omitFile = (name: string, message: Text, exceedsLimit = true): void =>
    void omitted.set(name, { message, exceedsLimit });

  const scriptDirectories = new Set<string>();
  const sources: Buffer[] = [];
  for (const name of labFiles) {
    const file = await readLabFile(name).catch(ignoreFailure);
    if (!file || !isValidPath(name, [...files.keys()])) continue;
    files.set(name, file.content);
    if (DOCUMENT.test(name)) continue;
    scriptDirectories.add(file.directory);
    sources.push(file.content);
  }

  const reserved = new Set(labFiles.map(normalizeName));
  const supportFiles: SupportFile[] = [];
  for (const directory of scriptDirectories) {
    for (const file of await listSupportFiles(tree, directory, omitFile))
      if (!reserved.has(normalizeName(file.name))) supportFiles.push(file);
  }

  let totalBytes = 0;
  async function addFile({ name, path, entry }: SupportFile): Promise<void> {
    if (files.has(name)) return;
    const limitMessage = describeExceededLimit(name, entry.size, totalBytes, files.size);
    if (limitMessage !== undefined) return omitFile(name, limitMessage);
    if (!isValidPath(name, [...files.keys()])) {
      return omitFile(name, omittedFileMessages.invalidPath({ name, limit: MAX_PATH_BYTES }));
    }
    totalBytes += entry.size;
    try {
      const content = await tree.read(path);
      if (content) files.set(name, content);
      if (content && isModule(name)) sources.push(content);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      omitFile(name, [omittedFileMessages.unreadable({ name }), error.text]);
    }
  }

  // The limits may truncate the list: modules come first, then data that the code names, then the smallest.
  for (const file of supportFiles) if (isModule(file.name)) await addFile(file);
  const getPathSegments = memoizeOnce(() => extractPathSegments(sources));
  const isNamed = ({ name }: SupportFile): boolean =>
    name
      .split('/')
      .slice(-2)
      .some((segment) => getPathSegments().has(segment));
  const dataFiles = supportFiles
    .filter(({ name }) => !isModule(name))
    .sort((a, b) => a.entry.size - b.entry.size);
  for (const file of dataFiles) if (isNamed(file)) await addFile(file);
  for (const file of dataFiles.filter((candidate) => !isNamed(candidate))) {
    if (file.isDefault) await addFile(file);
    else omitFile(file.name, omittedFileMessages.unreferenced({ name: file.name }), false);
  }
  for (const name of files.keys()) omitted.delete(name);
  return Object.assign(files, { omitted });
}

function describeExceededLimit(
  name: string,
  size: number,
  totalBytes: number,
  fileCount: number,
): Text | undefined {
  if (size > LIMITS.fileBytes) {
    return omittedFileMessages.tooLarge({
      name,
      size: formatMegabytes(size),
      limit: formatMegabytes(LIMITS.fileBytes),
    });
  }
  if (totalBytes + size > LIMITS.totalBytes) {
    return omittedFileMessages.totalTooLarge({ name, limit: formatMegabytes(LIMITS.totalBytes) });
  }
  if (fileCount >= LIMITS.files) {
    return omittedFileMessages.tooManyFiles({ name, limit: LIMITS.files });
  }
  return undefined;
}

/** Lists the candidate support files below `root` breadth-first, so the shallowest come first. */
async function listSupportFiles(
  tree: FileTree,
  root: string,
  omitFile: (name: string, message: Text) => void,
): Promise<SupportFile[]> {
  const files: SupportFile[] = [];
  const queue = [root];
  for (const directory of queue) {
    const contents = (await listContents(tree, directory).catch(ignoreFailure)) ?? [];
    const isDataDirectory = directory === root || contents.some(({ entry }) => entry.name === '__init__.py');
    for (const match of contents) {
      const name = posix.relative(`/${root}`, `/${match.path}`).normalize();
      if (match.entry.kind === 'file') {
        const isDefault = isDataDirectory && !NON_DATA_FILE.test(match.entry.name);
        if (!RAW_LOG.test(name)) files.push({ ...match, name, isDefault });
      } else if (canContainLabFiles(match)) {
        if (queue.length < LIMITS.directories) queue.push(match.path);
        else omitFile(name, omittedFileMessages.tooManyDirectories({ name, limit: LIMITS.directories }));
      }
    }
  }
  return files;
}

/** Returns each substring of `sources` between quotes and slashes, and each word that may be an unquoted file name. */
function extractPathSegments(sources: Buffer[]): Set<string> {
  const code = sources.join('\n').normalize();
  const words = code.split(/[\s'"`/<>|;()=]+/).filter((word) => /[.-]/.test(word));
  return new Set(code.split(/['"`/\n]/).concat(words));
}

/** Whether `path` is valid in a file system and a zip, and conflicts with none of `others`. */
export function isValidPath(path: string, others: string[]): boolean {
  const conflictsWith = (other: string): boolean =>
    `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`);
  return Buffer.byteLength(path) <= MAX_PATH_BYTES && !/[\\:]/.test(path) && !others.some(conflictsWith);
}

export function isModule(name: string): boolean {
  return SCRIPT_EXTENSION.test(name);
}
