import type { Text } from '../../runner/messages/message.ts';
import { isolatedSizeMessages, thresholdMessages } from '../messages/thresholds.ts';
import type { Lines } from '../oracle/oracle.ts';
import type { Dimension } from './dimension.ts';
import { bisectSize } from './size-bisection.ts';
import type { Violation } from './violation.ts';

/** `unknown` is for an input that is not graded, was not run, or exceeded a limit. */
export type ProbeResult = Violation | 'pass' | 'unknown';

export interface Threshold {
  /** The violation at the smallest failing size. */
  violation: Violation;
  text: Text;
}

const PRIME_DIVISORS = [2, 3, 5, 7, 11, 13];

/** Finds the smallest size along `dimension` at which the program fails. Every size in the text was observed. */
export async function findThreshold(
  dimension: Dimension,
  probeInput: (input: Lines) => Promise<ProbeResult>,
): Promise<Threshold | undefined> {
  const { min, max, buildInput } = dimension;
  const results = new Map<number, ProbeResult>();
  async function probeAt(parameter: number): Promise<ProbeResult> {
    if (parameter < min || parameter > max) return 'unknown';
    const result = results.get(parameter) ?? (await probeInput(buildInput(parameter)));
    results.set(parameter, result);
    return result;
  }
  const failsAt = async (parameter: number): Promise<boolean> =>
    typeof (await probeAt(parameter)) === 'object';

  if ((await probeAt(min)) !== 'pass' || !(await failsAt(dimension.parameter))) return undefined;
  let failing = dimension.parameter;
  for (let previous; previous !== failing;) {
    previous = failing;
    if (await failsAt(failing - 1)) failing = await bisectSize(min, failing - 1, failsAt);
    failing = (await findFirst(listSmallerCandidates(failing), failsAt)) ?? failing;
  }
  const violation = await probeAt(failing);
  if (typeof violation !== 'object' || (await probeAt(failing - 1)) !== 'pass') return undefined;

  const passingLarger = await findFirst(
    [failing + 1, failing + 2, 2 * failing - 1, 2 * failing + 1],
    async (parameter) => (await probeAt(parameter)) === 'pass',
  );
  // An earlier probe, such as a step of the bisection, can also contradict "wrong from".
  const larger =
    passingLarger ?? [...results].find(([size, result]) => size > failing && result === 'pass')?.[0];
  return { violation, text: describeThreshold(dimension, failing, larger) };
}

/** Returns the sizes that also fail if `size` is only one of the multiples of a batch size, or follows one. */
function listSmallerCandidates(size: number): number[] {
  const candidates = PRIME_DIVISORS.flatMap((divisor) => [size / divisor, (size - 1) / divisor + 1]);
  return [...candidates.filter(Number.isInteger), size - 2].filter((candidate) => candidate < size);
}

async function findFirst(
  sizes: readonly number[],
  predicate: (size: number) => Promise<boolean>,
): Promise<number | undefined> {
  for (const size of sizes) if (await predicate(size)) return size;
  return undefined;
}

function describeThreshold({ kind, toSize = Number }: Dimension, failing: number, larger?: number): Text {
  const formatSize = (parameter: number): string =>
    String(toSize(parameter)).replace(/\B(?=(\d{3})+$)/g, ',');
  const sizes = { smaller: formatSize(failing - 1), size: formatSize(failing) };
  return larger === undefined || kind === 'prefix'
    ? thresholdMessages[kind](sizes)
    : isolatedSizeMessages[kind]({ ...sizes, larger: formatSize(larger) });
}
