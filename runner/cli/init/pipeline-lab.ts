// Plans the files of a pipeline lab from the options of `grade init`. Writes nothing.
import { readFileSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { Document, visit } from 'yaml';
import {
  type CompareConfig,
  type InputConfig,
  type PipelineStepConfig,
  SCRIPT_EXTENSION,
} from '../../config/lab.ts';
import {
  DATA_EXTENSION,
  expandPattern,
  findCommonDirectory,
  listFilesBelow,
} from '../../config/pipeline-paths.ts';
import { isInside } from '../../files/file-tree.ts';
import { StreamingCommandError } from '../../hadoop/streaming/command/command-error.ts';
import { parseStreamingCommand } from '../../hadoop/streaming/command/parse-command.ts';
import type { StreamingJob } from '../../hadoop/streaming/job.ts';
import { listCommands } from '../../submission/pipeline-work.ts';
import { UsageError } from '../../utils/errors.ts';
import { isDirectory, isFile } from '../../utils/file-system.ts';
import { inferCommand } from './infer-command.ts';
import type { LabFiles } from './lab-files.ts';

export interface PipelineLabOptions extends CompareConfig {
  solution: string;
  input: string[];
  hidden?: string[];
  command?: string[];
  /** Each is `PATH` or `NAME=PATH`. */
  sideFile?: string[];
  hiddenSideFile?: string[];
  /** Each is `NAME=VALUE`. */
  hiddenEnv?: string[];
}

export interface PipelineLabPlan {
  files: LabFiles;
  /** Relative to the lab's directory. */
  solution: string;
  commands: string[];
  sideFileNames: string[];
}

const DEFAULT_POINTS = 10;
const HEADER = ` yaml-language-server: $schema=lab.schema.json
 docs/pipeline-labs.md describes every key. Keep this directory from students: it has the solution.`;

/** Files that are already below `directory` are referenced where they are. All others are copied. */
export async function planPipelineLab(
  directory: string,
  options: PipelineLabOptions,
): Promise<PipelineLabPlan> {
  const [labDirectory, solutionDirectory] = [resolve(directory), resolve(options.solution)];
  if (!isDirectory(solutionDirectory))
    throw new UsageError(`--solution: expected a directory at ${options.solution}.`);
  const visiblePaths = await expandInputs('--input', options.input);
  const hiddenPaths = await expandInputs('--hidden', options.hidden ?? []);
  const sharedPath = hiddenPaths.find((path) => visiblePaths.includes(path));
  if (sharedPath !== undefined) throw new UsageError(`${sharedPath} is in both --input and --hidden.`);
  if (hiddenPaths.length === 0 && (options.hiddenSideFile ?? options.hiddenEnv))
    throw new UsageError('--hidden-side-file and --hidden-env need --hidden FILE.');
  const inputPaths = new Set([...visiblePaths, ...hiddenPaths]);
  const solutionPaths = listFilesBelow(solutionDirectory).filter(
    (path) => isFile(path) && !inputPaths.has(path),
  );

  const commands = options.command?.map((command) => command.replace(/\s*\\\r?\n\s*/g, ' ').trim()) ?? [
    inferCommand(solutionPaths.map((path) => relative(solutionDirectory, path))),
  ];
  const sideFiles = new Map([
    ...findDataFiles(commands.map(parseCommand), solutionPaths, inputPaths),
    ...(options.sideFile ?? []).map(parseSideFile),
  ]);

  const files: LabFiles = new Map();
  const addFile = (source: string, destination: string): string => {
    if (isInside(source, labDirectory)) return relative(labDirectory, source);
    files.set(destination, source);
    return destination;
  };
  const addInputs = (paths: string[], parent: string): string[] => {
    const root = findCommonDirectory(paths);
    return paths.map((path) => addFile(path, join(parent, relative(root, path))));
  };
  const addSideFiles = (entries: [string, string][], parent: string): Record<string, string> | undefined =>
    entries.length > 0
      ? Object.fromEntries(entries.map(([name, path]) => [name, addFile(path, join(parent, name))]))
      : undefined;
  const hiddenInput: InputConfig = {
    files: addInputs(hiddenPaths, 'hidden'),
    sideFiles: addSideFiles((options.hiddenSideFile ?? []).map(parseSideFile), 'hidden-side'),
    env: options.hiddenEnv && Object.fromEntries(options.hiddenEnv.map(parseVariable)),
    hidden: true,
  };
  const isSolutionInLab = solutionDirectory !== labDirectory && isInside(solutionDirectory, labDirectory);
  const solution = isSolutionInLab ? relative(labDirectory, solutionDirectory) : 'solution';
  if (!isSolutionInLab)
    for (const path of solutionPaths) files.set(join(solution, relative(solutionDirectory, path)), path);

  const title = basename(labDirectory);
  const step: PipelineStepConfig = {
    title,
    points: DEFAULT_POINTS,
    pipeline: commands,
    sideFiles: addSideFiles([...sideFiles], 'side'),
    inputs: [{ files: addInputs(visiblePaths, 'input') }, ...(hiddenPaths.length > 0 ? [hiddenInput] : [])],
    compare: { order: options.order ?? 'any', tolerance: options.tolerance },
  };
  const document = new Document({ title, solution, steps: [step] });
  document.commentBefore = HEADER;
  visit(document, {
    Scalar: (key, node) => {
      if (key === 'value' && node.value === 'any')
        node.comment = ' "exact" also grades the order of the output lines';
    },
  });
  const labYaml = Buffer.from(document.toString({ lineWidth: 0 }));
  return {
    files: new Map([['lab.yaml', labYaml], ...files]),
    solution,
    commands,
    sideFileNames: [...sideFiles.keys()],
  };
}

async function expandInputs(option: string, patterns: readonly string[]): Promise<string[]> {
  const paths: string[] = [];
  for (const pattern of patterns) {
    const matches = await expandPattern(process.cwd(), pattern);
    if (matches.length === 0) throw new UsageError(`${option}: expected a file at ${pattern}.`);
    paths.push(...matches);
  }
  return [...new Set(paths)];
}

function parseCommand(command: string, index: number): StreamingJob {
  try {
    return parseStreamingCommand(command);
  } catch (error) {
    if (!(error instanceof StreamingCommandError)) throw error;
    throw new UsageError(`--command of stage ${index + 1}: ${error.message}`);
  }
}

function parseVariable(argument: string): [name: string, value: string] {
  const [, name, value = ''] = /^([A-Za-z_]\w*)=(.*)$/s.exec(argument) ?? [];
  if (name === undefined) throw new UsageError(`--hidden-env: expected NAME=VALUE, found ${argument}.`);
  return [name, value];
}

function parseSideFile(argument: string): [name: string, path: string] {
  const assignment = isFile(argument) ? undefined : /^([^=/]+)=(.+)$/s.exec(argument);
  const [, name = basename(argument), path = argument] = assignment ?? [];
  if (!isFile(path)) throw new UsageError(`Expected a side file at ${path}.`);
  return [name, resolve(path)];
}

/**
 * Returns the data files that `jobs` ship, or that they or the solution's scripts name. They become side files, because
 * a submission need not contain them.
 */
function findDataFiles(
  jobs: readonly StreamingJob[],
  solutionPaths: readonly string[],
  inputPaths: ReadonlySet<string>,
): [name: string, path: string][] {
  const shippedFiles = jobs.flatMap(({ files }) => files);
  const texts = [
    ...listCommands(jobs.map((job) => ({ job, repeat: 1 }))).flat(),
    ...shippedFiles.map(({ name }) => name),
    ...solutionPaths.filter((path) => SCRIPT_EXTENSION.test(path)).map((path) => readFileSync(path, 'utf8')),
  ];
  const words = new Set(texts.flatMap((text) => text.split(/[\s'"`/=]+/)));
  return [
    ...shippedFiles.map(({ name, path }): [string, string] => [name, resolve(path)]),
    ...solutionPaths.map((path): [string, string] => [basename(path), path]),
  ].filter(
    ([name, path]) => DATA_EXTENSION.test(path) && words.has(name) && isFile(path) && !inputPaths.has(path),
  );
}
