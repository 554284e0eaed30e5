import type { KeyValue } from '../../../runner/hadoop/streaming/records.ts';
import type { Text } from '../../../runner/messages/message.ts';
import type { Mistake } from '../../../runner/messages/mistake.ts';
import { memoizeByKey } from '../../../runner/utils/memoize.ts';
import { combinerMistakes } from '../../messages/mistakes/reducer.ts';
import { combinerMessages } from '../../messages/programs.ts';
import { groupRecords, toSortedLines } from '../../oracle/groups.ts';
import type { Lines } from '../../oracle/oracle.ts';

/** Records that reach the final pass together, either after one combiner pass or unchanged. */
export interface Partition {
  lines: Lines;
  isCombined: boolean;
}

/** A schedule by which Hadoop may pass records through a combiner. It must give the result of a single pass. */
export interface Law {
  violationText: Text;
  mistake: Mistake;
  partitionInput: (input: Lines) => Partition[];
}

/** The split is uneven because an average of averages is correct for partitions of equal size. */
const getSplitIndex = (values: readonly string[]): number => Math.max(1, Math.floor(values.length / 3));

export function createLaws(splitLine: (line: string) => KeyValue): Law[] {
  /** Returns a function that applies `selectValues` to each group of an input. It is cached, so that laws share runs. */
  function createGroupTransform(
    selectValues: (values: readonly string[]) => readonly string[],
  ): (input: Lines) => Lines {
    return memoizeByKey((input: Lines) =>
      toSortedLines(
        groupRecords(input, splitLine).map(({ key, values }) => ({ key, values: selectValues(values) })),
      ),
    );
  }

  const reverseValues = createGroupTransform((values) => values.toReversed());
  const takeHead = createGroupTransform((values) => values.slice(0, getSplitIndex(values)));
  const takeTail = createGroupTransform((values) => values.slice(getSplitIndex(values)));

  return [
    {
      violationText: combinerMessages.changesOnRepeat(),
      mistake: combinerMistakes['combiner-not-repeatable'],
      partitionInput: (input) => [{ lines: input, isCombined: true }],
    },
    {
      violationText: combinerMessages.changesOnReversal(),
      mistake: combinerMistakes['combiner-order-dependent'],
      partitionInput: (input) => [{ lines: reverseValues(input), isCombined: false }],
    },
    {
      violationText: combinerMessages.changesOnSplit(),
      mistake: combinerMistakes['combiner-split-dependent'],
      partitionInput: (input) =>
        [takeHead(input), takeTail(input)].map((lines) => ({ lines, isCombined: true })),
    },
    {
      violationText: combinerMessages.changesOnPartialCombine(),
      mistake: combinerMistakes['combiner-split-dependent'],
      partitionInput: (input) => [
        { lines: takeTail(input), isCombined: true },
        { lines: takeHead(input), isCombined: false },
      ],
    },
  ];
}
