import { constants, copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { readUtf8File } from '../config/files.ts';
import type { Lab } from '../config/lab.ts';
import { loadLab } from '../config/load-lab.ts';
import type { DataSource } from '../dataset/dataset.ts';
import { generateFiles } from '../dataset/generated-logs.ts';
import { readDirectoryManifest } from '../dataset/logs-manifest.ts';
import { assertLogsReadable, openDataset } from '../dataset/open-dataset.ts';
import { writeLogs } from '../dataset/write-logs.ts';
import { planSteps } from '../engine/plan.ts';
import { getErrorMessage, UsageError } from '../utils/errors.ts';
import { getStats, isFile } from '../utils/file-system.ts';
import { createDocuments } from './documents.ts';
import { type KitFiles, addPathPrefix, writeFiles } from './kit-files.ts';
import { packGrader } from './pack-grader.ts';
import { recordOutputs } from './record-outputs.ts';
import { assertNoSecretFile } from './secret-files.ts';
import { createStudentLab, listPublicFiles } from './student-lab.ts';

export interface KitOptions {
  output: string;
  /** The directory of the shared logs, or false for a kit without logs. Defaults as in `openDataset`. */
  logs?: string | false;
  handout?: string[];
  sandbox: boolean;
}

/** Writes the student kit of `lab`, all or nothing. Returns the source of its logs, if it has any. */
export async function writeKit(lab: Lab, options: KitOptions): Promise<DataSource | undefined> {
  const { output, logs, handout = [], sandbox } = options;
  const stats = getStats(output);
  // Students get the whole directory, so it must not hold other files either.
  if (stats && (!stats.isDirectory() || readdirSync(output).length > 0))
    throw new UsageError(`${output} is not an empty directory, so no kit was written. Name a new one.`);
  const missingHandout = handout.find((path) => !isFile(path));
  if (missingHandout !== undefined) throw new UsageError(`--handout: there is no file at ${missingHandout}.`);
  const logSource = logs === false || !lab.config.data ? undefined : selectLogs(lab, logs);

  await planSteps(lab);
  const publicPaths = await listPublicFiles(lab);
  const handoutPaths = handout.map((path) => resolve(path));
  await assertNoSecretFile(lab, [...publicPaths, ...handoutPaths]);
  const labFiles = await createStudentLab(lab, publicPaths, await recordOutputs(lab, sandbox));
  const files: KitFiles = new Map([
    ...createDocuments(lab, { handoutPaths, needsLogs: lab.config.data !== undefined && !logSource }),
    ...addPathPrefix('lab', labFiles),
    ['grader.tgz', await packGrader(labFiles, await verifyStudentLab(labFiles))],
  ]);

  mkdirSync(output, { recursive: true });
  try {
    writeFiles(output, files);
    if (logSource) await copyLogs(lab, logSource, join(output, 'logs'));
  } catch (error) {
    for (const name of new Set(['logs', ...[...files.keys()].map((path) => path.replace(/\/.*/, ''))]))
      rmSync(join(output, name), { recursive: true, force: true });
    throw error;
  }
  return logSource;
}

function selectLogs(lab: Lab, directory?: string): DataSource {
  const { origin } = openDataset(lab, directory);
  assertLogsReadable(lab, { origin });
  if (origin.source === 'folder' && readDirectoryManifest(origin.path))
    throw new UsageError(`${origin.path} contains one student's logs. For per-student logs, pass --no-logs.`);
  return origin;
}

async function copyLogs(
  { path, config: { data } }: Lab,
  source: DataSource,
  directory: string,
): Promise<void> {
  if (!data) return;
  mkdirSync(directory);
  if (source.source === 'folder')
    for (const name of data.files)
      copyFileSync(join(source.path, name), join(directory, name), constants.COPYFILE_EXCL);
  else await writeLogs(directory, await generateFiles(path, data), new AbortController().signal);
}

/** Loads `labFiles` away from the original lab, which shows that they are complete. Returns the content of dist/lab.json. */
async function verifyStudentLab(labFiles: KitFiles): Promise<object> {
  const directory = mkdtempSync(join(tmpdir(), 'grade-kit-'));
  try {
    writeFiles(directory, labFiles);
    const lab = await loadLab(directory);
    await planSteps(lab);
    return { text: readUtf8File(lab.path), config: lab.config };
  } catch (error) {
    throw new UsageError(
      `No kit was written, because the lab does not load from the kit's files: ${getErrorMessage(error).replaceAll(`${directory}/`, '')}\n` +
        'A kit has no npm packages of the lab, and only the files that a module names with a path that starts with ./ or ../.',
    );
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}
