import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { Lab } from '../../../runner/config/lab.ts';
import type { Attempt, JobConf } from '../../../runner/hadoop/evidence.ts';
import { type Invocation, listInvocations, listShellOnlyInvocations } from './command.ts';

export type Stage = Attempt['task'] | 'combine';

export const ROLES = { map: 'mapper', combine: 'combiner', reduce: 'reducer' } as const;

/** A file that a stage's command executes. */
export interface Script extends Invocation {
  /** The name of the original file. It differs from `path` after `-files a.py#b.py`. */
  name: string;
  shipped: boolean;
  /**
   * Whether `path` can resolve to the file: it is the link name, the source path or, for an unshipped file, any
   * absolute path.
   */
  reachable: boolean;
}

interface ShippedFile {
  name: string;
  /** The file's path when the job was submitted. */
  origin: string;
  /** The file's name in a task's working directory. */
  link: string;
}

const SHIPPING_SETTINGS = [
  'tmpfiles',
  'tmparchives',
  'mapreduce.job.cache.files',
  'mapreduce.job.cache.archives',
];

/** Returns the value of -mapper, -combiner or -reducer. Undefined if the stage has none or uses a Java class. */
export function getStageCommand(conf: JobConf, stage: Stage): string | undefined {
  const encoded = conf.get(`stream.${stage}.streamprocessor`);
  return encoded && unescape(encoded.replaceAll('+', ' '));
}

export function getStageScripts(conf: JobConf, stage: Stage): Script[] {
  return resolveScripts(listInvocations(getStageCommand(conf, stage) ?? ''), conf);
}

/** Returns the script named `file` among those that `stage` executes. */
export function findScript(conf: JobConf, stage: Stage, file: string): Script | undefined {
  return getStageScripts(conf, stage).find(({ name }) => isSameFileName(name, file));
}

/** Like `findScript`, but falls back to a shipped script of another name. A file of another role is not a renamed one. */
export function findStageScript(conf: JobConf, stage: Stage, file: string, lab: Lab): Script | undefined {
  const labFiles = Object.values(lab.config.files);
  return (
    findScript(conf, stage, file) ??
    getStageScripts(conf, stage).find(
      ({ name, shipped }) => shipped && !labFiles.some((labFile) => isSameFileName(labFile, name)),
    )
  );
}

/** Whether the stage's command executes no script, but would if a shell interpreted it. */
export function needsShell(conf: JobConf, stage: Stage): boolean {
  const shellScripts = resolveScripts(listShellOnlyInvocations(getStageCommand(conf, stage) ?? ''), conf);
  return shellScripts.length > 0 && getStageScripts(conf, stage).length === 0;
}

/** Ignores case, as the lookup of a submission's files does. */
export function isSameFileName(left: string, right: string): boolean {
  return left.toLowerCase() === right.toLowerCase();
}

function resolveScripts(invocations: readonly Invocation[], conf: JobConf): Script[] {
  const shipped = listShippedFiles(conf);
  return invocations.flatMap((invocation) => resolveScript(invocation, shipped) ?? []);
}

/** Matches `invocation` to one of the `shipped` files. Returns undefined for a system program or a standard module. */
function resolveScript(invocation: Invocation, shipped: readonly ShippedFile[]): Script | undefined {
  const path = invocation.path.replace(/^\$(?:PWD|\{PWD\})\//, '');
  const normalizedPath = posix.normalize(path);
  const [firstSegment, ...subpath] = normalizedPath.split('/');
  const name = posix.basename(path);
  const script = { ...invocation, name, shipped: true };
  const linkedFile = shipped.find(({ link }) => link === firstSegment);
  if (linkedFile) return { ...script, name: subpath.length > 0 ? name : linkedFile.name, reachable: true };
  if (shipped.some((file) => file.name === name)) {
    return { ...script, reachable: shipped.some(({ origin }) => origin === normalizedPath) };
  }
  if (invocation.isImport || !/\.(?:py|sh|awk|pl|rb|js)$/i.test(name)) return undefined;
  return { ...script, shipped: false, reachable: /^[/~$]/.test(path) };
}

export function listShippedFiles(conf: JobConf): ShippedFile[] {
  const uris = SHIPPING_SETTINGS.flatMap((key) => conf.get(key)?.split(',') ?? []);
  return uris.map((uri) => {
    const [path = '', fragment] = uri.split('#').map((part) => unescape(part));
    const name = posix.basename(path);
    return { name, origin: path.replace(/^file:\/+/, '/'), link: fragment ?? name };
  });
}
