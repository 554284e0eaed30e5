import { readFileSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join } from 'node:path';
import { createDirectoryTree } from '../../files/directory-tree.ts';
import { READ_QUOTAS } from '../../files/limits.ts';
import { formatText } from '../../messages/message.ts';
import { usageMessages } from '../../messages/usage.ts';
import { inferScriptCommand } from '../../sandbox/runtimes/launchers.ts';
import type { Environment, Program, ProgramFiles, SandboxSession } from '../../sandbox/sandbox.ts';
import { collectScriptFiles } from '../../submission/scripts.ts';
import { UsageError } from '../../utils/errors.ts';
import { tryGetStats } from '../../utils/file-system.ts';

/** The path of a Python file, or the argv of any command. */
export type Target = string | readonly string[];

export interface LoadedTarget {
  /** The name of the program in the report. */
  name: string;
  /** Copies of the files that the program needs, because the sandbox hides the originals. */
  files: ProgramFiles;
  /** The program displays the user's own argv, so that a counterexample's command works in the user's directory. */
  createProgram: (sandboxSession: SandboxSession, environment: Environment) => Program;
}

const SCRIPT_NAME = /^[^\s=-][^\s=]*\.(?:py|sh|awk|pl|rb|js)$/i;

/** Reads the files that `target` needs. Throws a UsageError if its script does not exist. */
export async function readTarget(target: Target): Promise<LoadedTarget> {
  if (typeof target !== 'string') return readCommand(target);
  if (!isSmallFile(target)) throw new UsageError(usageMessages.missingScriptOrCommand({ path: target }));
  if (!/^(\.py)?$/i.test(extname(target))) {
    throw new UsageError(usageMessages.notPython({ path: target }));
  }
  const name = basename(target);
  return {
    name,
    files: await readWithSiblingFiles(target),
    createProgram: (sandboxSession, environment) =>
      sandboxSession.createProgram(['python3', name], { environment, displayArgv: ['python3', target] }),
  };
}

/** Like `readTarget`, but also accepts the path of a script in another language, which its extension names. */
export async function readTargetOfAnyLanguage(target: Target): Promise<LoadedTarget> {
  const isOtherLanguage = typeof target === 'string' && !/\.py$/i.test(target) && isSmallFile(target);
  const argv = isOtherLanguage && inferScriptCommand(target);
  return argv ? { ...(await readCommand(argv)), name: basename(argv.at(-1) ?? '') } : readTarget(target);
}

async function readCommand(argv: readonly string[]): Promise<LoadedTarget> {
  // argv[0] is copied only if it is a script. An installed executable runs from its own path.
  const isCopiedFile = (argument: string, index: number): boolean =>
    isSmallFile(argument) &&
    (index > 0 || (argument.includes('/') && readFileSync(argument).toString('latin1', 0, 2) === '#!'));
  // A shell command such as `sh -c 'python3 a.py | sort'` names files inside one argument, so those keep their relative paths.
  const referencedPaths = argv
    .slice(1)
    .flatMap((argument) => argument.split(/[\s|;&<>()'"=]+/))
    .filter((path) => isInWorkingDirectory(path) && isSmallFile(path));
  const paths = new Set([...argv.filter(isCopiedFile), ...referencedPaths]);
  const missingScript =
    paths.size === 0 ? argv.slice(1).find((argument) => SCRIPT_NAME.test(argument)) : undefined;
  if (missingScript !== undefined) throw new UsageError(usageMessages.missingScript({ path: missingScript }));
  const copies = await Promise.all(
    [...paths].map((path) => readWithSiblingFiles(path, isInWorkingDirectory(path) ? dirname(path) : '.')),
  );
  const sandboxArgv = argv.map((argument, index) =>
    isCopiedFile(argument, index) && !isInWorkingDirectory(argument) ? `./${basename(argument)}` : argument,
  );
  return {
    name: formatText(usageMessages.commandName()),
    files: Object.assign(new Map(copies.flatMap((files) => [...files])), {
      omitted: new Map(copies.flatMap(({ omitted = [] }) => [...omitted])),
    }),
    createProgram: (sandboxSession, environment) =>
      sandboxSession.createProgram(sandboxArgv, { environment, displayArgv: argv }),
  };
}

function isInWorkingDirectory(path: string): boolean {
  return !isAbsolute(path) && !path.split('/').includes('..');
}

/** Reads the file at `path` and its sibling modules, and returns them under `directory`. */
async function readWithSiblingFiles(path: string, directory = '.'): Promise<ProgramFiles> {
  const [name, content] = [basename(path), readFileSync(path)];
  const scripts = await collectScriptFiles(createDirectoryTree(dirname(path)), [name], () =>
    Promise.resolve({ directory: '', content }),
  );
  const prefixPaths = <Value>(entries: Iterable<[string, Value]>): Map<string, Value> =>
    new Map([...entries].map(([file, value]) => [join(directory, file), value]));
  return Object.assign(prefixPaths(scripts), { omitted: prefixPaths(scripts.omitted ?? []) });
}

function isSmallFile(argument: string): boolean {
  const stats = tryGetStats(argument);
  return stats !== undefined && stats.isFile() && stats.size <= READ_QUOTAS.labFiles.fileBytes;
}
