// Resolves the files that pipeline steps name in lab.yaml.
import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { isIgnoredFile } from '../files/file-tree.ts';
import { isDirectory, isFile } from '../utils/file-system.ts';
import { createConfigError } from './lab-errors.ts';
import { isPipelineStep, type Lab, type PipelineStepConfig } from './lab.ts';
import type { KeyPath } from './schema-errors.ts';

/** The absolute paths of one entry of `inputs`. */
export interface InputPaths {
  files: string[];
  /** By name in a task's working directory. Includes the side files of the step. */
  sideFiles: Map<string, string>;
}

/** The extensions of files that a program reads, and that are not code. */
export const DATA_EXTENSION = /\.(txt|[ct]sv|jsonl?|dat|list|log|md|xml|ya?ml|gz)$/i;

/** Resolves the entry `inputIndex` of `step`. Throws, with the file, line and key, if a path matches no file. */
export async function resolveInputPaths(
  lab: Lab,
  step: PipelineStepConfig,
  inputIndex: number,
): Promise<InputPaths> {
  const stepKeys = ['steps', lab.config.steps.indexOf(step)];
  const entryKeys = [...stepKeys, 'inputs', inputIndex];
  const entry = step.inputs[inputIndex];
  const files: string[] = [];
  for (const [index, pattern] of (entry?.files ?? []).entries()) {
    const matches = await expandPattern(dirname(lab.path), pattern, lab.resolve(pattern));
    if (matches.length === 0)
      throw await createConfigError(
        lab,
        [...entryKeys, 'files', index],
        `expected a file at ${lab.resolve(pattern)}`,
      );
    files.push(...matches);
  }
  const sideFiles = new Map<string, string>();
  const sources: [KeyPath, Record<string, string> | undefined][] = [
    [stepKeys, step.sideFiles],
    [entryKeys, entry?.sideFiles],
  ];
  for (const [keys, references = {}] of sources) {
    for (const [name, reference] of Object.entries(references)) {
      const path = lab.resolve(reference);
      if (!isFile(path))
        throw await createConfigError(lab, [...keys, 'sideFiles', name], `expected a file at ${path}`);
      sideFiles.set(name, path);
    }
  }
  return { files: [...new Set(files)], sideFiles };
}

/** Returns the files that `pattern` names, sorted. As in Hadoop, a directory stands for its files, except `_*` and `.*`. */
export async function expandPattern(
  directory: string,
  pattern: string,
  path = resolve(directory, pattern),
): Promise<string[]> {
  if (isFile(path)) return [path];
  const options = { cwd: directory, absolute: true, onlyFiles: false, expandDirectories: false };
  const matches = isDirectory(path) ? [path] : (await import('tinyglobby')).globSync(pattern, options);
  const files = matches
    .flatMap((match) => (isDirectory(match) ? listEntries(match) : match))
    .filter((file) => isFile(file) && !basename(file).startsWith('_') && !isIgnoredFile(basename(file)));
  return [...new Set(files)].sort();
}

function listEntries(directory: string): string[] {
  return readdirSync(directory).map((name) => join(directory, name));
}

/** Returns the real paths of the files below the lab's `solution`. */
export function listSolutionFiles(lab: Lab): string[] {
  const { solution } = lab.config;
  if (solution === undefined || !isDirectory(lab.resolve(solution))) return [];
  return toRealPaths(listFilesBelow(lab.resolve(solution)));
}

/** Returns the paths of all entries below `directory` that are neither directories nor ignored. */
export function listFilesBelow(directory: string): string[] {
  return readdirSync(directory, { withFileTypes: true })
    .filter(({ name }) => !isIgnoredFile(name))
    .flatMap((entry) =>
      entry.isDirectory() ? listFilesBelow(join(directory, entry.name)) : join(directory, entry.name),
    );
}

/** Returns the real paths of the input and side files of the pipeline steps. Omits an entry that does not resolve. */
export async function listInputFiles(lab: Lab, { isHidden }: { isHidden: boolean }): Promise<string[]> {
  const paths: string[] = [];
  for (const step of lab.config.steps.filter(isPipelineStep)) {
    for (const [index, { hidden = false }] of step.inputs.entries()) {
      // The plan reports this error if the step is selected.
      const resolved =
        hidden === isHidden && (await resolveInputPaths(lab, step, index).catch(() => undefined));
      if (resolved) paths.push(...resolved.files, ...resolved.sideFiles.values());
    }
  }
  return toRealPaths(paths);
}

/** Returns the real paths of the files that only hidden inputs use. */
export async function listHiddenFiles(lab: Lab): Promise<string[]> {
  const visibleFiles = new Set(await listInputFiles(lab, { isHidden: false }));
  return (await listInputFiles(lab, { isHidden: true })).filter((path) => !visibleFiles.has(path));
}

/** Returns the files that the generators and validators name, and the files of the same type next to them. */
export function listToolFiles(lab: Lab): string[] {
  const scripts = lab.config.steps
    .filter(isPipelineStep)
    .flatMap(({ generator = '', validator = '' }) => `${generator} ${validator}`.split(/[\s'"]+/))
    .map(lab.resolve)
    .filter(isFile);
  const listSiblings = (script: string): string[] =>
    listEntries(dirname(script)).filter((path) => extname(path) === extname(script));
  return toRealPaths(scripts.flatMap(listSiblings));
}

function toRealPaths(paths: readonly string[]): string[] {
  return [...new Set(paths.filter(isFile).map((path) => realpathSync(path)))].sort();
}

/** Tasks see paths relative to this directory, so the layout of the lab cannot affect a program. */
export function findCommonDirectory(paths: readonly string[]): string {
  let directory = dirname(paths[0] ?? sep);
  while (directory !== dirname(directory) && !paths.every((path) => path.startsWith(directory + sep)))
    directory = dirname(directory);
  return directory;
}
