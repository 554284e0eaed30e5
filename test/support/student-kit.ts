import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { execa } from 'execa';
import { resolvePackagePath } from '../../runner/utils/package-paths.ts';
import { grade } from './cli.ts';

/** Writes a kit to `directory`/kit with the options `args`, and unpacks its tarball as npm would, without a registry. */
export async function createKit(directory, args = []) {
  const [kitDirectory, packageDirectory] = ['kit', 'package'].map((name) => join(directory, name));
  await grade(['kit', '-o', kitDirectory, ...args], { reject: true });
  await execa('tar', ['-xzf', join(kitDirectory, 'grader.tgz'), '-C', directory]);
  const files = new Map([...readFiles(kitDirectory), ...readFiles(packageDirectory, directory)]);
  symlinkSync(resolvePackagePath('node_modules'), join(directory, 'node_modules'));
  return {
    kitDirectory,
    packageDirectory,
    /** The files of the kit, and those of its tarball under `package/`. */
    files,
    grade: (args, options = {}) =>
      execa(process.execPath, [join(packageDirectory, 'dist/grade.js'), ...args], {
        reject: false,
        ...options,
      }),
  };
}

/** Returns the content of each file below `directory`, by its path relative to `root`. */
export function readFiles(directory, root = directory) {
  return new Map(
    readdirSync(directory, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((path) => [relative(root, path), readFileSync(path)]),
  );
}
