import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** File contents by relative path. */
export type KitFiles = Map<string, Buffer>;

export function addPathPrefix(directory: string, files: KitFiles): KitFiles {
  return new Map([...files].map(([path, content]) => [`${directory}/${path}`, content]));
}

/** Writes `files` below `directory`. Throws if one exists. */
export function writeFiles(directory: string, files: KitFiles): void {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content, { flag: 'wx' });
  }
}
