import { expect, test } from 'vitest';
import { findCrashLocation } from '../../../../runner/reporters/html/crash-location.ts';

const FILES = [
  { name: 'map.py', text: 'def parse(line):\r\n    return int(line)\r\nparse("x")\r\n' },
  { name: 'sum.rb', text: 'raise "no"\n' },
];

const formatTraceback = (sourceLine) => `Traceback (most recent call last):
  File "/tmp/./map.py", line 3, in <module>
    parse("x")
  File "/tmp/./map.py", line 2, in parse
    ${sourceLine}
ValueError: x
`;

test.each([
  [
    { counterexample: { crash: 'map.py, line 2: return int(line)\nValueError: x' } },
    { file: 'map.py', line: 2, error: 'ValueError: x' },
  ],
  [
    { counterexample: { crash: 'sum.rb:1: no (RuntimeError)' } },
    { file: 'sum.rb', line: 1, error: 'sum.rb:1: no (RuntimeError)' },
  ],
  [{ counterexample: { crash: 'other_map.py, line 2: x\nValueError: x' } }, undefined],
  [
    { stderr: { text: formatTraceback('return int(line)') } },
    { file: 'map.py', line: 2, error: 'ValueError: x' },
  ],
  [{ stderr: { text: formatTraceback('return float(line)') } }, undefined],
])('finds the crashing line of %j', (check, expected) => {
  expect(findCrashLocation(check, FILES)).toEqual(expected);
});
