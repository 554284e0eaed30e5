import { splitAtLastTab } from '../../../runner/hadoop/streaming/records.ts';
import { cycle } from '../../../runner/utils/collections.ts';
import { memoizeOnce } from '../../../runner/utils/memoize.ts';
import { where } from '../../diagnosis/diagnoser.ts';
import { diagnoseOutputFormat } from '../../diagnosis/output-format.ts';
import { combinerMistakes } from '../../messages/mistakes/reducer.ts';
import { combinerMessages } from '../../messages/programs.ts';
import { hasSameLines } from '../../oracle/difference.ts';
import type { RecordSampler } from '../credit/real-input.ts';
import type { Property } from '../property.ts';
import { createInputSeparatorDiagnoser, createLastKeyDiagnoser } from '../reducer/diagnosers.ts';
import { buildReducerProbe, createRandomGroupStrategy } from '../reducer/inputs.ts';
import type { KeyCases, ValueCases } from '../reducer/rules.ts';
import { createRecordSearchRules } from '../reducer/search-rules.ts';
import { TEXT_KEYS } from '../reducer/text-keys.ts';
import { createCombinerCredit } from './credit.ts';
import { withGuidedGroups } from './guided-inputs.ts';
import { combineTests, createLawTests, type RecordRules, testRecordsCombined } from './test-laws.ts';

/** Small enough for any language to print their sums exactly. 0 is excluded, because a combiner may drop it. */
const DEFAULT_VALUES: ValueCases = {
  plain: ['1', '2', '6', '3'],
  odd: ['10', '999', '1234567'],
  random: (fc) => fc.integer({ min: 1, max: 1000 }).map(String),
  range: { min: 1, max: 2 ** 25, maxSum: 2 ** 31 - 1 },
};

export interface CombinerRules {
  keys?: KeyCases;
  values?: ValueCases;
  /** True if a program that prints its input unchanged fails. By default it passes, because Hadoop accepts it. */
  mustCombine?: boolean;
  /** The real input for partial credit, such as `sampleCountRecords(tally)`. */
  realInput?: RecordSampler;
  /** Whether two outputs are equivalent. By default they must have the same lines. */
  isSameOutput?: RecordRules['isSameOutput'];
}

/**
 * Returns the property that a program is a valid combiner: it preserves keys, reads its own output, and gives the same
 * result for any partitioning, value order and number of passes. It needs no oracle, so it applies to any operation.
 */
export function combinerProperty({
  keys = TEXT_KEYS,
  values = DEFAULT_VALUES,
  mustCombine = false,
  realInput,
  isSameOutput = hasSameLines,
}: CombinerRules = {}): Property {
  const [baselineValue] = values.plain;
  const fixedValues = [
    values.plain,
    [baselineValue],
    Array<string>(12).fill(baselineValue),
    ...values.odd.map((value) => [value, baselineValue, value, value]),
  ];
  const getFixedGroups = memoizeOnce(() => [
    ...fixedValues.map((list, index) => ({ key: keys.plain[index] ?? keys.nth(index), values: list })),
    ...keys.odd.flat().map((key, index) => ({ key, values: [cycle(values.plain, index), baselineValue] })),
  ]);
  const lawTests = createLawTests({ splitLine: splitAtLastTab, isSameOutput });
  const tests = mustCombine ? [...lawTests, testRecordsCombined] : lawTests;
  const probe = buildReducerProbe(keys, values);
  return {
    getTitle: (file) => combinerMessages.title({ file }),
    role: 'combiner',
    strategies: [withGuidedGroups(createRandomGroupStrategy(keys, values, getFixedGroups), keys, values)],
    ...createRecordSearchRules(keys, values),
    test: combineTests(tests),
    credit: createCombinerCredit(lawTests, probe, realInput),
    diagnosers: [
      createInputSeparatorDiagnoser(keys, probe),
      where(
        ({ cause }) =>
          cause === combinerMistakes['combiner-changes-keys'] ||
          cause === combinerMistakes['combiner-output-unreadable'],
        diagnoseOutputFormat,
        createLastKeyDiagnoser(values),
      ),
    ],
  };
}
