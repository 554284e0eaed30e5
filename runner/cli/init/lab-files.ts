import { cpSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../utils/errors.ts';
import { getStats } from '../../utils/file-system.ts';
import { resolvePackagePath } from '../../utils/package-paths.ts';

/** By path relative to the lab's directory: the path to copy from, or the content. */
export type LabFiles = Map<string, string | Buffer>;

/** Copied next to lab.yaml, so that editors find it after the lab is moved or cloned. */
const SCHEMA_PATH = resolvePackagePath('runner/config/lab.schema.json');

/** Writes `labFiles` and the schema to `directory`. Writes nothing if the first component of any path exists. */
export function writeLabFiles(directory: string, labFiles: LabFiles): void {
  if (getStats(directory)?.isDirectory() === false)
    throw new UsageError(`${directory} is a file. Name a directory for the lab.`);

  const files: LabFiles = new Map([...labFiles, ['lab.schema.json', SCHEMA_PATH]]);
  const existingPath = [...files.keys()]
    .map((path) => join(directory, path.replace(/\/.*/s, '')))
    .find((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (existingPath !== undefined)
    throw new UsageError(`${existingPath} already exists, so nothing was written. Name another directory.`);

  mkdirSync(directory, { recursive: true });
  const copyOptions = { recursive: true, dereference: true, force: false, errorOnExist: true };
  for (const [path, source] of files) {
    if (typeof source === 'string') cpSync(source, join(directory, path), copyOptions);
    else writeFileSync(join(directory, path), source, { flag: 'wx' });
  }
}
