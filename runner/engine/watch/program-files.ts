import { posix } from 'node:path';
import { isModule } from '../../submission/scripts.ts';

/** Code that may read a file whose name it computes. */
const COMPUTED_ACCESS =
  /\b(?:open|exec\w*|eval|__import__|importlib|imp|runpy|pkgutil|subprocess|system|popen|spawn\w*|pathlib|glob|listdir|scandir|walk)\b/;
const IMPORT_STATEMENT = /^.*\bimport\b.*$/gm;

/** Returns the paths in `files` whose content may affect the Python script `script`. It may return too many. */
export function listReachableFiles(script: string, files: ReadonlyMap<string, Buffer>): string[] {
  const reachable = new Set([script]);
  // A Set also iterates over the entries that are added during the loop.
  for (const path of reachable) {
    if (path !== script && !isModule(path)) continue;
    const source = String(files.get(path) ?? '').replace(/\\\r?\n/g, ' ');
    if (COMPUTED_ACCESS.test(source)) return [...files.keys()];
    const importedNames = new Set(source.match(IMPORT_STATEMENT)?.flatMap(splitIdentifiers));
    const isImported = (candidate: string): boolean =>
      splitIdentifiers(candidate.replace(/\.py$/, '')).some((name) => importedNames.has(name));
    for (const candidate of files.keys()) {
      const isInSamePackage = path.includes('/') && posix.dirname(candidate) === posix.dirname(path);
      if (isInSamePackage || isImported(candidate) || source.includes(posix.basename(candidate)))
        reachable.add(candidate);
    }
  }
  return [...reachable];
}

function splitIdentifiers(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+/gu) ?? [];
}
