import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isFile } from '../utils/file-system.ts';

const MODULE_EXTENSION = /\.[cm]?[jt]s$/;
const RELATIVE_PATH_LITERAL = /(?<=['"`])\.\.?\/[^'"`\n]*(?=['"`])/g;
const IMPORT_SUFFIXES = ['', '.js', '.mjs', '.cjs', '.ts', '.mts', '.cts', '.json', '/index.js', '/index.ts'];

/** Returns `entryPaths`, and every file that a module among them names in a string that starts with ./ or ../. */
export function listModuleFiles(entryPaths: readonly string[]): string[] {
  const paths = new Set(entryPaths);
  for (const path of paths) {
    if (!MODULE_EXTENSION.test(path)) continue;
    for (const specifier of readFileSync(path, 'utf8').match(RELATIVE_PATH_LITERAL) ?? []) {
      const target = resolve(dirname(path), specifier);
      const match = [...IMPORT_SUFFIXES.map((suffix) => target + suffix), target.replace(/js$/, 'ts')].find(
        isFile,
      );
      if (match !== undefined) paths.add(match);
    }
  }
  return [...paths];
}
