import {
  chmodSync,
  copyFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { StreamingCommandError } from '../hadoop/streaming/command/command-error.ts';
import type { StreamingJob } from '../hadoop/streaming/job.ts';
import { runMessages } from '../messages/local-run.ts';
import { getStats } from '../utils/file-system.ts';
import { toLocalPath } from './input-files.ts';

/** The path of each shipped file's copy, by its name in a task's working directory. */
export type LocalizedFiles = ReadonlyMap<string, string>;

/** Copies each of `files` to its own directory in `root` and makes it executable, as YARN does. */
export function localizeFiles(files: StreamingJob['files'], root: string): LocalizedFiles {
  const copies = files.map(({ path, name }): [string, string] => {
    if (/^\.{0,2}$|\//.test(name)) throw new StreamingCommandError(runMessages.invalidLinkName({ name }));
    const source = resolve(toLocalPath(path));
    const stats = getStats(source);
    if (!stats) throw new StreamingCommandError(runMessages.missingFile({ path }));
    const copy = join(mkdtempSync(join(root, 'file-')), basename(source));
    if (stats.isDirectory()) cpSync(source, copy, { recursive: true, dereference: true });
    else if (stats.isFile()) copyFileSync(source, copy);
    else throw new StreamingCommandError(runMessages.notRegularFile({ path }));
    chmodSync(copy, 0o755);
    return [name, copy];
  });
  return new Map(copies);
}

/** Writes a submission's `files` to one directory in `root`, so that they can import each other, as they can in grading. */
export function writeProgramFiles(files: ReadonlyMap<string, Buffer>, root: string): LocalizedFiles {
  const directory = mkdtempSync(join(root, 'files-'));
  for (const [path, content] of files) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content, { mode: 0o755 });
  }
  return new Map(readdirSync(directory).map((name) => [name, join(directory, name)]));
}

/** Creates a working directory in `root`, with a link to each of `files`. */
export function createTaskDirectory(files: LocalizedFiles, root: string): string {
  const directory = mkdtempSync(join(root, 'task-'));
  for (const [name, copy] of files) symlinkSync(copy, join(directory, name));
  return directory;
}
