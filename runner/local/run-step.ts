// `grade run --step N`.
import { appendFileSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { getWorkspace, isPipelineStep, type Lab } from '../config/lab.ts';
import { loadLab } from '../config/load-lab.ts';
import { assertLogsReadable, openDataset } from '../dataset/open-dataset.ts';
import { StreamingCommandError } from '../hadoop/streaming/command/command-error.ts';
import { parseStreamingCommand } from '../hadoop/streaming/command/parse-command.ts';
import { runMessages } from '../messages/local-run.ts';
import { isDirectory } from '../utils/file-system.ts';
import { createRunReport, type RunReport } from './format-result.ts';
import { toLocalPath } from './input-files.ts';
import { type RunContext, runLocalJob } from './run-job.ts';

export interface StepOptions {
  step: number;
  lab?: string;
  logs?: string;
}

interface StepArguments {
  scriptDirectory?: string;
  outputDirectory?: string;
}

/** Runs the job of a step. `args` may name a directory of scripts, and `-output DIR`. */
export async function runStep(
  args: readonly string[],
  options: StepOptions,
  context: RunContext,
): Promise<RunReport[]> {
  const { scriptDirectory, outputDirectory } = parseStepArguments(args);
  const lab = await loadLab(options.lab);
  const step = lab.config.steps[options.step - 1];
  if (step && isPipelineStep(step)) {
    const { runPipelineStep } = await import('./run-pipeline-step.ts');
    return runPipelineStep(lab, step, { scriptDirectory, outputDirectory }, context);
  }
  const command = step?.command;
  if (command === undefined) throw createNoJobError(lab, options.step);

  const fileNames = new Map(Object.entries(lab.config.files));
  const job = parseStreamingCommand(
    command.replace(/\{(\w+)\}/g, (text, role: string) => fileNames.get(role) ?? text),
  );
  const directory =
    scriptDirectory ??
    findScriptDirectory(
      lab,
      job.files.map(({ path }) => path),
    );
  const result = await runLocalJob(
    { ...job, files: job.files.map(({ path, name }) => ({ path: resolve(directory, path), name })) },
    {
      inputFiles: await listLogFiles(lab, options.logs, context.temporaryDirectory),
      outputDirectory: outputDirectory ?? join(context.temporaryDirectory, 'output'),
    },
    context,
  );
  return [createRunReport(result, outputDirectory === undefined)];
}

function parseStepArguments(args: readonly string[]): StepArguments {
  const words = [...args];
  const index = words.indexOf('-output');
  const [, output] = index >= 0 && index < words.length - 1 ? words.splice(index, 2) : [];
  const argument = words.find((word, position) => position > 0 || !isDirectory(word));
  if (argument !== undefined) throw new StreamingCommandError(runMessages.stepArguments({ argument }));
  return { scriptDirectory: words[0], outputDirectory: output && toLocalPath(output) };
}

function createNoJobError({ config }: Lab, step: number): Error {
  const steps = config.steps.flatMap((other, index) =>
    isPipelineStep(other) || other.command ? [index + 1] : [],
  );
  return new StreamingCommandError(
    steps.length === 0 ? runMessages.noJobs() : runMessages.noJob({ step, steps: steps.join(', ') }),
  );
}

/** Returns the current directory if it has one of `scripts`, as `mapred streaming` would need, else the workspace. */
function findScriptDirectory(lab: Lab, scripts: readonly string[]): string {
  const workspace = getWorkspace(lab);
  return scripts.some((path) => existsSync(path)) || !isDirectory(workspace) ? '.' : workspace;
}

/** Returns the paths of the lab's logs. Writes a generated dataset to `temporaryDirectory`. */
async function listLogFiles(
  lab: Lab,
  logsOption: string | undefined,
  temporaryDirectory: string,
): Promise<string[]> {
  const dataset = openDataset(lab, logsOption);
  assertLogsReadable(lab, dataset);
  const { origin } = dataset;
  if (origin.source === 'folder') return lab.config.data?.files.map((name) => join(origin.path, name)) ?? [];
  const directory = mkdtempSync(join(temporaryDirectory, 'logs-'));
  const paths: string[] = [];
  for await (const { name, chunks } of dataset.readSplits()) {
    const path = join(directory, name);
    writeFileSync(path, '');
    for (const chunk of chunks()) appendFileSync(path, chunk);
    paths.push(path);
  }
  return paths;
}
