// Tests the installed package, outside the checkout. Needs a registry.
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { PACKAGE_NAME, resolvePackagePath } from '../../runner/utils/package-paths.ts';
import {
  createSnapshotRepository,
  installGlobally,
  installNode,
  installProject,
  packTarball,
  USER_ENV,
} from './installs.ts';

/** The oldest that `engines` allows, and the newest LTS. */
const NODE_VERSIONS = ['20.19', '26'];
const INSTALLS = ['tarball', 'git'];
const SETUP_TIMEOUT_MS = 1_200_000;

/** Compiles only if the package's types, including fast-check's, do not resolve to `any`. */
const INVALID_API_USAGE = `import type { Generator, Step } from '${PACKAGE_NAME}';
// @ts-expect-error
export const step: Step = (lab) => lab.nothing;
// @ts-expect-error
export const lines: Generator<string> = (fc) => fc.nat();
`;

const root = mkdtempSync(join(tmpdir(), 'grader-test-'));
afterAll(() => rmSync(root, { recursive: true }));

function ensureDirectory(...names) {
  mkdirSync(join(root, ...names), { recursive: true });
  return join(root, ...names);
}

const nodeDirectories = {};

beforeAll(async () => {
  const [tarball, git] = [
    await packTarball(ensureDirectory('packed')),
    await createSnapshotRepository(ensureDirectory('repository')),
  ];
  await Promise.all([
    installProject(ensureDirectory('tarball'), tarball),
    installProject(ensureDirectory('git'), git),
    installGlobally(ensureDirectory('global'), tarball),
    ...NODE_VERSIONS.map(
      async (version) => (nodeDirectories[version] = await installNode(ensureDirectory(version), version)),
    ),
  ]);
  for (const install of INSTALLS)
    cpSync(resolvePackagePath('docs/examples'), ensureDirectory(install), { recursive: true });
}, SETUP_TIMEOUT_MS);

function readInstalledFiles(install) {
  const installed = join(ensureDirectory(install), 'node_modules', PACKAGE_NAME);
  const paths = readdirSync(installed, { recursive: true }).filter((path) =>
    statSync(join(installed, path)).isFile(),
  );
  return new Map(paths.sort().map((path) => [path, readFileSync(join(installed, path), 'utf8')]));
}

describe('the package', () => {
  test('is the same from a tarball and from git', () => {
    expect([...readInstalledFiles('git').keys()]).toEqual([...readInstalledFiles('tarball').keys()]);
  });

  test('contains bundles, types, schemas and assets, and no solution, recording or example', () => {
    const allowedPaths =
      /^(dist\/.*\.(m?js|json|bytecode)|dist\/types\/.*\.d\.ts|\w+\/messages\/locales\/\w+\.json|graders\/(lab\.yaml|recorded-jobs\.txt)|runner\/.*(\.schema\.json|\/assets\/[\w/.-]*(?<!\.pyc))|docs\/[\w.-]+\.md|package\.json|README\.md|LICENSE|dist\/THIRD-PARTY-LICENSES)$/;
    const files = readInstalledFiles('tarball');
    expect([...files.keys()].filter((path) => !allowedPaths.test(path))).toEqual([]);
    for (const name of readdirSync(resolvePackagePath('reference/solution')).filter((name) =>
      name.endsWith('.py'),
    ))
      expect([...files.values()]).not.toContain(
        readFileSync(resolvePackagePath(`reference/solution/${name}`), 'utf8'),
      );
  });

  test('contains no path of the machine that built it', () => {
    const filesWithBuildPath = [...readInstalledFiles('tarball')].filter(([, text]) =>
      text.includes(resolvePackagePath('dist/')),
    );
    expect(filesWithBuildPath.map(([path]) => path)).toEqual([]);
  });

  test('has the license of each bundled library', () => {
    const licenses = readInstalledFiles('tarball').get('dist/THIRD-PARTY-LICENSES');
    for (const name of ['commander', 'yaml', 'pure-rand'])
      expect(licenses).toMatch(new RegExp(`^${name} .*\n\n.*(MIT|Copyright)`, 'm'));
  });

  test('provides its commands in a global install', async () => {
    const { stdout } = await execa(join(ensureDirectory('global'), 'bin/grade'), [
      resolvePackagePath('fixtures/reference-run'),
      '--step',
      '1',
    ]);
    expect(stdout).toContain('10/10');
  });

  test('writes a student kit that installs and grades the reference run', async () => {
    const [kit, prefix] = [ensureDirectory('kit'), ensureDirectory('student')];
    await execa(join(ensureDirectory('global'), 'bin/grade'), ['kit', '-o', kit]);
    await installGlobally(prefix, join(kit, 'grader.tgz'));
    const { stdout } = await execa(join(prefix, 'bin/grade'), [resolvePackagePath('fixtures/reference-run')]);
    expect(stdout).toContain('Score: 80/80');
  });

  test('has types that resolve, accept the examples, and reject invalid use', async () => {
    const cwd = ensureDirectory('tarball');
    writeFileSync(join(cwd, 'misuse.ts'), INVALID_API_USAGE);
    const sources = [
      'misuse.ts',
      'matchers/reducer.test.ts',
      ...readdirSync(join(cwd, 'average-lab'))
        .filter((name) => name.endsWith('.ts'))
        .map((name) => `average-lab/${name}`),
    ];
    const options = ['--noEmit', '--strict', '--module', 'nodenext', '--allowImportingTsExtensions'];
    expect(
      await execa('node_modules/.bin/tsc', [...options, ...sources], { cwd, reject: false }),
    ).toMatchObject({ stdout: '', exitCode: 0 });
  });
});

describe.each(NODE_VERSIONS.flatMap((version) => INSTALLS.map((install) => [version, install])))(
  'on Node %s, from %s',
  (version, install) => {
    const runCommand = (command, ...args) => {
      const cwd = ensureDirectory(install);
      const PATH = [nodeDirectories[version], join(cwd, 'node_modules/.bin'), USER_ENV.PATH].join(':');
      const env = { ...USER_ENV, PATH, LAB_HADOOP_HOME: join(cwd, 'hadoop') };
      return execa(command, args, { cwd, env, extendEnv: false, reject: false });
    };
    const buildSuccessMatcher = (text) => ({ exitCode: 0, stdout: expect.stringContaining(text) });

    test('the API is imported', async () => {
      const script = `import { defineStep } from '${PACKAGE_NAME}'; console.log(typeof defineStep, process.version)`;
      expect(await runCommand('node', '--input-type=module', '--eval', script)).toMatchObject(
        buildSuccessMatcher(`function v${version}.`),
      );
    });

    test('the reference run gets the maximum score', async () => {
      expect(await runCommand('grade', resolvePackagePath('fixtures/reference-run'))).toMatchObject({
        ...buildSuccessMatcher('Score: 80/80'),
        stderr: '',
      });
    });

    test('a class is graded, with its page', async () => {
      cpSync(resolvePackagePath('fixtures/reference-run'), ensureDirectory(install, 'class/sample'), {
        recursive: true,
      });
      expect(
        await runCommand('grade', 'class', 'class', '-o', `graded-${version}`, '--step', '3'),
      ).toMatchObject({
        exitCode: 0,
        stderr: expect.not.stringContaining('Warning'),
      });
      expect(existsSync(join(ensureDirectory(install), `graded-${version}/index.html`))).toBe(true);
    });

    test('lab-hadoop runs', async () => {
      expect(await runCommand('lab-hadoop', 'env')).toMatchObject(buildSuccessMatcher('HADOOP_CONF_DIR'));
    });

    test('the second lab and the starter lab pass their selftests', async () => {
      await runCommand('grade', 'init', `starter-${version}`);
      for (const lab of ['average-lab', `starter-${version}`])
        expect(await runCommand('grade', 'selftest', '--lab', lab)).toMatchObject({
          ...buildSuccessMatcher('Catch rate:       100%'),
          stderr: '',
        });
    });

    test("the built-in lab's selftest says that it needs a checkout", async () => {
      expect(await runCommand('grade', 'selftest')).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining('from a checkout'),
      });
    });

    test('the matchers work', async () => {
      expect(await runCommand('vitest', 'run', '--testTimeout', '100000')).toMatchObject(
        buildSuccessMatcher('4 passed'),
      );
    });
  },
);
