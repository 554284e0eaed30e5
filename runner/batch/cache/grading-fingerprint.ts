import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type { GradingSession } from '../../engine/session.ts';
import { getTranslations } from '../../messages/language.ts';
import { identifyPython } from '../../sandbox/runtimes/python-interpreters.ts';
import { isFile } from '../../utils/file-system.ts';
import { resolvePackagePath } from '../../utils/package-paths.ts';
import type { WorkerOptions } from '../scheduler/protocol.ts';
import { buildLabOutline } from '../summary.ts';
import { listModuleDependencies, listPipelineDependencies } from './lab-modules.ts';

/** Hashes of everything but the submission that can change a result. */
export interface Fingerprints {
  /** The lab, the selected checks, the seed and the logs. Scores are comparable only if this is equal. */
  settings: string;
  /** The grader's own code and translations, the Python interpreter, the isolation option and the path of the logs. */
  environment: string;
}

/** `labGeneration` is `LabDependencies.generation`. */
export async function computeFingerprints(
  session: GradingSession,
  { seed, isolate, logs }: WorkerOptions,
  labGeneration: number,
): Promise<Fingerprints> {
  const { lab } = session;
  const plan = await session.getPlan();
  const [logContent, python] = await Promise.all([session.getDataset().fingerprint(), identifyPython()]);
  const pipelineFiles = await listPipelineDependencies(lab);
  const settings = [
    lab.config,
    buildLabOutline(plan),
    seed,
    logContent,
    labGeneration,
    ...pipelineFiles.names,
  ];
  return {
    settings: hashValuesAndFiles(settings, [...listModuleDependencies(lab), ...pipelineFiles.paths]),
    environment: hashValuesAndFiles([isolate, logs, python, [...getTranslations()]], listGraderFiles()),
  };
}

function hashValuesAndFiles(values: unknown[], paths: Iterable<string>): string {
  const hash = createHash('sha256').update(JSON.stringify(values));
  for (const path of paths) hash.update(readFileSync(path)).update('\0');
  return hash.digest('hex');
}

/** Returns the paths of the grader's bundles, which include the built-in lab, and of its assets. */
function listGraderFiles(): string[] {
  const listFiles = (directory: string, pattern: RegExp): string[] =>
    readdirSync(resolvePackagePath(directory), { recursive: true, encoding: 'utf8' })
      .filter((path) => pattern.test(path))
      .sort()
      .map((path) => resolvePackagePath(`${directory}/${path}`));
  return [...listFiles('dist', /\.js$/), ...listFiles('runner', /\/assets\/(?!.*__pycache__)/)].filter(
    isFile,
  );
}
