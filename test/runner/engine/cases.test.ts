import { expect, test } from 'vitest';
import { loadLab } from '../../../runner/config/load-lab.ts';
import { readCases } from '../../../runner/engine/selftest/cases.ts';
import { resolvePackagePath } from '../../../runner/utils/package-paths.ts';

test("the cases of a lab exclude those in another lab's directory", async () => {
  const cases = readCases(resolvePackagePath('fixtures'), await loadLab());
  const directories = new Set(cases.map(({ source }) => source.split('/')[0]));
  expect(directories).toContain('programs');
  expect(directories).not.toContain('pipeline-labs');
});
