import { readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { StreamingCommandError } from '../hadoop/streaming/command/command-error.ts';
import type { StreamingJob } from '../hadoop/streaming/job.ts';
import { RECURSIVE_INPUT } from '../hadoop/streaming/settings.ts';
import { runMessages } from '../messages/local-run.ts';
import { getStats } from '../utils/file-system.ts';

const GLOB_SYNTAX = /[*?[{\\]/;

/** Removes `file:` from `uri`, and rejects any other file system. */
export function toLocalPath(uri: string): string {
  const path = uri.replace(/^file:(?:\/\/(?=\/))?/, '');
  if (/^\w+:\//.test(path)) throw new StreamingCommandError(runMessages.notLocal({ path }));
  return path;
}

/** Returns the absolute paths of the files that Hadoop's FileInputFormat lists for `job`, in its order. */
export async function listInputFiles({ inputs, settings }: StreamingJob): Promise<string[]> {
  const isRecursive = /true/i.test(settings.get(RECURSIVE_INPUT) ?? '');
  const listFiles = (path: string, isNested = false): string[] => {
    const stats = statSync(path);
    if (stats.isFile()) return [resolve(path)];
    if (!stats.isDirectory()) throw new StreamingCommandError(runMessages.notRegularFile({ path }));
    if (isNested && !isRecursive)
      throw new StreamingCommandError(runMessages.inputSubdirectory({ path, setting: RECURSIVE_INPUT }));
    const names = readdirSync(path).filter(isListed).sort();
    return names.flatMap((name) => listFiles(join(path, name), true));
  };
  const matches = await Promise.all(inputs.map(expandInput));
  return matches.flat().flatMap((path) => listFiles(path));
}

async function expandInput(input: string): Promise<string[]> {
  const pattern = toLocalPath(input);
  const paths = GLOB_SYNTAX.test(pattern) ? await expandGlob(pattern) : [pattern];
  const matches = paths.filter((path) => isListed(basename(resolve(path))) && getStats(path));
  if (matches.length === 0) throw new StreamingCommandError(runMessages.noInput({ path: input }));
  return matches.sort();
}

async function expandGlob(pattern: string): Promise<string[]> {
  const { globSync } = await import('tinyglobby');
  // Hadoop has no `**`, groups or negation, and negates a character class with `!` or `^`.
  const escaped = pattern.replace(/\\.|\*+|\[!|[()|!]/g, (token) =>
    token.startsWith('\\') ? token : token.startsWith('*') ? '*' : token === '[!' ? '[^' : `\\${token}`,
  );
  return globSync(escaped, { onlyFiles: false, expandDirectories: false, dot: true });
}

function isListed(name: string): boolean {
  return !/^[_.]/.test(name);
}
