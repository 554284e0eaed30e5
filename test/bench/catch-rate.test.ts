import { expect, test } from 'vitest';
import { loadLatestWrongPrograms } from '../../bench/catch-rate.ts';
import { createTempDirectory } from '../support/temp-directory.ts';

test('selects the wrong step 1 and step 2 programs of the set with the highest number', () => {
  const cases = [
    { name: 'wrong', files: { 'reducer.py': 'a.py' }, fails: { 2: ['unnamed'] } },
    { name: 'right', files: { 'mapper.py': 'a.py' }, passes: [1] },
    { name: 'counter', files: { 'mapper.py': 'a.py' }, fails: { 6: ['unnamed'] } },
  ];
  const root = createTempDirectory({
    'unseen-9/unseen-9.cases.yaml': '[]',
    'unseen-10/unseen-10.cases.yaml': JSON.stringify(cases),
    'unseen-10/a.py': 'pass',
  });
  expect(loadLatestWrongPrograms(root)).toEqual({
    setName: 'unseen-10',
    programs: [{ name: 'wrong', role: 'reducer', step: 2, files: [['reducer.py', 'pass']] }],
  });
});
