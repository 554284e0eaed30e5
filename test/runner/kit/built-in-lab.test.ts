import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { resolvePackagePath } from '../../../runner/utils/package-paths.ts';
import { grade } from '../../support/cli.ts';
import { lab, RECORDING } from '../../support/reference-run.ts';
import { createKit, readFiles } from '../../support/student-kit.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { findBrokenLinks, findLeakedPrograms } from './assertions.ts';

const root = mkdtempSync(join(tmpdir(), 'grader-test-'));
let kit;
beforeAll(async () => void (kit = await createKit(root)));
afterAll(() => rmSync(root, { recursive: true }));

const readPrograms = (directory, pattern = /\.py$/) =>
  [...readFiles(resolvePackagePath(directory))].filter(([path]) => pattern.test(path));

test('the kit and its tarball contain no model solution and no right program', () => {
  const rightPrograms = readPrograms('fixtures/programs', /(^|\/)right\/.*\.py$/);
  const programs = [
    ...rightPrograms,
    ...['reference/solution', 'runner/cli/init/assets', 'docs/examples'].flatMap((path) =>
      readPrograms(path),
    ),
  ];
  expect(rightPrograms.length).toBeGreaterThan(50);
  expect(findLeakedPrograms(kit.files, programs)).toEqual([]);
  expect([...kit.files.keys()].filter((path) => /solution|fixtures|\.cases\.yaml/.test(path))).toEqual([]);
});

test('the search finds a program that is embedded in a bundle', () => {
  const [[path, content]] = readPrograms('reference/solution');
  const bundle = new Map([['bundle.js', `const a=${JSON.stringify(content.toString())};`]]);
  expect(findLeakedPrograms(bundle, [[path, content]])).toEqual([path]);
});

test('the kit grades the reference run on its logs as the full package does', async () => {
  const args = [RECORDING, '--logs', join(kit.kitDirectory, 'logs'), '--format', 'json', '--lang', 'ko'];
  const result = JSON.parse((await kit.grade(args)).stdout);
  expect(result).toMatchObject({ status: 'pass', score: 80 });
  expect(result).toEqual(JSON.parse((await grade(args)).stdout));
});

test('fuzz and run work from the kit', async () => {
  const cwd = resolvePackagePath('reference/solution');
  expect(await kit.grade(['fuzz', 'reducer', 'reducer.py'], { cwd })).toMatchObject({ exitCode: 0 });
  expect(await kit.grade(['run', '--step', '3'], { cwd })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/200\t\d+/),
  });
});

test("an instructor's command says that it needs the full package", async () => {
  expect(await kit.grade(['init', join(root, 'lab')])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('student kit'),
  });
});

test('the README links to both handouts, and no link is broken', () => {
  expect(kit.files.get('README.md').toString()).toMatch(/\(docs\/lab\.md\).*\(docs\/lab\.ko\.md\)/);
  expect(findBrokenLinks(kit.files)).toEqual([]);
});

test("the container has the lab's paths, and no network", () => {
  const { workspace, data } = lab.config;
  const devcontainer = JSON.parse(kit.files.get('.devcontainer/devcontainer.json'));
  const service = parse(kit.files.get('compose.yaml').toString()).services[devcontainer.service];
  expect(devcontainer.workspaceFolder).toBe(workspace);
  expect(service).toMatchObject({ network_mode: 'none' });
  expect(service.volumes[0]).toMatchObject({ source: './work', target: workspace });
  expect(service.ports).toBeUndefined();
  expect(kit.files.get('Dockerfile').toString()).toContain(`COPY ["logs/", "${data.folder}/"]`);
});

test('a directory that has a file is not changed', async () => {
  const directory = createTempDirectory({ 'notes.txt': 'x' });
  expect(await grade(['kit', '-o', directory])).toMatchObject({ exitCode: 2 });
  expect(readdirSync(directory)).toEqual(['notes.txt']);
});

test('--logs copies the logs and no other file of their directory', async () => {
  const logFiles = Object.fromEntries(lab.config.data.files.map((name) => [name, `# ${name}\n`]));
  const logs = createTempDirectory({ ...logFiles, 'course-seed': '1' });
  const output = createTempDirectory();
  await grade(['kit', '-o', output, '--logs', logs], { reject: true });
  expect(
    Object.fromEntries([...readFiles(join(output, 'logs'))].map(([name, text]) => [name, String(text)])),
  ).toEqual(logFiles);
});

test("one student's logs are rejected, and --no-logs writes none", async () => {
  const [logs, output] = ['logs', 'kit'].map((name) => join(createTempDirectory(), name));
  await grade(['logs', '-o', logs, '--student', 'sample', '--course-seed', '123456789012']);
  expect((await grade(['kit', '-o', output, '--logs', logs])).stderr).toContain('--no-logs');
  expect(existsSync(output)).toBe(false);
  await grade(['kit', '-o', output, '--no-logs'], { reject: true });
  expect(readdirSync(join(output, 'logs'))).toEqual(['.gitkeep']);
});
