import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PACKAGE_NAME = 'hadoop-streaming-grader';
export const API_MODULE = 'checks/index.ts';
export const PIPELINE_MODULE = 'checks/pipeline/step.ts';
export const SAMPLE_FUZZ_MODULE = 'checks/fuzz/sample-check.ts';
export const MATCHERS_MODULE = 'checks/matchers.ts';

/** This code is two directories below the root both as source (runner/utils) and in the bundle (dist/bundles). */
const packageRoot = fileURLToPath(new URL('../..', import.meta.url));

/** Returns the absolute path of a file that ships unbundled, such as `graders/lab.yaml` or a file in an `assets` directory. */
export function resolvePackagePath(path: string): string {
  return join(packageRoot, path);
}

/** Returns the path of the build output for a `*.worker.ts` or `*.browser.ts` file. */
export function getBundlePath(sourcePath: string): string {
  return join(packageRoot, 'dist', sourcePath.replace(/\.ts$/, '.js'));
}

export const DEFAULT_LAB = resolvePackagePath('graders/lab.yaml');
export const PARSED_DEFAULT_LAB = resolvePackagePath('dist/lab.json');

/** Exists only in the package of a student kit, and holds its default lab. */
export const KIT_LAB_DIRECTORY = 'dist/kit-lab';

export function isStudentKit(): boolean {
  return existsSync(resolvePackagePath(KIT_LAB_DIRECTORY));
}

export function getDefaultLabPath(): string {
  return isStudentKit() ? resolvePackagePath(KIT_LAB_DIRECTORY) : DEFAULT_LAB;
}
