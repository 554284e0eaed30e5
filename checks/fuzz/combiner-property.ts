import { splitRecord } from '../../runner/hadoop/streaming/records.ts';
import { combinerMessages } from '../messages/programs.ts';
import type { Lines } from '../oracle/oracle.ts';
import { compareOutput } from '../pipeline/compare-output.ts';
import { combinerProperty } from '../properties/combiner/property.ts';
import { combineTests, createLawTests } from '../properties/combiner/test-laws.ts';
import type { Property } from '../properties/property.ts';
import { createRandomStrategy, createStaticStrategy } from '../search/strategy.ts';
import { groupLines } from './sample-inputs.ts';

/** An average of averages is wrong only from this many values. */
const MIN_GROUP_SIZE = 3;

/** Returns the combiner laws, on the records of `sample` if it is given. Numbers may differ by `tolerance`. */
export function createCombinerProperty(sample?: Lines, tolerance?: number): Property {
  // Both outputs are from one program, so a value such as "2.5,3" can be compared as two columns.
  const splitColumns = (lines: Lines): Lines => lines.map((line) => line.replace(/[ ,;:|()[\]]/g, '\t$&\t'));
  const isSameOutput = (expected: Lines, actual: Lines): boolean =>
    !compareOutput(splitColumns(expected), splitColumns(actual), { tolerance });
  if (!sample) return combinerProperty({ isSameOutput });

  const groups = groupLines(sample);
  const records = groups.flat();
  const hasLargeGroup = groups.some(({ length }) => length >= MIN_GROUP_SIZE);
  const { key } = splitRecord(records[0] ?? '');
  const mergeKeys = (): Lines => [...records, ...records].map((line) => `${key}\t${splitRecord(line).value}`);
  return {
    getTitle: (file) => combinerMessages.title({ file }),
    role: 'combiner',
    strategies: [
      createStaticStrategy('fixed', [() => records, ...(hasLargeGroup ? [] : [mergeKeys])]),
      createRandomStrategy(
        (fc) => fc.nat(records.length - 1),
        (indexes) => groupLines([...new Set(indexes)].flatMap((index) => records[index] ?? [])).flat(),
      ),
    ],
    isValidInput: (input) => input.length > 0,
    generateShrinks: () => [],
    test: combineTests(createLawTests({ splitLine: splitRecord, isSameOutput })),
    diagnosers: [],
  };
}
