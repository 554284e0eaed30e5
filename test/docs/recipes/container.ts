import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { resolvePackagePath } from '../../../runner/utils/package-paths.ts';
import { grade } from '../../support/cli.ts';
import { isLinuxRoot, wrapWithoutNamespaces } from '../../support/no-namespaces.ts';
import { lab } from '../../support/reference-run.ts';
import { createKit } from '../../support/student-kit.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';

/** Creating a container requires root and bubblewrap. */
export const canCreateContainer =
  isLinuxRoot && spawnSync('bwrap', ['--dev-bind', '/', '/', 'true']).status === 0;

export const resolveRecipe = (path) => resolvePackagePath(`docs/recipes/${path}`);

/**
 * Simulates a platform's container. It shares this machine's files, except that each top-level directory that
 * the test writes to is private. A recipe thus runs unchanged with paths such as /autograder.
 */
export function createContainer() {
  const rootDirectory = createTempDirectory();
  const installed = [];
  const resolveHostPath = (path) => {
    mkdirSync(dirname(join(rootDirectory, path)), { recursive: true });
    return join(rootDirectory, path);
  };
  const write = (path, content) => writeFileSync(resolveHostPath(path), content, { mode: 0o755 });
  /** Simulates `npm install --prefix`, which needs a registry. */
  function installGrader(prefix, packageDirectory = resolvePackagePath('.')) {
    installed.push([packageDirectory, `${prefix}/node_modules/hadoop-streaming-grader`]);
    symlinkSync(
      '../hadoop-streaming-grader/dist/grade.js',
      resolveHostPath(`${prefix}/node_modules/.bin/grade`),
    );
  }
  return {
    /** Returns the host path of the container's `path`, and creates its parent directory. */
    resolveHostPath,
    copy: (source, path) => cpSync(source, resolveHostPath(path), { recursive: true }),
    write,
    writeAll: (directory, files) =>
      Object.entries(files).forEach(([path, content]) => write(`${directory}/${path}`, content)),
    read: (path) => readFileSync(join(rootDirectory, path), 'utf8'),
    installGrader,
    /** Like `installGrader`, with the package of a student kit. */
    async installKit(prefix) {
      const { packageDirectory } = await createKit(createTempDirectory());
      chmodSync(join(packageDirectory, 'dist/grade.js'), 0o755);
      installGrader(prefix, packageDirectory);
    },
    /** Writes the logs for `seed` to `directory`. The default gives those that the recorded jobs read. */
    generateLogs: (directory, seed = lab.config.data.seed) =>
      grade(['logs', '-o', resolveHostPath(directory), '--seed', String(seed)], { reject: true }),
    run: (argv, options = {}) => runInContainer({ rootDirectory, installed }, argv, options),
  };
}

function runInContainer({ rootDirectory, installed }, argv, { cwd = '/', env = {}, landlock = true }) {
  const privateNames = readdirSync(rootDirectory);
  const shared = readdirSync('/').filter((name) => !privateNames.includes(name) && existsSync(`/${name}`));
  const nodePrefix = dirname(dirname(process.execPath));
  const mounts = [
    ...shared.map((name) => [`/${name}`, `/${name}`]),
    ...privateNames.map((name) => [join(rootDirectory, name), `/${name}`]),
    ...[resolvePackagePath('.'), nodePrefix].map((path) => [path, path]),
    ...installed,
  ].flatMap((pair) => ['--dev-bind', ...pair]);
  const PATH = `/platform/bin:/platform/node_modules/.bin:${dirname(process.execPath)}:/usr/bin:/bin`;
  return execa('bwrap', [...mounts, '--chdir', cwd, ...wrapWithoutNamespaces(argv, { landlock })], {
    env: { PATH, ...env },
    reject: false,
  });
}
