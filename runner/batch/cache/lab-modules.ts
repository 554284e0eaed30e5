import { basename } from 'node:path';
import { parseBuiltinPath } from '../../config/files.ts';
import { isPipelineStep, type Lab } from '../../config/lab.ts';
import { listModuleFiles } from '../../config/module-files.ts';
import { listInputFiles, listSolutionFiles, listToolFiles } from '../../config/pipeline-paths.ts';
import { isFile } from '../../utils/file-system.ts';

/** The paths of the modules in lab.yaml that are not `builtin:`. */
export function listCustomModules(lab: Lab): string[] {
  const references = [
    ...lab.config.steps.flatMap((step) => (isPipelineStep(step) ? [] : step.grader)),
    ...(lab.config.data ? [lab.config.data.module] : []),
  ];
  return references.filter((reference) => parseBuiltinPath(reference) === undefined).map(lab.resolve);
}

/** Returns the custom modules and their transitive relative imports, which `traceLabReads` cannot observe. */
export function listModuleDependencies(lab: Lab): Set<string> {
  return new Set(listModuleFiles(listCustomModules(lab).filter(isFile)));
}

/** Returns the solution, inputs, generators and validators of the pipeline steps. `names` do not change if the lab is moved. */
export async function listPipelineDependencies(lab: Lab): Promise<{ paths: string[]; names: string[] }> {
  const inputs = await Promise.all([false, true].map((isHidden) => listInputFiles(lab, { isHidden })));
  const paths = [...listSolutionFiles(lab), ...inputs.flat(), ...listToolFiles(lab)];
  return { paths, names: paths.map((path) => basename(path)) };
}
