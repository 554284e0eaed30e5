import { execa } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatInputCommand } from '../../../checks/diagnosis/shell-command.ts';

const runShell = async (command) =>
  (await execa('sh', [], { input: command, stripFinalNewline: false })).stdout;

test('the command prints exactly its lines, whatever characters they contain', async () => {
  const fragment = fc.constantFrom(
    "'",
    '"',
    '\\',
    '\\n',
    '%s',
    '%',
    '$(id)',
    '`id`',
    '\t',
    ' ',
    '-',
    '한',
    '000007',
    'n'.repeat(700),
  );
  const line = fc.array(fragment, { maxLength: 5 }).map((fragments) => fragments.join(''));
  const lineRun = fc
    .tuple(line, fc.constantFrom(1, 2, 300), fc.boolean())
    .map(([text, length, isSequence]) =>
      Array.from({ length }, (_, index) => (isSequence ? `${String(index).padStart(6, '0')}k${text}` : text)),
    );
  const property = fc.asyncProperty(fc.array(lineRun, { minLength: 1, maxLength: 3 }), async (lineRuns) => {
    const lines = lineRuns.flat();
    expect(await runShell(formatInputCommand(lines))).toBe(`${lines.join('\n')}\n`);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('thousands of repeated or sequential lines give a short command', () => {
  const keys = Array.from({ length: 5000 }, (_, index) => `k${String(index).padStart(6, '0')}\t1`);
  expect(formatInputCommand([...keys, ...Array(5000).fill('z\t1')]).length).toBeLessThan(120);
});

test.each([
  ['alternating lines', Array.from({ length: 5000 }, (_, index) => ['valid', '#broken'][index % 2])],
  [
    'keys of two lines',
    Array.from({ length: 5000 }, (_, index) => `k${String((index + 1) >> 1).padStart(6, '0')}\t1`),
  ],
  ['a repeated word', [`a${' 1%'.repeat(5000)}`]],
])('%s give a short command that prints them', async (_name, lines) => {
  const command = formatInputCommand(lines);
  expect(command.length).toBeLessThan(150);
  expect(await runShell(command)).toBe(`${lines.join('\n')}\n`);
});
