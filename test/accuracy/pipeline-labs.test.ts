import { cpSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { resolvePackagePath } from '../../runner/utils/package-paths.ts';
import { grade } from '../support/cli.ts';
import { createTempDirectory } from '../support/temp-directory.ts';

const LABS = [
  'docs/examples/top-words',
  'docs/examples/join',
  ...['tf-idf', 'secondary-sort', 'orphan-pages', 'naive-bayes', 'pagerank', 'k-means'].map(
    (name) => `fixtures/pipeline-labs/${name}`,
  ),
];

test.each(LABS)('%s fails every wrong solution and no right one', { timeout: 600_000 }, async (path) => {
  const lab = join(createTempDirectory(), basename(path));
  cpSync(resolvePackagePath(path), lab, { recursive: true });
  for (const source of readdirSync(lab, { recursive: true }).filter((name) => name.endsWith('.c')))
    await execa('cc', ['-o', source.slice(0, -2), source], { cwd: lab });

  const { stdout, exitCode } = await grade(['selftest', '--lab', lab, '--only', 'solutions.cases']);
  expect(stdout).toMatch(/^Catch rate: +100% +5 of 5 /m);
  expect(stdout).toMatch(/^False-fail rate: +0% +0 of [3-9] /m);
  expect(exitCode, stdout).toBe(0);
});
