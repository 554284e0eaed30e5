// Reads the commands and the files with which a submission does a pipeline step.
import { posix } from 'node:path';
import { type PipelineStepConfig, SCRIPT_EXTENSION } from '../config/lab.ts';
import type { PipelineStage } from '../config/pipeline-stages.ts';
import { Failure } from '../messages/failure.ts';
import { fileMistakes } from '../messages/file-mistakes.ts';
import { isInterpreter } from '../sandbox/runtimes/interpreters.ts';
import type { ProgramFiles } from '../sandbox/sandbox.ts';
import { parsePipelineFile } from './pipeline-file.ts';

/** The part of a Submission that a pipeline step reads. */
export interface WorkSource {
  text: (name: string) => Promise<string>;
  /** Returns the files at the relative `paths` of a command, and their support files. `failures` has the reason for each that it lacks. */
  readProgramFiles: (paths: string[]) => Promise<{ files: ProgramFiles; failures: Map<string, Failure> }>;
}

export interface PipelineWork {
  stages: readonly PipelineStage[];
  /** True if `stages` are from the submission's `pipelineFile`, and so untrusted. */
  hasOwnStages: boolean;
  files: ProgramFiles;
  /** One for each script that a command names and that is missing or unreadable. */
  failures: Failure[];
}

const RELATIVE_PATH = /^(?![-/])(?!.*\.\.)[\p{L}\p{M}\p{N}_+./-]{1,200}$/u;
const SHELL = /^(.*\/)?(ba|da|z)?sh$/;
/** Each lookup searches the submission. */
const MAX_LOOKUP_COUNT = 100;

/** Throws a Failure if the submission's `pipelineFile` is invalid. Without that file, the stages are `labStages`. */
export async function readPipelineWork(
  submission: WorkSource,
  step: PipelineStepConfig,
  labStages: readonly PipelineStage[],
): Promise<PipelineWork> {
  const { pipelineFile } = step;
  const text = pipelineFile && (await submission.text(pipelineFile).catch(ignoreMissingFile));
  const stages = pipelineFile && text !== undefined ? parsePipelineFile(pipelineFile, text) : labStages;
  const sideFiles = new Set([
    ...[step, ...step.inputs].flatMap(({ sideFiles = {} }) => Object.keys(sideFiles)),
    ...stages.map(({ saveAs }) => saveAs),
  ]);
  const commands = listCommands(stages);
  const selectPaths = (words: string[]): string[] =>
    [...new Set(words.filter((word) => RELATIVE_PATH.test(word)).map((word) => posix.normalize(word)))]
      .filter((path) => !sideFiles.has(path) && !isInterpreter(path) && !/^[\d.]+$/.test(path))
      .slice(0, MAX_LOOKUP_COUNT);
  const scripts = selectPaths(
    commands.flatMap((argv) =>
      argv.filter((word, index) => SCRIPT_EXTENSION.test(word) || (index === 0 && word.includes('/'))),
    ),
  );
  const { files, failures } = await submission.readProgramFiles(
    selectPaths([...scripts, ...commands.flatMap(listPossibleFiles)]),
  );
  // A later argument, such as `*.py` in a filter, may be no file at all.
  const entryPoints = selectPaths(
    commands.flatMap((argv) => argv.find((word) => scripts.includes(posix.normalize(word))) ?? []),
  );
  return {
    stages,
    hasOwnStages: stages !== labStages,
    files,
    failures: entryPoints.flatMap((path) => failures.get(path) ?? []),
  };
}

/** Returns a task's working directory: `sideFiles`, and those of `files` whose paths do not conflict with them. */
export function addSideFiles(files: ProgramFiles, sideFiles: ProgramFiles): ProgramFiles {
  const sideNames = [...sideFiles.keys()];
  const hasConflict = (path: string): boolean =>
    sideNames.some((name) => name.startsWith(`${path}/`) || path.startsWith(`${name}/`));
  const ownFiles = [...files].filter(([path]) => !hasConflict(path));
  return Object.assign(new Map([...ownFiles, ...sideFiles]), { omitted: files.omitted });
}

/** Returns the argument vectors of the programs of `stages`. */
export function listCommands(stages: readonly PipelineStage[]): string[][] {
  return stages.flatMap(({ job }) =>
    [job.mapper, job.combiner, job.reducer].filter((argv) => argv !== undefined),
  );
}

function listPossibleFiles(argv: readonly string[]): string[] {
  const [program = ''] = argv;
  if (program === 'java') return argv.flatMap((word) => [word, `${word}.class`]);
  return SHELL.test(program) ? argv.flatMap((word) => word.split(/[\s'";|&<>()]+/)) : [...argv];
}

function ignoreMissingFile(error: unknown): undefined {
  const mistake = error instanceof Failure ? error.details.mistake : undefined;
  const isPresent = mistake === fileMistakes['file-ambiguous'] || mistake === fileMistakes['file-encoding'];
  if (isPresent || !(error instanceof Failure)) throw error;
}
