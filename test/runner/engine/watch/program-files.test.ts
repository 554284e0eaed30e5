import { expect, test } from 'vitest';
import { listReachableFiles } from '../../../../runner/engine/watch/program-files.ts';

const OTHER_FILES = {
  'b.py': 'from c import x',
  'c.py': '',
  'lib/__init__.py': '',
  'lib/d.py': '',
  'e.csv': '',
};

test.each([
  ['import sys  \n# reads the output of b', []],
  ['import sys, \\\r\n  b', ['b.py', 'c.py']],
  ['from lib import (\n  d)', ['lib/__init__.py', 'lib/d.py']],
  ['pandas.read_csv("e.csv")', ['e.csv']],
  ['open(name)', Object.keys(OTHER_FILES)],
  ['__import__(name)', Object.keys(OTHER_FILES)],
])('%j reaches %j', (source, expectedPaths) => {
  const entries = Object.entries({ 'a.py': source, ...OTHER_FILES });
  const files = new Map(entries.map(([path, content]) => [path, Buffer.from(content)]));
  expect(listReachableFiles('a.py', files)).toEqual(['a.py', ...expectedPaths]);
});
