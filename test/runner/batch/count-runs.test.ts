import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resolvePackagePath } from '../../../runner/utils/package-paths.ts';
import { grade } from '../../support/cli.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { readGradebook } from './toy-lab.ts';

test('an honest class on a shared cluster needs no review, and a copy adds only itself and its source', async () => {
  const labText = readFileSync(resolvePackagePath('graders/lab.yaml'), 'utf8');
  const lab = createTempDirectory({ 'lab.yaml': labText.replace(/^recordedJobs:.*$/m, '') });
  const [download, output] = [createTempDirectory(), createTempDirectory()];
  const addUpload = (name, source = name) =>
    copyFileSync(resolvePackagePath(`fixtures/labs/${source}.zip`), join(download, `${name}.zip`));
  const gradeReviews = async () => {
    await grade(['class', download, '-o', output, '--lab', lab, '--no-sandbox']);
    return readGradebook(output).map(({ score, review }) => `${score} ${review}`.trim());
  };

  for (const name of ['honest-1', 'honest-2', 'honest-3']) addUpload(name);
  expect(await gradeReviews()).toEqual(['80', '80', '80']);
  addUpload('copy', 'honest-1');
  expect(await gradeReviews()).toEqual([
    '80 shared-job shared-code',
    '80 shared-job shared-code',
    '80',
    '80',
  ]);
});
