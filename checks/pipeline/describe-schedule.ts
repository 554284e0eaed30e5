import type { PipelineStage } from '../../runner/config/pipeline-stages.ts';
import type { Text } from '../../runner/messages/message.ts';
import { scheduleMessages as messages } from '../messages/pipeline.ts';
import type { LineRange, Schedule } from './schedule.ts';

const MAX_RANGE_COUNT = 10;

/** Describes the parts of `schedule` that apply to `stages`. `ranges` are the splits of the first job. */
export function describeSchedule(
  { splitting, reducerCount, valueOrder, combinerPasses }: Schedule,
  stages: readonly PipelineStage[],
  ranges: readonly LineRange[] = [],
): Text {
  const jobs = stages.map(({ job }) => job).filter((job) => job.reducerCount !== 0);
  const formatRange = ({ file, start, end }: LineRange): string =>
    `${file.name}:${start + 1}${end > start + 1 ? `-${end}` : ''}`;
  const splitText =
    ranges.some(({ start }) => start > 0) && ranges.length <= MAX_RANGE_COUNT
      ? messages.splitRanges({ ranges: ranges.map(formatRange).join(', ') })
      : messages.splitFiles();
  const combinerText =
    combinerPasses === 0 ? messages.noCombiner() : messages.combinerPasses({ count: combinerPasses });
  return [
    splitting === 'files' ? messages.wholeFiles() : splitText,
    jobs.some((job) => job.reducerCount === undefined)
      ? messages.reducers({ count: reducerCount })
      : undefined,
    jobs.length > 0 ? messages[valueOrder]() : undefined,
    jobs.some(({ combiner }) => combiner) ? combinerText : undefined,
  ];
}
