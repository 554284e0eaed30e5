import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findSharedCode, readScripts } from '../../../../runner/batch/shared-code/find-shared-code.ts';
import { normalizeScript } from '../../../../runner/batch/shared-code/normalize-script.ts';

const PROGRAMS = readScripts('fixtures/programs');
const MODEL = readScripts('reference/solution');
const UNUSUAL = readFileSync('fixtures/mutants/mutate.py', 'utf8');

/** Each upload is a script, or a map from file name to script. */
function findGroups(uploads, knownScripts = MODEL, getUploadIndex = (index) => index) {
  const authors = uploads.map((_, index) => ({ stem: String(index), uploadIndex: getUploadIndex(index) }));
  const loadFiles = (stem) =>
    Object.entries(typeof uploads[stem] === 'string' ? { 'mapper.py': uploads[stem] } : uploads[stem]).map(
      ([name, text]) => ({ name, text, isTruncated: false }),
    );
  return findSharedCode(authors, loadFiles, knownScripts).map(({ students }) => students);
}

test('names, comments, docstrings, quotes and layout do not change the hash', () => {
  const { hash } = normalizeScript('def f(a):\n    if a:\n        print(f"{a.b}#", (1, 2))\n    return a\n');
  const disguised =
    '\ufeff"""Mine."""\r\ndef g(값):  # x\r\n\tif 값 :\r\n\r\n\t\tprint(f\'{값.b}#\', (1,\r\n2))\r\n\treturn 값';
  expect(normalizeScript(disguised).hash).toBe(hash);
  expect(normalizeScript(disguised.replace('\treturn', '\t\treturn')).hash).not.toBe(hash);
  expect(normalizeScript(disguised.replace('return 값', 'return g')).hash).not.toBe(hash);
});

test('lists a disguised copy of an unusual script, in a large and in a small class', () => {
  const copy = `# Mine\n${UNUSUAL.replace(/(?<![.\w"'])node\b/g, 'item')}`;
  expect(findGroups([UNUSUAL, copy, ...PROGRAMS])).toEqual([[0, 1]]);
  expect(findGroups([UNUSUAL, copy, MODEL[0]])).toEqual([[0, 1]]);
});

test('lists none of the sample programs, even where two are equal by chance', () => {
  const byHash = new Map();
  for (const program of PROGRAMS) {
    const { hash } = normalizeScript(program);
    byHash.set(hash, [...(byHash.get(hash) ?? []), program]);
  }
  const collisions = [...byHash.values()].filter(({ length }) => length > 1);
  expect(collisions.length).toBeGreaterThan(0);
  expect(findGroups(PROGRAMS)).toEqual([]);
  for (const programs of collisions) expect(findGroups([...programs, ...MODEL])).toEqual([]);
});

test('lists neither the model solution, starter code, a widespread script nor one group', () => {
  for (const script of MODEL) expect(findGroups([script, script, 'pass'])).toEqual([]);
  expect(findGroups([UNUSUAL, UNUSUAL, 'pass'], [UNUSUAL])).toEqual([]);
  expect(findGroups([UNUSUAL, UNUSUAL, `${UNUSUAL}\nprint(1)`, 'pass'])).toEqual([]);
  expect(findGroups([...Array(6).fill(UNUSUAL), ...PROGRAMS.slice(0, 30)])).toEqual([]);
  expect(findGroups([UNUSUAL, UNUSUAL, 'pass'], MODEL, (index) => index >> 1)).toEqual([]);
});

test('lists students who have three equal scripts, although each alone may be chance', () => {
  const read = (path) => readFileSync(`fixtures/programs/${path}.py`, 'utf8');
  const files = {
    'mapper.py': read('mapper/wrong/crashes-on-blank'),
    'mapper2.py': read('daily-mapper/wrong/converts-to-utc'),
    'crash_mapper.py': read('crash-mapper/wrong/catches-its-exception'),
  };
  for (const script of Object.values(files)) expect(findGroups([script, script, 'pass'])).toEqual([]);
  expect(findGroups([files, files, 'pass'])).toEqual(Array(3).fill([0, 1]));
});
