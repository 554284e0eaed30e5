import type { Dataset } from '../../runner/dataset/dataset.ts';
import type { Role } from '../../runner/engine/check.ts';
import { MB } from '../../runner/files/limits.ts';
import type { JobConf } from '../../runner/hadoop/evidence.ts';
import { readRecordFormat } from '../../runner/hadoop/streaming/job.ts';
import { type PipelineResult, runPipeline } from '../../runner/hadoop/streaming/pipeline.ts';
import { RECORD_FORMAT_SETTINGS } from '../../runner/hadoop/streaming/settings.ts';
import {
  createBufferedProgram,
  JobLimitError,
  type Split,
  type StageProgram,
} from '../../runner/hadoop/streaming/stages.ts';
import { Failure } from '../../runner/messages/failure.ts';
import type { RunResult } from '../../runner/sandbox/sandbox.ts';
import { sum } from '../../runner/utils/collections.ts';
import { findScript, getStageScripts, ROLES, type Stage } from './conf/scripts.ts';
import type { Job, JobContext } from './job.ts';
import { parseRows, type Row } from './output/read-output.ts';

/** A larger dataset is not replayed. */
const MAX_INPUT_BYTES = 128 * MB;
/** A larger file is divided among map tasks, so that each run is within the limits for graded input. */
const MAX_SPLIT_BYTES = 16 * MB;
/** Limits on the stdout of all runs of one replay, which the pipeline holds in memory. */
const MAX_OUTPUT_BYTES = 64 * MB;
const MAX_OUTPUT_LINES = 1_500_000;
const MAX_REDUCERS = 256;

/** A job and the rows that it wrote. */
export interface JobOutput {
  job: Job;
  rows: readonly Row[];
}

/** Everything that determines the result of a replay. Scripts are file names in the submission. */
interface ReplaySettings extends Partial<Record<Role, string>> {
  reducerCount: number;
  /** The job's values of RECORD_FORMAT_SETTINGS. */
  format?: Record<string, string | undefined>;
}

/** For each role, a function that runs its program once. Only a map task has a `fileName`. */
export type TaskRunners = Partial<Record<Role, (input: Buffer, fileName?: string) => Promise<RunResult>>>;

export interface FailedRun {
  role: Role;
  result: RunResult;
}

/** A program failed or the replay exceeded a limit, so the replay has no result. */
class ReplayAbortedError extends Error {}

/**
 * Returns the submitted script for `stage` of `job`: the lab file that it ran, or the step's script if it ran a
 * file of another name. Undefined if the stage ran no script, or one that the lab does not name.
 */
export function getSubmittedScript(
  { conf }: Job,
  stage: Stage,
  { spec, lab }: JobContext,
): string | undefined {
  if (getStageScripts(conf, stage).length === 0) return undefined;
  const stepScript = stage === 'map' ? spec.mapper : spec.reducer;
  const files = [stepScript ?? [], Object.values(lab.config.files)].flat();
  return files.find((file) => findScript(conf, stage, file)) ?? stepScript;
}

/**
 * Runs the submitted scripts on the dataset with the recorded settings of `job`, or only its mapper if `isMapOnly`.
 * A reducer that is not a submitted script is replaced by the identity. Returns `job` with the replay's counters,
 * or undefined if a script fails or a limit is exceeded. Runs once per submission for equal settings.
 */
export async function replayJob(
  job: Job,
  context: JobContext,
  { isMapOnly = false } = {},
): Promise<JobOutput | undefined> {
  const mapper = getSubmittedScript(job, 'map', context);
  const settings = isMapOnly ? { mapper, reducerCount: 0 } : { mapper, ...getReduceSettings(job, context) };
  if (mapper === undefined) return undefined;
  const result = await context.once(`replay of ${JSON.stringify(settings)}`, () =>
    runReplay(settings, context),
  );
  return (
    result && { job: { ...job, history: { ...job.history, counters: result.counters } }, rows: result.rows }
  );
}

function getReduceSettings(job: Job, context: JobContext): ReplaySettings {
  const { conf, history } = job;
  return {
    combiner: getSubmittedScript(job, 'combine', context),
    reducer: getSubmittedScript(job, 'reduce', context),
    reducerCount: history.totalReduces,
    format: getRecordFormat(conf),
  };
}

/** Returns the job's values of RECORD_FORMAT_SETTINGS. */
export function getRecordFormat(conf: JobConf): ReplaySettings['format'] {
  return Object.fromEntries(RECORD_FORMAT_SETTINGS.map((key) => [key, conf.get(key)]));
}

async function runReplay(
  settings: ReplaySettings,
  context: JobContext,
): Promise<{ rows: Row[]; counters: Job['history']['counters'] } | undefined> {
  const runners: TaskRunners = {};
  for (const role of Object.values(ROLES)) {
    const file = settings[role];
    if (file !== undefined)
      runners[role] = async (input, fileName) => (await context.program(file, role, fileName)).run(input);
  }
  const result = await runOnDataset(runners, settings, context);
  if (!result || !('partitions' in result)) return undefined;
  return {
    counters: result.counters,
    rows: result.partitions.flatMap((bytes, index) => parseRows({ name: `part-${index}`, bytes })),
  };
}

/** Runs a job on the dataset. Returns its output, the first run that failed, or undefined if a limit is exceeded. */
export async function runOnDataset(
  runners: TaskRunners,
  { reducerCount, format }: Pick<ReplaySettings, 'reducerCount' | 'format'>,
  context: JobContext,
): Promise<PipelineResult | FailedRun | undefined> {
  if (reducerCount > MAX_REDUCERS || (await getDatasetBytes(context)) > MAX_INPUT_BYTES) return undefined;
  const outputSize = { byteCount: 0, lineCount: 0 };
  let failedRun: FailedRun | undefined;
  const createProgram = (role: Role): StageProgram | undefined => {
    const runTask = runners[role];
    if (runTask === undefined) return undefined;
    return createBufferedProgram(async (input, { split }) => {
      if (input.length === 0) return { stdout: input, stderr: input };
      const result = await runTask(input, split?.fileName);
      outputSize.byteCount += result.stdout.length;
      for (const byte of result.stdout) if (byte === 0x0a || byte === 0x0d) outputSize.lineCount++;
      const isWithinLimits =
        outputSize.byteCount <= MAX_OUTPUT_BYTES && outputSize.lineCount <= MAX_OUTPUT_LINES;
      if (result.ending.kind !== 'exit' || result.ending.code !== 0) failedRun = { role, result };
      if (!failedRun && isWithinLimits) return result;
      throw new ReplayAbortedError();
    });
  };
  const stages = {
    mapper: createProgram('mapper'),
    combiner: createProgram('combiner'),
    reducer: createProgram('reducer'),
    ...readRecordFormat({ get: (key) => format?.[key] }),
  };
  try {
    return await runPipeline(stages, readMapSplits(context.dataset), { reducerCount });
  } catch (error) {
    if ([ReplayAbortedError, JobLimitError, Failure].some((type) => error instanceof type)) return failedRun;
    throw error;
  }
}

/** Returns the total size of the dataset's files. */
function getDatasetBytes({ dataset, once }: JobContext): Promise<number> {
  return once(getDatasetBytes, async () => {
    let byteCount = 0;
    for await (const { size } of dataset.readSplits()) byteCount += size;
    return byteCount;
  });
}

/** Yields one split for each file of `dataset`, or several of about MAX_SPLIT_BYTES for a larger file. */
async function* readMapSplits(dataset: Dataset): AsyncGenerator<Split> {
  for await (const file of dataset.readSplits()) {
    const chunks: Buffer[] = [];
    for (const chunk of file.chunks()) {
      if (sum(chunks.map(({ length }) => length)) >= MAX_SPLIT_BYTES)
        yield { fileName: file.name, content: Buffer.concat(chunks.splice(0)) };
      chunks.push(chunk);
    }
    yield { fileName: file.name, content: Buffer.concat(chunks) };
  }
}
