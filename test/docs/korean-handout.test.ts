import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resolvePackagePath } from '../../runner/utils/package-paths.ts';

const readPackageFile = (path: string): string => readFileSync(resolvePackagePath(path), 'utf8');
const korean = readPackageFile('docs/lab.ko.md');

/** Returns the code blocks of `markdown`, without shell comments and `--lang ko`. */
const listCodeBlocks = (markdown: string): string[] =>
  (markdown.match(/^```[^]*?^```/gm) ?? []).map((block) => block.replace(/ --lang ko| +# .*/g, ''));

test('the Korean handout has the code blocks of the English one', () => {
  const expected = listCodeBlocks(readPackageFile('docs/lab.md'));
  expect(expected.length).toBeGreaterThan(10);
  expect(listCodeBlocks(korean)).toEqual(expected);
});

test("the Korean handout uses the catalog's titles and labels", () => {
  const entries = ['graders', 'runner'].flatMap((directory) =>
    Object.entries<string>(JSON.parse(readPackageFile(`${directory}/messages/locales/ko.json`))),
  );
  const terms = entries.filter(([id]) => /^title\.|^report\.(?!startup|schedule|records)\w+Label$/.test(id));
  expect(terms.length).toBeGreaterThan(15);
  expect(terms.filter(([, term]) => !korean.includes(term))).toEqual([]);
});
