import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as api from '../../../checks/index.ts';
import { resolvePackagePath } from '../../../runner/utils/package-paths.ts';

test('the manual lists exactly what the API exports', () => {
  const [table] = /^## API$.*?^##+ /ms.exec(
    readFileSync(resolvePackagePath('docs/writing-a-lab.md'), 'utf8'),
  );
  const firstCells = table.match(/^\| `.*?\|/gm).join('');
  const listed = [...firstCells.matchAll(/`(\w+)[^`]*`/g)].map(([, name]) => name);
  expect(listed.sort()).toEqual(Object.keys(api).sort());
});
