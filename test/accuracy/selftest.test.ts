import { expect, test } from 'vitest';
import { grade } from '../support/cli.ts';

test('every case gets its expected verdict and mistake', async () => {
  const { stdout, stderr, exitCode } = await grade(['selftest']);
  expect({ exitCode, stdout, stderr }).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^Graded/),
  });

  const readFigure = (pattern) => Number(pattern.exec(stdout)[1]);
  expect(readFigure(/(\d+) programs/)).toBeGreaterThanOrEqual(150);
  expect(readFigure(/(\d+) recorded/)).toBeGreaterThanOrEqual(25);
  expect(readFigure(/Catch rate: +([\d.]+)%/)).toBe(100);
  expect(readFigure(/False-fail rate: +([\d.]+)%/)).toBe(0);
  expect(readFigure(/Named: +([\d.]+)%/)).toBeGreaterThanOrEqual(85);
  expect(readFigure(/Short: +([\d.]+)%/)).toBeGreaterThanOrEqual(80);
}, 1_800_000);
