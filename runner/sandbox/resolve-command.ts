// Converts the command of a streaming job to one that the sandbox starts.
import { posix } from 'node:path';
import { Failure } from '../messages/failure.ts';
import { fileMistakes } from '../messages/file-mistakes.ts';
import { machineMessages } from '../messages/machine.ts';
import { formatText, type Text } from '../messages/message.ts';
import { pipelineWorkMessages as messages, pipelineWorkMistakes } from '../messages/pipeline-work.ts';
import { removeBomAndCr } from '../utils/text/windows-text.ts';
import { SYSTEM_PATH } from './backends/policy.ts';
import { isInterpreter } from './runtimes/interpreters.ts';
import type { ProgramFiles, RunResult } from './sandbox.ts';
import { findOnPath } from './tools.ts';

const SHEBANG = /^(?:\xef\xbb\xbf)?#!(.*)/;
const ELF_MAGIC = '\x7fELF';
const LINE_SENSITIVE_SCRIPT = /\.((ba|z)?sh|awk|sed)$/;
const STDERR_TAIL_BYTES = 300;
const MISSING_COMMAND = /([\w.]{1,20}): (?:command )?not found\n$/;
/** The dynamic loader's messages for a missing library, and for one that is older than the compiler's. */
const MISSING_LIBRARY =
  /(?:error while loading shared libraries: (?=lib\S+: cannot open)|: version `(?=\S+' not found))([\w.+-]{1,40})/;

/**
 * Returns `argv` with an explicit interpreter. As in Hadoop, a file in the working directory precedes PATH.
 * Throws a Failure if there is no such program. `isTrusted` is true for a command from lab.yaml.
 */
export function resolveCommand(
  [name = '', ...args]: readonly string[],
  files: ProgramFiles,
  isTrusted: boolean,
): string[] {
  const file = posix.normalize(name);
  const header = files.get(file)?.toString('latin1', 0, 256);
  if (header === undefined) {
    const tool = resolveTool(name, isTrusted);
    if (tool !== undefined) return [tool, ...args];
    throw new Failure(messages.unknownProgram({ name }), { mistake: fileMistakes['file-missing'] });
  }
  if (header.startsWith(ELF_MAGIC)) return [`./${file}`, ...args];
  if (header.includes('\0')) throw createStartFailure(messages.notExecutable({ file }));
  const shebang = SHEBANG.exec(header)?.[1];
  if (shebang === undefined) {
    // Java passes a file that has no shebang to sh.
    if (['', '.sh'].includes(posix.extname(file))) return ['sh', file, ...args];
    throw createStartFailure(messages.noShebang({ file }));
  }
  const [interpreter = '', ...options] = shebang
    .trim()
    .replace(/^\S*\/env\s+(-S\s*)?/, '')
    .split(/\s+/);
  const tool = resolveTool(interpreter, false);
  if (tool === undefined) throw createStartFailure(messages.unknownInterpreter({ file, name: interpreter }));
  return [tool, ...options, file, ...args];
}

/** The sandbox mounts a tool's installation, so an untrusted `name` can select only an interpreter or a system program. */
function resolveTool(name: string, isTrusted: boolean): string | undefined {
  const baseName = posix.basename(name);
  const isRelativePath = name.includes('/') && !posix.isAbsolute(name);
  if (isRelativePath || baseName === '') return undefined;
  if (/^python(3[\d.]*)?$/.test(baseName)) return 'python3';
  if (isTrusted && findOnPath(name).length > 0) return name;
  return isInterpreter(baseName) ? baseName : findOnPath(baseName, SYSTEM_PATH)[0];
}

/**
 * Throws if a run failed because the machine lacks a well-known interpreter or a system library.
 * With `isHidden`, the error has no text from stderr, which a program could fill with its input.
 */
export function assertDependenciesFound(
  { ending, stdout, stderr }: RunResult,
  { isHidden }: { isHidden: boolean },
): void {
  // A shell pipeline exits with the status of its last command, which may be 0.
  if (ending.kind !== 'exit' || (ending.code === 0 && stdout.length > 0)) return;
  const tail = stderr.subarray(-STDERR_TAIL_BYTES).toString();
  const [, name = ''] = MISSING_COMMAND.exec(tail) ?? [];
  const [, library] = MISSING_LIBRARY.exec(tail) ?? [];
  const message =
    isInterpreter(name) && findOnPath(name, SYSTEM_PATH).length === 0
      ? machineMessages.notInSystemPath({ name, path: SYSTEM_PATH })
      : library && machineMessages.missingLibrary({ library });
  if (message) throw new Error(formatText(isHidden ? machineMessages.missingDependency() : message));
}

export function createStartFailure(message: Text): Failure {
  return new Failure(message, { mistake: pipelineWorkMistakes['program-not-executable'] });
}

/** Removes the BOM and the CRs that a Windows editor adds to a script, because sh and awk cannot read them. */
export function normalizeScripts(files: ProgramFiles): ProgramFiles {
  const entries = [...files].map(([path, content]): [string, Buffer] => {
    const isScript = LINE_SENSITIVE_SCRIPT.test(path) || SHEBANG.test(content.toString('latin1', 0, 5));
    if (!isScript || content.includes(0)) return [path, content];
    return [path, removeBomAndCr(content)];
  });
  return Object.assign(new Map(entries), { omitted: files.omitted });
}
