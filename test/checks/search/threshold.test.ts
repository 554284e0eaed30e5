import { expect, test } from 'vitest';
import { listLineDimensions } from '../../../checks/search/dimension.ts';
import { findThreshold } from '../../../checks/search/threshold.ts';
import { formatText } from '../../../runner/messages/message.ts';

const repeatLine = (lineCount) => Array(lineCount).fill('line');

async function describeThreshold(input, getOutcome) {
  let probeCount = 0;
  const threshold = await findThreshold(listLineDimensions(input)[0], async (lines) => {
    probeCount++;
    const outcome = getOutcome(lines);
    return outcome === true ? { input: lines } : outcome || 'pass';
  });
  return threshold && { text: formatText(threshold.text), input: threshold.violation.input, probeCount };
}

test.each([4097, 1235, 200_000])('finds the threshold of %i lines in under 45 probes', async (lineCount) => {
  const { text, input, probeCount } = await describeThreshold(
    repeatLine(200_000),
    (lines) => lines.length >= lineCount,
  );
  const [smaller, size] = [lineCount - 1, lineCount].map((count) => count.toLocaleString('en'));
  expect(text).toContain(`right up to ${smaller} lines, wrong from ${size}.`);
  expect(input).toHaveLength(lineCount);
  expect(probeCount).toBeLessThan(45);
});

test.each([
  [0, 'wrong at 1,000 lines, but right at 999 and at 1,001'],
  [1, 'wrong at 1,001 lines, but right at 1,000 and at 1,002'],
])(
  'a failure at multiples of 1,000 plus %i is reported at the first one, not as a threshold',
  async (remainder, expected) => {
    const isFailing = ({ length }) => length > 1 && length % 1000 === remainder;
    expect((await describeThreshold(repeatLine(15_000 + remainder), isFailing)).text).toContain(expected);
  },
);

test('finds the threshold of a line length in characters', async () => {
  const { text } = await describeThreshold([`a ${'한'.repeat(9000)} b`], ([line]) => line.length > 2048);
  expect(text).toContain('right up to 2,048 characters, wrong from 2,049');
});

test('reports nothing if the failure does not depend on the size', async () => {
  expect(await describeThreshold(repeatLine(100), () => true)).toBeUndefined();
});

test('reports nothing if the next smaller size was not seen to pass', async () => {
  const getOutcome = ({ length }) => length >= 5000 || (length > 100 && 'unknown');
  expect(await describeThreshold(repeatLine(5000), getOutcome)).toBeUndefined();
});
