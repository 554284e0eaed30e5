import { chainStages, type PipelineStage, type StageRun } from '../../runner/config/pipeline-stages.ts';
import type { CheckContext } from '../../runner/engine/check.ts';
import { MB } from '../../runner/files/limits.ts';
import { createJobEnvironment } from '../../runner/hadoop/streaming/job-environment.ts';
import { createStages } from '../../runner/hadoop/streaming/job.ts';
import { runPipeline } from '../../runner/hadoop/streaming/pipeline.ts';
import { splitLines } from '../../runner/hadoop/streaming/records.ts';
import {
  createBufferedProgram,
  formatPartName,
  JobLimitError,
  type Observation,
  type Split,
  type Task,
} from '../../runner/hadoop/streaming/stages.ts';
import type { Text } from '../../runner/messages/message.ts';
import type { Limits, RunResult } from '../../runner/sandbox/sandbox.ts';
import type { PipelineWork } from '../../runner/submission/pipeline-work.ts';
import { pipelineMessages } from '../messages/pipeline.ts';
import type { Lines } from '../oracle/oracle.ts';
import { exitedWithZero } from '../search/run-result.ts';
import { MAX_INPUT_BYTES } from './lab-cases.ts';
import { BASELINE, createValueOrder, type LineRange, type Schedule, splitFiles } from './schedule.ts';
import { canMergeSpills, splitIntoSpills, mergeSpills } from './spills.ts';
import { type TaskRequest, TaskRunner } from './task-runner.ts';
import { encodeLatin1Lines, hashContent, type InputFile, type TestCase } from './test-case.ts';

/** A task that did not exit with 0. */
export interface FailedTask {
  kind: 'failed-task';
  stageIndex: number;
  role: Task['role'];
  request: TaskRequest;
  result: RunResult;
}

export type Outcome = { kind: 'output'; lines: Lines } | FailedTask | { kind: 'limit'; message: Text };

export interface RunOptions {
  /** See TaskRequest. */
  isProbe?: boolean;
  observe?: (run: StageRun, observation: Observation) => void;
  /** For diagnosis only: these three make runs that Hadoop would not. */
  transformInput?: (request: TaskRequest, task: Task) => Buffer;
  forceOneReducer?: boolean;
  mergePartFiles?: boolean;
}

/** Limits on all tasks together, which docs/pipeline-labs.md states. */
const STAGE_LIMITS = { megabytes: 128, lineCount: 8_000_000 };
const WALL_LIMITS_PER_STEP = 20;

class PipelineStop extends Error {
  constructor(readonly outcome: Outcome) {
    super('A task or a limit stopped the pipeline.');
  }
}

/** The pipeline of a student or of the model solution. */
export class Solution {
  readonly tasks: TaskRunner;
  readonly stages: readonly PipelineStage[];
  private readonly seed: number;
  private readonly limits: Limits;

  constructor(work: PipelineWork, { lab, search, openSandboxSession }: CheckContext) {
    this.tasks = new TaskRunner(work, openSandboxSession);
    this.stages = work.stages;
    this.seed = search.seed;
    this.limits = lab.config.limits;
  }

  /** Rejects with a Failure if a program cannot start, and with an Error for a fault of the machine. */
  async run(testCase: TestCase, schedule: Schedule, options: RunOptions = {}): Promise<Outcome> {
    let current = testCase;
    try {
      const parts = await chainStages(
        this.stages,
        testCase.files,
        (run, files) => this.runJob(run, { ...current, files }, selectSchedule(run, schedule), options),
        (name, files) => {
          const content = encodeLatin1Lines(files.flatMap(({ lines }) => lines));
          if (content.length > MAX_INPUT_BYTES) {
            const message = pipelineMessages.sideFileLimit({ name, megabytes: MAX_INPUT_BYTES / MB });
            throw new PipelineStop({ kind: 'limit', message });
          }
          current = { ...current, sideFiles: new Map([...current.sideFiles, [name, content]]) };
        },
      );
      return { kind: 'output', lines: parts.flatMap(({ lines }) => lines) };
    } catch (error) {
      if (error instanceof PipelineStop) return error.outcome;
      throw error;
    }
  }

  private async runJob(
    run: StageRun,
    { files, sideFiles, environment, isHidden }: TestCase,
    schedule: Schedule,
    { isProbe = false, observe, transformInput, forceOneReducer, mergePartFiles }: RunOptions,
  ): Promise<readonly InputFile[]> {
    const { stage, stageIndex } = run;
    const splits = toSplits(splitFiles(files, schedule, this.seed, run));
    const assertWithinLimits = this.createLimitGuard(stageIndex);
    const countDuplicates = createDuplicateCounter();
    const runTask = async (argv: string[], input: Buffer, task: Task): Promise<RunResult> => {
      const variables = {
        ...createJobEnvironment(stage.job, task, { mapCount: splits.length }),
        ...environment,
      };
      const duplicateIndex = countDuplicates(task, input);
      const request = { argv, input, environment: variables, sideFiles, isHidden, isProbe, duplicateIndex };
      const result = await this.tasks.run({ ...request, input: transformInput?.(request, task) ?? input });
      if (!exitedWithZero(result))
        throw new PipelineStop({ kind: 'failed-task', stageIndex, role: task.role, request, result });
      assertWithinLimits(result.stdout);
      return result;
    };
    const hasSpills = schedule.combinerPasses > 1 && canMergeSpills(stage.job);
    const spilledTasks = new Set<string>();
    const stages = createStages(stage.job, (argv) =>
      createBufferedProgram(async (input, task) => {
        const taskKey = `${task.index} ${task.partition}`;
        if (!hasSpills || task.role !== 'combiner' || spilledTasks.has(taskKey))
          return runTask(argv, input, task);
        spilledTasks.add(taskKey);
        const outputs: Buffer[] = [];
        for (const spill of splitIntoSpills(input)) outputs.push((await runTask(argv, spill, task)).stdout);
        return { stdout: mergeSpills(outputs), stderr: Buffer.of() };
      }),
    );
    const reducerCount = stage.job.reducerCount ?? schedule.reducerCount;
    const { partitions } = await runPipeline(
      stages,
      splits,
      {
        reducerCount: forceOneReducer ? Math.min(reducerCount, 1) : reducerCount,
        combinerPasses: schedule.combinerPasses,
        orderValues: createValueOrder(schedule, this.seed),
      },
      { observe: observe && ((observation) => observe(run, observation)) },
    ).catch((error: unknown) => {
      if (!(error instanceof JobLimitError)) throw error;
      throw new PipelineStop({
        kind: 'limit',
        message: pipelineMessages.jobLimit({ stage: stageIndex + 1 }),
      });
    });
    return (mergePartFiles ? [Buffer.concat(partitions)] : partitions).map((content, index) => ({
      name: formatPartName(index),
      lines: splitLines(content.toString('latin1')),
    }));
  }

  /** Returns a function to call with the stdout of each task of one job. */
  private createLimitGuard(stageIndex: number): (stdout: Buffer) => void {
    const seconds = this.limits.wallSeconds * WALL_LIMITS_PER_STEP;
    let [byteCount, lineCount] = [0, 0];
    return (stdout) => {
      byteCount += stdout.length;
      for (const byte of stdout) if (byte === 0x0a || byte === 0x0d) lineCount++;
      if (byteCount > STAGE_LIMITS.megabytes * MB || lineCount > STAGE_LIMITS.lineCount) {
        const message = pipelineMessages.stageOutputLimit({ stage: stageIndex + 1, ...STAGE_LIMITS });
        throw new PipelineStop({ kind: 'limit', message });
      }
      if (this.tasks.slowTaskSeconds > seconds)
        throw new PipelineStop({ kind: 'limit', message: pipelineMessages.totalTimeLimit({ seconds }) });
    };
  }
}

/** A repeated stage has `schedule` in its first run and its last. The others would repeat the same test. */
function selectSchedule({ stage, runIndex }: StageRun, schedule: Schedule): Schedule {
  const isTested = runIndex === 0 || runIndex === stage.repeat - 1;
  return isTested ? schedule : { ...BASELINE, combinerPasses: Math.min(schedule.combinerPasses, 1) };
}

/** Returns a function that counts the earlier mappers of one job with the same non-empty input. */
function createDuplicateCounter(): (task: Task, input: Buffer) => number {
  const counts = new Map<string, number>();
  return ({ role }, input) => {
    if (role !== 'mapper' || input.length === 0) return 0;
    const hash = hashContent(input);
    const count = counts.get(hash) ?? 0;
    counts.set(hash, count + 1);
    return count;
  };
}

function toSplits(ranges: readonly LineRange[]): Split[] {
  let offset = 0;
  return ranges.map(({ file, start, end }) => {
    const content = encodeLatin1Lines(file.lines.slice(start, end));
    offset = (start === 0 ? 0 : offset) + content.length;
    return { fileName: file.name, content, start: offset - content.length, length: content.length };
  });
}
