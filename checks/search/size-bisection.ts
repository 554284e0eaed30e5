/** Powers of two and 1, 2 or 5 times a power of ten, each with its neighbors. Ascending. */
const ROUND_SIZES = [
  ...Array.from({ length: 50 }, (_, exponent) => 2 ** (exponent + 3)),
  ...Array.from({ length: 15 }, (_, exponent) =>
    [1, 2, 5].map((digit) => digit * 10 ** (exponent + 1)),
  ).flat(),
]
  .flatMap((size) => [size - 1, size, size + 1])
  .sort((left, right) => left - right);

/**
 * Narrows the range from `passingSize` to `failingSize` until they are adjacent, and returns the failing one.
 * Round sizes are tried first, because most thresholds are round.
 */
export async function bisectSize(
  passingSize: number,
  failingSize: number,
  failsAt: (size: number) => Promise<boolean>,
): Promise<number> {
  let [low, high] = [passingSize, failingSize];
  while (high - low > 1) {
    const roundSizes = ROUND_SIZES.filter((size) => size > low && size < high);
    const size = roundSizes[roundSizes.length >> 1] ?? Math.floor((low + high) / 2);
    if (await failsAt(size)) high = size;
    else low = size;
  }
  return high;
}
