// `grade run --step N` for a pipeline step.
import { mkdtempSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { getWorkspace, type Lab, type PipelineStepConfig } from '../config/lab.ts';
import { type InputPaths, resolveInputPaths } from '../config/pipeline-paths.ts';
import {
  chainStages,
  getInputEnvironment,
  parseLabStages,
  type PipelineStage,
} from '../config/pipeline-stages.ts';
import { readSideFiles } from '../config/side-files.ts';
import { StreamingCommandError } from '../hadoop/streaming/command/command-error.ts';
import { Failure } from '../messages/failure.ts';
import { runMessages } from '../messages/local-run.ts';
import { formatText } from '../messages/message.ts';
import type { ProgramFiles } from '../sandbox/sandbox.ts';
import { openSubmission } from '../submission/open-submission.ts';
import { addSideFiles, type PipelineWork, readPipelineWork } from '../submission/pipeline-work.ts';
import { isDirectory } from '../utils/file-system.ts';
import { createRunReport, type RunReport } from './format-result.ts';
import { JobFailure } from './job-failure.ts';
import { assertOutputIsNew, type JobResult, type RunContext, runLocalJob } from './run-job.ts';
import { writeProgramFiles } from './task-directory.ts';

/** Runs the stages of `step` on each of its visible inputs. */
export async function runPipelineStep(
  lab: Lab,
  step: PipelineStepConfig,
  { scriptDirectory, outputDirectory }: { scriptDirectory?: string; outputDirectory?: string },
  context: RunContext,
): Promise<RunReport[]> {
  const entries = [...step.inputs.entries()].filter(([, { hidden }]) => !hidden);
  if (entries.length === 0)
    throw new StreamingCommandError(runMessages.noVisibleInput({ step: lab.config.steps.indexOf(step) + 1 }));
  if (outputDirectory !== undefined) assertOutputIsNew(outputDirectory);
  const { stages, files } = await findWork(lab, step, scriptDirectory);

  const reports: RunReport[] = [];
  for (const [index, entry] of entries) {
    const paths = await resolveInputPaths(lab, step, index);
    const environment = getInputEnvironment(entry);
    const output =
      outputDirectory && entries.length > 1 ? join(outputDirectory, `input-${index + 1}`) : outputDirectory;
    const result = await runStages(stages, { ...paths, programFiles: files, environment, output }, context);
    const title = runMessages.inputHeading({
      number: index + 1,
      files: paths.files.map((path) => basename(path)).join(', '),
    });
    reports.push({ title: formatText(title), ...createRunReport(result, output === undefined) });
  }
  return reports;
}

/** Reads the scripts from `scriptDirectory`. By default, from the current directory if it has them, else the workspace. */
async function findWork(lab: Lab, step: PipelineStepConfig, scriptDirectory?: string): Promise<PipelineWork> {
  const labStages = await parseLabStages(lab, step);
  const workspace = getWorkspace(lab);
  const submission = openSubmission(lab, { path: scriptDirectory ?? '.' });
  const work = await readPipelineWork(submission, step, labStages)
    .catch((error: unknown) =>
      Promise.reject(error instanceof Failure ? new JobFailure(error.text) : (error as Error)),
    )
    .finally(submission.close);
  const [failure] = work.failures;
  if (!failure) return work;
  if (scriptDirectory === undefined && isDirectory(workspace)) return findWork(lab, step, workspace);
  throw new JobFailure([failure.text, failure.details.hint]);
}

interface PipelineInput extends InputPaths {
  programFiles: ProgramFiles;
  environment: Record<string, string>;
  /** The output directory of the last job. Defaults to a temporary one. */
  output?: string;
}

async function runStages(
  stages: readonly PipelineStage[],
  input: PipelineInput,
  context: RunContext,
): Promise<JobResult> {
  const createOutputPath = (): string =>
    join(mkdtempSync(join(context.temporaryDirectory, 'stage-')), 'output');
  const sideFiles = readSideFiles(input.sideFiles);
  return chainStages<JobResult>(
    stages,
    { partFiles: input.files, outputDirectory: '', counters: new Map() },
    ({ stage: { job, repeat }, stageIndex, runIndex }, { partFiles }) => {
      const isLast = stageIndex === stages.length - 1 && runIndex === repeat - 1;
      return runLocalJob(
        { ...job, environment: { ...job.environment, ...input.environment } },
        {
          files: writeProgramFiles(addSideFiles(input.programFiles, sideFiles), context.temporaryDirectory),
          inputFiles: partFiles,
          outputDirectory: (isLast && input.output) || createOutputPath(),
        },
        context,
      );
    },
    (name, { partFiles }) => sideFiles.set(name, Buffer.concat(partFiles.map((part) => readFileSync(part)))),
  );
}
