// Derives the lab of a student kit. It copies only what grading the visible inputs needs.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { stringify } from 'yaml';
import { parseBuiltinPath } from '../config/files.ts';
import { createConfigError } from '../config/lab-errors.ts';
import {
  hasPipelineSteps,
  isPipelineStep,
  type Lab,
  type LabConfig,
  type PipelineStepConfig,
  type StepConfig,
} from '../config/lab.ts';
import { listModuleFiles } from '../config/module-files.ts';
import { findCommonDirectory, resolveInputPaths } from '../config/pipeline-paths.ts';
import { UsageError } from '../utils/errors.ts';
import { type KitFiles, addPathPrefix } from './kit-files.ts';

const STORED_OUTPUT_DIRECTORY = 'stored-output';

/** Returns the path by which the kit's lab.yaml refers to the file at the absolute `path`. */
type MapPath = (path: string) => string;

/** Returns the absolute paths of the files that the student's lab needs. */
export async function listPublicFiles(lab: Lab): Promise<string[]> {
  const [inputPaths, modulePaths] = [new Set<string>(), new Set<string>()];
  const recordIn = (paths: Set<string>) => (path: string) => (paths.add(path), path);
  await deriveConfig(lab, recordIn(inputPaths), recordIn(modulePaths));
  return [...new Set([...inputPaths, ...listModuleFiles([...modulePaths])])];
}

/** Returns lab.yaml, `publicPaths` in their original layout, and `storedOutputs`. */
export async function createStudentLab(
  lab: Lab,
  publicPaths: readonly string[],
  storedOutputs: KitFiles,
): Promise<KitFiles> {
  const root = findCommonDirectory([lab.path, ...publicPaths]);
  const toKitPath: MapPath = (path) => relative(root, path);
  const config = await deriveConfig(lab, toKitPath, toKitPath);
  const files: KitFiles = new Map([
    ['lab.yaml', Buffer.from(stringify(config, { lineWidth: 0, aliasDuplicateObjects: false }))],
    ...addPathPrefix(STORED_OUTPUT_DIRECTORY, storedOutputs),
  ]);
  for (const path of publicPaths) {
    if (files.has(toKitPath(path)))
      throw new UsageError(
        `The lab uses ${path}, but a kit writes its own ${toKitPath(path)}. Rename the file.`,
      );
    files.set(toKitPath(path), readFileSync(path));
  }
  return files;
}

/** Names each key that it keeps, so that a new key of lab.yaml is private by default. */
async function deriveConfig(lab: Lab, mapInput: MapPath, mapModule: MapPath): Promise<LabConfig> {
  const mapReference = (reference: string): string =>
    parseBuiltinPath(reference) === undefined ? mapModule(lab.resolve(reference)) : reference;
  const { title, workspace, hdfs, files, jobs, data, limits, fuzz, messages, scoring } = lab.config;
  const steps: StepConfig[] = [];
  for (const step of lab.config.steps)
    steps.push(
      isPipelineStep(step)
        ? await derivePipelineStep(lab, step, mapInput)
        : { ...step, grader: mapReference(step.grader) },
    );
  return {
    title,
    storedOutputs: hasPipelineSteps(lab) ? STORED_OUTPUT_DIRECTORY : undefined,
    workspace,
    hdfs,
    files,
    jobs,
    data: data && { ...data, module: mapReference(data.module) },
    limits,
    fuzz: fuzz && mapReference(fuzz),
    messages: messages && mapValues(Object.entries(messages), mapReference),
    scoring,
    steps,
  };
}

async function derivePipelineStep(
  lab: Lab,
  step: PipelineStepConfig,
  mapInput: MapPath,
): Promise<PipelineStepConfig> {
  const inputs: PipelineStepConfig['inputs'] = [];
  for (const [index, { hidden, env }] of step.inputs.entries()) {
    if (hidden) continue;
    const { files, sideFiles } = await resolveInputPaths(lab, step, index);
    inputs.push({
      files: files.map(mapInput),
      sideFiles: sideFiles.size > 0 ? mapValues([...sideFiles], mapInput) : undefined,
      env,
    });
  }
  if (inputs.length === 0) {
    const keys = ['steps', lab.config.steps.indexOf(step), 'inputs'];
    throw await createConfigError(lab, keys, 'expected an entry that is not hidden, for the kit to check');
  }
  const { title, points, pipeline, pipelineFile, compare } = step;
  return { title, points, pipeline, pipelineFile, inputs, compare };
}

function mapValues(entries: [string, string][], map: (value: string) => string): Record<string, string> {
  return Object.fromEntries(entries.map(([key, value]) => [key, map(value)]));
}
