import { createRejectedFileFailure } from '../messages/file-mistakes.ts';
import { fileMessages } from '../messages/files.ts';
import { MAX_DEPTH } from './limits.ts';

export interface TreeEntry {
  name: string;
  /** Links, pipes and devices are listed as files, and rejected when read. */
  kind: 'file' | 'directory';
  size: number;
  isLink?: boolean;
  /** Milliseconds since the epoch. Only a live HDFS has it. */
  modificationTime?: number;
  /** The local path of a regular file, so that a large zip need not be loaded into memory. */
  localPath?: string;
  /** On a top-level entry of an LMS submission that has several uploads: higher means uploaded later. */
  uploadIndex?: number;
}

/** A read-only view of a directory, an archive or HDFS. Paths use `/`; a leading `/` is ignored. */
export interface FileTree {
  /** Returns undefined if `directory` does not exist. */
  list: (directory: string) => Promise<TreeEntry[] | undefined>;
  /** Returns undefined if `file` does not exist. */
  read: (file: string) => Promise<Buffer | undefined>;
  /** Defined only if the tree has an open file or connection. */
  close?: () => void;
}

/** A tree entry with its path and parent directory. */
export interface PathEntry {
  directory: string;
  path: string;
  entry: TreeEntry;
}

export function splitPath(path: string): string[] {
  return path.split('/').filter((segment) => segment !== '' && segment !== '.');
}

export function joinPath(directory: string, name: string): string {
  return directory === '' ? name : `${directory}/${name}`;
}

/** Whether `path` equals `directory` or is a descendant of it. */
export function isInside(path: string, directory: string): boolean {
  const segments = splitPath(path);
  return splitPath(directory).every((name, index) => segments[index] === name);
}

/** Hidden files (.DS_Store, .git, .crc, ._*), archiver and file manager metadata, and editor backups. */
const IGNORED_NAME_PATTERN =
  /^(\.|__MACOSX$|__pycache__$|Thumbs\.db$|desktop\.ini$|#.*#$)|(~|\.(bak|orig|swp)|Zone\.Identifier)$/i;

export function isIgnoredFile(name: string): boolean {
  return IGNORED_NAME_PATTERN.test(name);
}

/**
 * Lists all entries below `roots` breadth-first, except ignored files. Directories of one depth are listed
 * concurrently.
 */
export async function walkEntries(
  tree: Pick<FileTree, 'list'>,
  roots: string[],
  limit = Infinity,
): Promise<PathEntry[]> {
  const entries: PathEntry[] = [];
  for (let depth = 0, directories = roots; directories.length > 0; depth++) {
    if (depth > MAX_DEPTH)
      throw createRejectedFileFailure(fileMessages.tooDeep({ path: roots.join(', '), limit: MAX_DEPTH }));
    const levelStart = entries.length;
    const listings = await Promise.all(
      directories.map(async (directory) => toPathEntries(directory, await tree.list(directory))),
    );
    for (const pathEntry of listings.flat()) entries.push(pathEntry);
    if (entries.length > limit)
      throw createRejectedFileFailure(fileMessages.tooManyFiles({ path: roots.join(', '), limit }));
    directories = entries
      .slice(levelStart)
      .flatMap(({ path, entry }) => (entry.kind === 'directory' ? [path] : []));
  }
  return entries;
}

/** Adds paths to the `entries` of `directory`, and drops ignored files. */
export function toPathEntries(directory: string, entries: TreeEntry[] = []): PathEntry[] {
  return entries
    .filter(({ name }) => !isIgnoredFile(name))
    .map((entry) => ({ directory, path: joinPath(directory, entry.name), entry }));
}

/** Like `walkEntries`, but returns only the paths of files. */
export async function walkFiles(...walkArguments: Parameters<typeof walkEntries>): Promise<string[]> {
  return (await walkEntries(...walkArguments)).flatMap(({ path, entry }) =>
    entry.kind === 'file' ? [path] : [],
  );
}
