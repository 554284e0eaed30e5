import type { StageRun } from '../../runner/config/pipeline-stages.ts';
import { formatRecord, joinLines } from '../../runner/hadoop/streaming/records.ts';
import type { Observation } from '../../runner/hadoop/streaming/stages.ts';
import type { PipelineTrace } from '../../runner/messages/failure.ts';
import type { Text } from '../../runner/messages/message.ts';
import { truncateText } from '../../runner/utils/text/escape.ts';
import { traceMessages } from '../messages/pipeline.ts';
import { describeSchedule } from './describe-schedule.ts';
import { splitFiles } from './schedule.ts';
import { decodeForDisplay } from './test-case.ts';
import type { PipelineTester, PipelineViolation } from './tester.ts';

const MAX_BLOCK_COUNT = 40;
const MAX_BLOCK_LINES = 500;
const MAX_BLOCK_LENGTH = 16_000;

/** Repeats the run of `violation` from cached tasks, and returns its input, schedule and intermediate records. */
export async function traceViolation(
  { student, spec }: PipelineTester,
  { testCase, schedule, outcome }: PipelineViolation,
): Promise<PipelineTrace> {
  const blocks = new Map<string, { title: Text; lines: string[]; isShuffle: boolean; isResult: boolean }>();
  const observe = (run: StageRun, { phase, task, records }: Observation): void => {
    const { stage, stageIndex, runIndex } = run;
    const hasOwnBlock = phase === 'shuffle' && task.reducerCount > 1;
    const key = [stageIndex, runIndex, phase, hasOwnBlock && task.index].join();
    if ((!blocks.has(key) && blocks.size >= MAX_BLOCK_COUNT) || (hasOwnBlock && records.length === 0)) return;
    const stageText =
      stage.repeat > 1
        ? traceMessages.stageRun({ stage: stageIndex + 1, run: runIndex + 1 })
        : traceMessages.stage({ stage: stageIndex + 1 });
    const title = hasOwnBlock
      ? traceMessages.shuffleOfReducer({ stage: stageText, reducer: task.index + 1 })
      : traceMessages[phase]({ stage: stageText });
    const isLastJob = stageIndex === student.stages.length - 1 && runIndex === stage.repeat - 1;
    const block = blocks.get(key) ?? {
      title,
      lines: [],
      isShuffle: phase === 'shuffle' && !hasOwnBlock,
      isResult: isLastJob && (phase === 'reduce' || task.reducerCount === 0),
    };
    block.lines.push(...records.slice(0, MAX_BLOCK_LINES - block.lines.length).map(formatRecord));
    blocks.set(key, block);
  };
  if (outcome.kind !== 'limit') await student.run(testCase, schedule, { observe, isProbe: true });
  const [stage] = student.stages;
  return {
    files: testCase.files.map(({ name, lines }) => ({ name, content: decodeForDisplay(joinLines(lines)) })),
    schedule: describeSchedule(
      schedule,
      student.stages,
      stage &&
        splitFiles(testCase.files, schedule, spec.context.search.seed, { stage, stageIndex: 0, runIndex: 0 }),
    ),
    // The result is reported as `actual`. A shuffle that changes nothing is omitted.
    stages: [...blocks.values()]
      .filter(
        ({ isResult, isShuffle, lines }, index, all) =>
          !isResult && !(isShuffle && joinLines(lines) === joinLines(all[index - 1]?.lines ?? [])),
      )
      .map(({ title, lines }) => ({
        title,
        records: decodeForDisplay(truncateText(joinLines(lines), MAX_BLOCK_LENGTH)),
      })),
  };
}
