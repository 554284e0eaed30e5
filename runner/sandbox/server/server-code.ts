// Packs the Python modules in assets/ in the format that assets/boot.py reads.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { memoizeByKey, memoizeOnce } from '../../utils/memoize.ts';
import { resolvePackagePath } from '../../utils/package-paths.ts';
import type { LaunchConfig } from '../backends/launcher.ts';
import { encodeFrame } from './frames.ts';

/** boot.py executes modules in order, so each must follow those that it imports. */
const BASE_MODULES = ['channel', 'kernel', 'processes', 'file_system', 'backend'];
const SERVER_MODULES = [
  'resource_monitor',
  'capacity',
  'denials',
  'supervisor',
  'quick_exit',
  'interpreter',
  'server',
];

/** The build stores one file here for each Python version that it finds. */
export const BYTECODE_DIRECTORY = resolvePackagePath('dist/server');

/** Compiling the server takes as long as starting Python. Each entry is a magic number and the code objects by source text. */
const getBytecodeCaches = memoizeOnce((): Buffer[] =>
  (existsSync(BYTECODE_DIRECTORY) ? readdirSync(BYTECODE_DIRECTORY) : [])
    .filter((name) => name.endsWith('.bytecode'))
    .map((name) => readFileSync(join(BYTECODE_DIRECTORY, name))),
);

export function getAssetPath(module: string): string {
  return resolvePackagePath(`runner/sandbox/server/assets/${module}.py`);
}

export const readAssetSource = memoizeByKey((module: string) => readFileSync(getAssetPath(module), 'utf8'));

/** Returns a frame with the name and source of each module, and the bytecode caches. */
export function getServerCode(config: LaunchConfig): Buffer[] {
  const modules = [...BASE_MODULES, ...config.modules, ...SERVER_MODULES];
  return encodeFrame(
    modules.map((name) => [name, readAssetSource(name)]),
    getBytecodeCaches(),
  );
}

/** `bytecode` can be trusted, because a server returns it before it receives any student file. */
export function cacheBytecode(bytecode: Buffer): void {
  if (bytecode.length > 0) getBytecodeCaches().unshift(bytecode);
}
