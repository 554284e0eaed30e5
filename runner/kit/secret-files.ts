// Finds the files of a lab that students must not get, and rejects a kit that would contain one.
import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { parseBuiltinPath } from '../config/files.ts';
import {
  type InputConfig,
  isPipelineStep,
  type Lab,
  listSubmittedFiles,
  SCRIPT_EXTENSION,
} from '../config/lab.ts';
import { expandPattern } from '../config/pipeline-paths.ts';
import { readCases } from '../engine/selftest/cases.ts';
import { isInside } from '../files/file-tree.ts';
import { loadCrypto } from '../utils/crypto.ts';
import { UsageError } from '../utils/errors.ts';
import { isDirectory, isFile, tryGetStats } from '../utils/file-system.ts';

interface SecretFile {
  path: string;
  /** Completes "it is …". */
  description: string;
  /** False if a separate copy may be public, as the copy of a side file in the solution's directory may. */
  includesCopies: boolean;
}

const hashFile = (path: string): string => loadCrypto().hash('sha256', readFileSync(path));

/** Throws if one of `publicPaths` is a secret file of `lab`, a link to one or a copy of one. */
export async function assertNoSecretFile(lab: Lab, publicPaths: readonly string[]): Promise<void> {
  if (publicPaths.length === 0) return;
  const secrets = [...listSecretPrograms(lab), ...listGeneratorFiles(lab), ...(await listHiddenInputs(lab))];
  const byRealPath = new Map(secrets.map((secret) => [realpathSync(secret.path), secret]));
  const byHash = new Map(
    secrets
      .filter(({ path, includesCopies }) => includesCopies && tryGetStats(path)?.size !== 0)
      .map((secret) => [hashFile(secret.path), secret]),
  );
  const formatPath = (path: string): string => relative(dirname(lab.path), path);
  for (const path of publicPaths) {
    const secret = byRealPath.get(realpathSync(path)) ?? byHash.get(hashFile(path));
    if (!secret) continue;
    const subject = secret.path === path ? 'it' : `it has the content of ${formatPath(secret.path)}, which`;
    throw new UsageError(
      `No kit was written. It would contain ${formatPath(path)}, but ${subject} is ${secret.description}.\n` +
        `Move the file, or change ${lab.path} so that no visible input, side file or module uses it. ` +
        'To share a file between a visible and a hidden entry of inputs, give both the same path.',
    );
  }
}

/** Returns the files of the model solutions and of the selftest's cases. */
function listSecretPrograms(lab: Lab): SecretFile[] {
  const { solution, selftest } = lab.config;
  const submittedNames = listSubmittedFiles(lab);
  const sideFileNames = listEntries(lab, false).flatMap(({ sideFiles }) => Object.keys(sideFiles));
  const isProgram = (path: string): boolean =>
    submittedNames.includes(basename(path)) ||
    SCRIPT_EXTENSION.test(path) ||
    readFileSync(path).indexOf('#!') === 0;

  function listFiles(root: string | undefined, description: string): SecretFile[] {
    if (root === undefined || !tryGetStats(root)) return [];
    const paths = isDirectory(root)
      ? globSync('**', { cwd: root, absolute: true, dot: true, ignore: ['**/{.git,node_modules}'] })
      : [root];
    // The directory of lab.yaml also has the lab's inputs and modules.
    const containsLab = isInside(realpathSync(lab.path), realpathSync(root));
    const isLabFile = (path: string): boolean =>
      !submittedNames.includes(basename(path)) && (!isProgram(path) || /\.[cm]?[jt]s$/.test(path));
    return paths
      .filter((path) => !(containsLab && isLabFile(path)))
      .map((path) => ({
        path,
        description,
        includesCopies: isProgram(path) && !sideFileNames.includes(basename(path)),
      }));
  }

  // The built-in cases are in no installed package, so a kit must not depend on them.
  const cases =
    selftest && parseBuiltinPath(selftest.cases) === undefined ? lab.resolve(selftest.cases) : undefined;
  const casePaths = (cases !== undefined && isDirectory(cases) ? readCases(cases, lab) : []).flatMap(
    ({ submission, files }) => [submission, ...Object.values(files)],
  );
  return [
    ...[cases, ...casePaths].flatMap((path) => listFiles(path, 'part of a selftest case')),
    ...[solution, selftest?.solution].flatMap((path) =>
      listFiles(path && lab.resolve(path), 'part of the model solution'),
    ),
  ];
}

/** Returns the files that a generator or a validator names, unless a visible entry names them too. */
function listGeneratorFiles(lab: Lab): SecretFile[] {
  const visiblePaths = listEntries(lab, false)
    .flatMap(({ files, sideFiles }) => [...files, ...Object.values(sideFiles)])
    .map(lab.resolve);
  return lab.config.steps
    .filter(isPipelineStep)
    .flatMap(({ generator = '', validator = '' }) => `${generator} ${validator}`.split(/[\s'"=<]+/))
    .map(lab.resolve)
    .filter((path) => isFile(path) && (SCRIPT_EXTENSION.test(path) || !visiblePaths.includes(path)))
    .map((path) => ({ path, description: 'part of a generator or a validator', includesCopies: true }));
}

/** Returns the files of the hidden entries, except those that a visible entry names with the same pattern or by path. */
async function listHiddenInputs(lab: Lab): Promise<SecretFile[]> {
  const [visible, hidden] = [listEntries(lab, false), listEntries(lab, true)];
  const listPatterns = (entries: typeof visible): string[] => entries.flatMap(({ files }) => files);
  const listSideFiles = (entries: typeof visible): string[] =>
    entries.flatMap(({ sideFiles }) => Object.values(sideFiles).map(lab.resolve));
  const visiblePatterns = new Set(listPatterns(visible).map(lab.resolve));
  const visibleSideFiles = new Set(listSideFiles(visible));
  const paths = listSideFiles(hidden).filter((path) => !visibleSideFiles.has(path) && isFile(path));
  for (const pattern of listPatterns(hidden).filter((pattern) => !visiblePatterns.has(lab.resolve(pattern))))
    paths.push(
      ...(await expandPattern(dirname(lab.path), pattern, lab.resolve(pattern))).filter(
        (path) => !visiblePatterns.has(path),
      ),
    );
  return paths.map((path) => ({ path, description: 'hidden input', includesCopies: true }));
}

/** Returns the hidden or the visible entries of all steps, each with the side files of its step. */
function listEntries(lab: Lab, isHidden: boolean): Required<Pick<InputConfig, 'files' | 'sideFiles'>>[] {
  return lab.config.steps
    .filter(isPipelineStep)
    .flatMap((step) =>
      step.inputs
        .filter(({ hidden = false }) => hidden === isHidden)
        .map(({ files, sideFiles }) => ({ files, sideFiles: { ...step.sideFiles, ...sideFiles } })),
    );
}
