import { memoizeByKey } from '../../../../runner/utils/memoize.ts';
import { seededRandom } from '../../../../runner/utils/random.ts';
import type { Lines } from '../../../oracle/oracle.ts';
import type { SourceHints } from '../../../search/source-hints.ts';
import { createGuidedStrategy, type InputStrategy } from '../../../search/strategy.ts';
import type { InputTest } from '../../../search/violation.ts';
import type { MapperRules } from '../rules.ts';
import { findCandidates } from './candidates.ts';
import { getLineBuilder, limitInput } from './line-builder.ts';
import {
  addBoundaryLines,
  addConstantLines,
  addDictionaryPairs,
  addSharedAffixLines,
  generateBrokenVariants,
  generateCombinations,
  getDictionaryLines,
  LineSet,
} from './lines.ts';
import { listSizeInputs } from './sizes.ts';

/** The number of random combinations grows with the number of constants. */
const COMBINATION_COUNT = { base: 250, perConstant: 70, max: 3000 };
const RUNS_PER_ROUND = 250;
const MAX_ROUND_COUNT = 40;
/** No larger than the fixed inputs of the same kind usually are. */
const CHUNK_LIMITS = {
  valid: { lineCount: 900, length: 60_000 },
  broken: { lineCount: 120, length: 16_000 },
};

type LineKind = keyof typeof CHUNK_LIMITS;

const kindsByInput = new WeakMap<Lines, LineKind>();

/** Returns the indexes of the rounds of random combinations: one by default, and more as `runs` grows. */
export function listRounds(runs: number): number[] {
  return [...Array(Math.min(Math.ceil(runs / RUNS_PER_ROUND), MAX_ROUND_COUNT)).keys()];
}

/** Returns the source-guided strategies of a mapper, by the kind of input that they generate. */
export function createGuidedStrategies(
  rules: MapperRules,
): Record<'valid' | 'mixed' | 'large', InputStrategy> {
  const [baseline] = rules.cases.valid;
  const getProgramData = memoizeByKey((hints: SourceHints) => {
    const builder = getLineBuilder(rules);
    const candidates = findCandidates(builder, hints);
    const lines = new LineSet(builder);
    addConstantLines(lines, candidates);
    addDictionaryPairs(lines, candidates);
    addBoundaryLines(lines, hints.integers);
    addSharedAffixLines(lines, hints.integers);
    const { base, perConstant, max } = COMBINATION_COUNT;
    const count = Math.min(base + perConstant * candidates.conditionCount, max);
    const getCombinations = memoizeByKey((seed: number) =>
      memoizeByKey((round: number) =>
        generateCombinations(builder, candidates, seededRandom(seed, round), count),
      ),
    );
    return { builder, lineSets: [getDictionaryLines(builder), lines], getCombinations };
  });

  /** The first round also has the lines that vary one value at a time. */
  const createLineStrategy = (kind: LineKind): InputStrategy =>
    createGuidedStrategy((hints, { seed, runs }) =>
      listRounds(runs).map((round) => (): Lines => {
        const { builder, lineSets, getCombinations } = getProgramData(hints);
        const validLines = getCombinations(seed)(round);
        const input = limitInput([
          baseline,
          ...(round === 0 ? lineSets.flatMap((lines) => lines[kind]) : []),
          baseline,
          ...(kind === 'valid'
            ? validLines
            : generateBrokenVariants(
                builder,
                validLines.slice(validLines.length >> 1),
                seededRandom(seed, round, 1),
              )),
          baseline,
        ]);
        kindsByInput.set(input, kind);
        return input;
      }),
    );
  return {
    valid: createLineStrategy('valid'),
    mixed: createLineStrategy('broken'),
    large: createGuidedStrategy(({ integers }) => listSizeInputs(getLineBuilder(rules), integers)),
  };
}

/**
 * Returns `test`, except that a source-guided input fails only if a small chunk of it does. These inputs are large
 * only to save runs, so a defect of size is left to the property of large input, and is charged once.
 */
export function ignoreSizeDefects(test: InputTest, baseline: string): InputTest {
  return async (input, run) => {
    const violation = await test(input, run);
    const kind = kindsByInput.get(input);
    if (!violation || !kind) return violation;
    for (const chunk of splitIntoChunks(input, CHUNK_LIMITS[kind])) {
      const chunkViolation = await test([baseline, ...chunk], run);
      if (chunkViolation) return chunkViolation;
    }
    return undefined;
  };
}

/** Each chunk repeats the last line of the one before it, so that no pair of neighbors is lost. */
function* splitIntoChunks(input: Lines, limits: { lineCount: number; length: number }): Iterable<Lines> {
  let start = 0;
  let length = 0;
  for (const [index, line] of input.entries()) {
    length += line.length;
    if (index < input.length - 1 && index - start < limits.lineCount && length < limits.length) continue;
    yield input.slice(start, index + 1);
    [start, length] = [index, 0];
  }
}
