import { extname, parse } from 'node:path';
import { isPipelineStep, type Lab } from '../../config/lab.ts';
import { DATA_EXTENSION } from '../../config/pipeline-paths.ts';
import { parseLabStages } from '../../config/pipeline-stages.ts';
import { createDirectoryTree } from '../../files/directory-tree.ts';
import { createSubmission } from '../../submission/create-submission.ts';
import { listCommands, type PipelineWork, readPipelineWork } from '../../submission/pipeline-work.ts';
import { listMutations, type SourceMutation } from './mutate-source.ts';

export interface Mutant extends SourceMutation {
  path: string;
  /** The numbers of the pipeline steps that run the file. */
  steps: number[];
}

/** Returns the files of the model solution, and every mutant of those that a pipeline step runs. Lines are latin1. */
export async function listMutants(lab: Lab): Promise<{ files: Map<string, Buffer>; mutants: Mutant[] }> {
  const directory = lab.resolve(lab.config.solution ?? '');
  const solution = createSubmission(lab, createDirectoryTree(directory), directory);
  const files = new Map<string, Buffer>();
  const stepsByPath = new Map<string, number[]>();
  for (const [index, step] of lab.config.steps.entries()) {
    if (!isPipelineStep(step)) continue;
    const work = await readPipelineWork(
      solution,
      { ...step, pipelineFile: undefined },
      await parseLabStages(lab, step),
    );
    for (const [path, content] of work.files) files.set(path, content);
    for (const path of listUsedSources(work))
      stepsByPath.set(path, [...(stepsByPath.get(path) ?? []), index + 1]);
  }
  const mutants = [...stepsByPath].flatMap(([path, steps]) =>
    listMutations(path, files.get(path)?.toString('latin1') ?? '').map((mutation) => ({
      ...mutation,
      path,
      steps,
    })),
  );
  return { files, mutants };
}

/** Returns the text files that a command names, and transitively those that they name. Every mutant of another file would survive. */
function listUsedSources({ stages, files }: PipelineWork): Set<string> {
  const sources = [...files].filter(([path, content]) => !DATA_EXTENSION.test(path) && !content.includes(0));
  const usedPaths = new Set<string>();
  const addReferences = (text: string, extension?: string): void => {
    const fileNames = new Set(text.split(/[\s'"`/;|&<>()]+/));
    const moduleNames = new Set(
      text
        .match(/^.*\b(?:import|require|use)\b.*/gm)
        ?.join(' ')
        .split(/[^\w-]+/),
    );
    for (const [path, content] of sources) {
      const { base, name, ext } = parse(path);
      if (usedPaths.has(path) || !(fileNames.has(base) || (ext === extension && moduleNames.has(name))))
        continue;
      usedPaths.add(path);
      addReferences(content.toString(), extname(path));
    }
  };
  for (const argv of listCommands(stages)) addReferences(argv.join(' '));
  return usedPaths;
}
