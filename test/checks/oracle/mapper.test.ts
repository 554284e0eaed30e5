import { expect, test, vi } from 'vitest';
import { getMapperOracle, type LineVerdict, transformInput } from '../../../checks/oracle/mapper.ts';
import { getExpectedOutput } from '../../../checks/oracle/oracle.ts';

const classifyLine = (line: string): LineVerdict =>
  line.startsWith('#')
    ? { kind: 'broken', reason: 'a comment' }
    : { kind: 'valid', readings: line.split('|') };

test('transformInput returns its input if no line changes', () => {
  const input = ['a', '#'];
  expect(transformInput(classifyLine, input, (line) => line)).toBe(input);
});

test('transformInput replaces and drops lines, and classifies each line once', async () => {
  const classifySpy = vi.fn(classifyLine);
  const input = transformInput(classifySpy, ['a', '#1', 'drop', '#2'], (line, kind) =>
    kind === 'broken' ? 'b|c' : line === 'drop' ? undefined : line,
  );
  expect((await getExpectedOutput(getMapperOracle(classifySpy), input)).alternatives).toEqual([
    ['a', 'b', 'b'],
    ['a', 'c', 'c'],
  ]);
  expect(classifySpy.mock.calls.map(([line]) => line)).toEqual(['a', '#1', 'drop', '#2', 'b|c']);
});
