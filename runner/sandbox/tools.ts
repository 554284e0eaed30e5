// Finds executables on PATH. Resolves the shims of version managers, which cannot run in the sandbox.
import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { machineMessages } from '../messages/machine.ts';
import { formatText } from '../messages/message.ts';
import { listAncestors } from './backends/permissions.ts';

const MAX_SCRIPT_BYTES = 65_536;

export async function findPython(): Promise<string> {
  const path = await findTool('python3');
  if (path === undefined) {
    throw new Error(formatText(machineMessages.missingPython()));
  }
  if (!isScript(path)) return path;
  // An unknown wrapper script: run it to get the path of the interpreter.
  const { execa } = await import('execa');
  const result = await execa(path, ['-c', 'import sys; print(sys.executable)'], {
    reject: false,
    stdin: 'ignore',
  });
  if (!isExecutable(result.stdout))
    throw new Error(formatText(machineMessages.brokenPython({ path, reason: result.stderr })));
  return result.stdout;
}

/** Returns the executable that the command `name` starts, after resolving a shim. */
export async function findTool(name: string): Promise<string | undefined> {
  const [path] = findOnPath(name);
  if (path === undefined || basename(dirname(path)) !== 'shims') return path;
  return (
    resolvePyenvShim(dirname(dirname(path)), name) ?? (await queryVersionManager(path)) ?? findOnPath(name)[1]
  );
}

/** Returns every executable called `name` in `searchPath`, in search order. */
export function findOnPath(name: string, searchPath = process.env['PATH'] ?? ''): string[] {
  const directories = name.includes('/') ? ['.'] : searchPath.split(delimiter);
  return directories.map((directory) => resolve(directory, name)).filter(isExecutable);
}

/** Selects the version from pyenv's files, because running `pyenv which` takes longer than grading a step. */
function resolvePyenvShim(root: string, name: string): string | undefined {
  const localVersionFiles = listAncestors(resolve('.python-version')).map((directory) =>
    join(directory, '.python-version'),
  );
  const file = [...localVersionFiles, join(root, 'version')].find((path) => existsSync(path));
  const versions = process.env['PYENV_VERSION'] || (file === undefined ? '' : readFileSync(file, 'utf8'));
  const path = join(root, 'versions', versions.trim().split(/[\s:]/)[0] ?? '', 'bin', name);
  return isExecutable(path) ? path : undefined;
}

/** Runs `MANAGER which NAME`. pyenv, rbenv, asdf and mise all keep their shims in MANAGER/shims. */
async function queryVersionManager(shim: string): Promise<string | undefined> {
  const root = dirname(dirname(shim));
  const manager = basename(root).replace(/^\./, '');
  const [command] = [...findOnPath(manager), ...findOnPath(manager, join(root, 'bin'))];
  if (command === undefined) return undefined;
  const { execa } = await import('execa');
  const { stdout } = await execa(command, ['which', basename(shim)], { reject: false, stdin: 'ignore' });
  return isExecutable(stdout) ? stdout : undefined;
}

export function isScript(path: string): boolean {
  return statSync(path).size < MAX_SCRIPT_BYTES && readFileSync(path, 'latin1').startsWith('#!');
}

function isExecutable(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
