import { joinLines } from '../../runner/hadoop/streaming/records.ts';
import { memoizeByKey } from '../../runner/utils/memoize.ts';

/** The input or output of a program, without line terminators. */
export type Lines = readonly string[];

export interface ExpectedOutput {
  /** One correct output per interpretation of the lab's rules. A program must print one of them, in any line order. */
  alternatives: readonly [Lines, ...Lines[]];
  /** Returns, for each line of the first alternative, the index of the input line that produced it. Speeds up shrinking. */
  getSourceIndexes?: () => number[];
}

/** Returns the expected output of each of `inputs`, in the same order. */
export type Oracle = (inputs: readonly Lines[]) => Promise<ExpectedOutput[]>;

/** Lines are encoded in chunks, because one non-Latin character makes V8 use its slow two-byte path for a whole string. */
const LINES_PER_CHUNK = 64;

/** Returns `lines` as the bytes of a stream. Cached, because every student gets the same arrays. */
export const encodeLines = memoizeByKey((lines: Lines) => {
  const chunks: Buffer[] = [];
  for (let start = 0; start < lines.length; start += LINES_PER_CHUNK)
    chunks.push(Buffer.from(joinLines(lines.slice(start, start + LINES_PER_CHUNK))));
  return Buffer.concat(chunks);
});

/** Whether `left` and `right` have the same lines in the same order. */
export function areLinesEqual(left: Lines, right: Lines): boolean {
  return left.length === right.length && left.every((line, index) => line === right[index]);
}

/**
 * Returns an oracle that passes each input to `oracle` once, with the uncached inputs of a call as one batch.
 * Inputs are compared by identity. Strategies reuse their arrays, so a result serves a whole class.
 */
export function cacheOracle(oracle: Oracle): Oracle {
  const cache = new WeakMap<Lines, Promise<ExpectedOutput | undefined>>();
  return async (inputs) => {
    const uncached = [...new Set(inputs)].filter((input) => !cache.has(input));
    if (uncached.length > 0) {
      const batch = oracle(uncached);
      for (const [index, input] of uncached.entries()) {
        const output = batch.then((outputs) => outputs[index]);
        cache.set(input, output);
      }
    }
    return (await Promise.all(inputs.map(async (input) => cache.get(input)))).map(requireOutput);
  };
}

/** Adapts the synchronous function `computeOutput` to a cached oracle. */
export function createFunctionOracle(computeOutput: (input: Lines) => ExpectedOutput): Oracle {
  return cacheOracle((inputs) => Promise.resolve().then(() => inputs.map(computeOutput)));
}

/** Queries `oracle` for a single `input`. */
export async function getExpectedOutput(oracle: Oracle, input: Lines): Promise<ExpectedOutput> {
  return requireOutput((await oracle([input]))[0]);
}

/** Returns the first alternative of the expected output of `input`. */
export async function getExpectedLines(oracle: Oracle, input: Lines): Promise<Lines> {
  return (await getExpectedOutput(oracle, input)).alternatives[0];
}

function requireOutput(output: ExpectedOutput | undefined): ExpectedOutput {
  if (!output) throw new Error('Oracle query failed: expected one output per input, but got fewer');
  return output;
}
