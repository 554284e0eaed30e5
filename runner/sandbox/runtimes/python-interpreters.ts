import { realpathSync } from 'node:fs';
import { SYSTEM_PATH } from '../backends/policy.ts';
import { createStartupError } from '../server/startup-error.ts';
import { findOnPath, findPython, isScript } from '../tools.ts';

/** Prints the version and the entries of sys.path, whose `.dist-info` names contain package versions. */
const IDENTITY_SCRIPT = `import os, sys
print(sys.version)
for path in filter(os.path.isdir, sys.path):
    print(path, sorted(set(os.listdir(path)) - {"__pycache__"}))`;

/** Returns the interpreters that the sandbox tries, in order: the first python3 on PATH, later ones, then the system's. */
export async function listPythons(): Promise<string[]> {
  const fallbacks = [...findOnPath('python3'), ...findOnPath('python3', SYSTEM_PATH)].filter(
    (path) => !isScript(path),
  );
  const paths = [await findPython(), ...fallbacks];
  const realPaths = paths.map((path) => realpathSync(path));
  return paths.filter((path, index) => realPaths.indexOf(realpathSync(path)) === index);
}

/** Returns a string that changes with the path, version or installed packages of any Python that the sandbox may choose. */
export async function identifyPython(): Promise<string> {
  try {
    const { execa } = await import('execa');
    const identities = (await listPythons()).map(async (path) => {
      const result = await execa(path, ['-Ic', IDENTITY_SCRIPT], { reject: false, stdin: 'ignore' });
      return [path, realpathSync(path), result.stdout];
    });
    return JSON.stringify(await Promise.all(identities));
  } catch (error) {
    throw createStartupError(error);
  }
}
