import { readFileSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { isDirectory } from '../utils/file-system.ts';
import { getDefaultLabPath, PARSED_DEFAULT_LAB } from '../utils/package-paths.ts';
import { readUtf8File, resolveReference } from './files.ts';
import { translateLab } from './lab-translations.ts';
import type { Lab, LabConfig } from './lab.ts';

/** Loads the lab at `labPath`: a lab.yaml, or a directory that contains one. */
export async function loadLab(labPath: string = getDefaultLabPath()): Promise<Lab> {
  const path = resolve(isDirectory(labPath) ? join(labPath, 'lab.yaml') : labPath);
  const config = await readConfig(path);
  const lab: Lab = {
    path,
    config,
    file: (role) => getRoleEntry(config.files, 'files', role),
    job: (role) => {
      const { name, input, output } = getRoleEntry(config.jobs, 'jobs', role);
      return { name, input: posix.resolve(config.hdfs, input), output: posix.resolve(config.hdfs, output) };
    },
    resolve: (reference) => resolveReference(path, reference),
  };
  await translateLab(lab);
  return lab;
}

async function readConfig(path: string): Promise<LabConfig> {
  const text = readUtf8File(path);
  // The build has validated the built-in lab. Loading yaml and ajv again would take as long as grading a step.
  const parsed = JSON.parse(readFileSync(PARSED_DEFAULT_LAB, 'utf8')) as { text: string; config: LabConfig };
  if (text === parsed.text) return parsed.config;
  const { parseConfig } = await import('./yaml-file.ts');
  return parseConfig(path, text);
}

/** Thrown if a module requests a role that lab.yaml does not define. */
export class MissingRoleError extends ReferenceError {
  /** The message to use if the error is reported at a line of lab.yaml. */
  readonly expectation: string;

  constructor(
    readonly section: string,
    role: string,
    definedRoles: string[],
  ) {
    super(
      `expected one of the keys under ${section} in lab.yaml (${definedRoles.join(', ')}), found "${role}"`,
    );
    this.expectation = `expected the key "${role}"`;
  }
}

function getRoleEntry<T>(entries: Record<string, T>, section: string, role: string): T {
  const entry = Object.hasOwn(entries, role) ? entries[role] : undefined;
  if (entry === undefined) throw new MissingRoleError(section, role, Object.keys(entries));
  return entry;
}
