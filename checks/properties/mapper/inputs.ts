import { cycle } from '../../../runner/utils/collections.ts';
import { memoizeByKey, memoizeOnce } from '../../../runner/utils/memoize.ts';
import type { Lines } from '../../oracle/oracle.ts';
import { createRandomStrategy, createStaticStrategy, type InputStrategy } from '../../search/strategy.ts';
import type { SearchRules } from '../../search/violation.ts';
import { createGuidedStrategies } from './guided/strategies.ts';
import { buildBinaryInput, buildDecimalInput } from './large-inputs.ts';
import type { MapperRules } from './rules.ts';
import { generateLineShrinks } from './shrink-candidates.ts';

interface MapperInputs {
  /** The strategies by the kind of input that they generate. */
  strategies: Record<'valid' | 'mixed' | 'generated' | 'largeDecimal' | 'largeBinary', InputStrategy[]>;
  /** The strategies that derive inputs from the program's source. */
  guided: ReturnType<typeof createGuidedStrategies>;
  /** The inputs of `strategies.valid`. */
  validInputs: Lines[];
  /** Returns five valid lines, two of them equal, on which diagnosers confirm a hypothesis. */
  getProbe: () => Lines;
  shrinkRules: Pick<SearchRules, 'isValidInput' | 'generateShrinks'>;
}

/** Cached per `rules`, so that all properties on the same rules share their inputs, and therefore their runs. */
export const getMapperInputs = memoizeByKey((rules: MapperRules): MapperInputs => {
  const { cases, judge } = rules;
  const { valid, broken } = cases;
  const [baseline] = valid;
  const getValidLine = cases.nth ?? ((index: number): string => cycle(valid, index));
  const validInputs = [[baseline], [...valid, baseline, baseline, baseline]];
  const reversed = broken.toReversed();
  const mixed = createStaticStrategy('fixed', [
    // A valid line after each broken one shows which broken line was kept, or where reading stopped.
    () => [...broken.flatMap((line, index) => [getValidLine(index), line]), baseline],
    // With the random inputs, which reverse `broken`, this puts each end of the list at each end of the stream.
    () => [...broken, baseline, ...broken],
  ]);
  const random = createRandomStrategy(cases.random, (lines) => [
    ...reversed,
    baseline,
    ...lines.filter((line) => judge(line).kind !== 'ungraded'),
    ...reversed,
  ]);
  return {
    strategies: {
      valid: [
        createStaticStrategy(
          'fixed',
          validInputs.map((input) => () => input),
        ),
      ],
      mixed: [mixed],
      generated: [random],
      largeDecimal: [createStaticStrategy('large', [() => buildDecimalInput(getValidLine, rules)])],
      largeBinary: [createStaticStrategy('large', [() => buildBinaryInput(getValidLine, rules)])],
    },
    guided: createGuidedStrategies(rules),
    validInputs,
    getProbe: memoizeOnce(() => [0, 1, 1, 2, 3].map((index) => getValidLine(index))),
    shrinkRules: {
      isValidInput: (input) => {
        const kinds = new Set([...new Set(input)].map((line) => judge(line).kind));
        return kinds.has('valid') && !kinds.has('ungraded');
      },
      generateShrinks: (input) => generateLineShrinks(input, rules),
    },
  };
});
