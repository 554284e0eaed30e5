import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { logsMessages } from '../messages/logs.ts';
import { formatText } from '../messages/message.ts';
import { isValidStudentId, normalizeStudentId } from './student-id.ts';

/** Hadoop skips an input file whose name starts with `_`, so a student may upload the whole directory. */
export const MANIFEST_FILE = '_logs-manifest.json';

/** Identifies one student's logs. It has no value that the logs themselves do not reveal, except the id. */
export interface LogsManifest {
  student: string;
  /** The SHA-256 of each log, by file name. */
  sha256: Record<string, string>;
}

export function formatManifest(manifest: LogsManifest): string {
  return `${JSON.stringify({ schemaVersion: 1, ...manifest })}\n`;
}

/** Returns undefined if `content` is not a valid manifest. */
export function parseManifest(content: Buffer): LogsManifest | undefined {
  try {
    const { student, sha256 } = JSON.parse(new TextDecoder().decode(content)) as LogsManifest;
    const id = normalizeStudentId(student);
    return isValidStudentId(id) && sha256 instanceof Object ? { student: id, sha256 } : undefined;
  } catch {
    return undefined;
  }
}

/** Returns the names of the logs whose hash in `sha256` differs from the one in `manifest`. */
export function listChangedLogs(manifest: LogsManifest, sha256: LogsManifest['sha256']): string[] {
  return Object.keys(sha256).filter((name) => manifest.sha256[name] !== sha256[name]);
}

/** Returns the manifest in `directory`, or undefined if there is none. Throws if it is invalid. */
export function readDirectoryManifest(directory: string): LogsManifest | undefined {
  const path = join(directory, MANIFEST_FILE);
  if (!existsSync(path)) return undefined;
  const manifest = parseManifest(readFileSync(path));
  if (!manifest)
    throw new Error(formatText(logsMessages.invalidManifest({ path, hint: logsMessages.restoreHint() })));
  return manifest;
}

/** Throws if `directory` has a manifest that the logs do not match. Calls `hashFiles` only if it has one. */
export async function assertMatchesManifest(
  directory: string,
  hashFiles: () => Promise<LogsManifest['sha256']>,
): Promise<void> {
  const manifest = readDirectoryManifest(directory);
  const changedLogs = manifest ? listChangedLogs(manifest, await hashFiles()) : [];
  if (changedLogs.length === 0) return;
  throw new Error(
    formatText(
      logsMessages.changedLogs({
        directory,
        manifest: MANIFEST_FILE,
        names: changedLogs.join(', '),
        hint: logsMessages.restoreHint(),
      }),
    ),
  );
}
