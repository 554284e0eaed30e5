import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { machineMessages } from '../../messages/machine.ts';
import { formatText } from '../../messages/message.ts';
import { extractConstants } from '../constants/extract.ts';
import { findTool } from '../tools.ts';
import type { Crash, ExecutionPlan, Runtime } from './runtime.ts';

/** Executes any command: an installed executable, or a script of the session that has a shebang. */
export const commandRuntime: Runtime = {
  canRun: () => true,
  planExecution,
  parseCrash,
  // An argument can be a file name, a shell command that names files, or source code, as for awk.
  extractConstants: (argv, files) =>
    extractConstants(
      [...argv, ...argv.flatMap((word) => word.split(/[\s'";|<>]+/))],
      files,
      argv
        .slice(1)
        .filter((word) => !files.has(posix.normalize(word)))
        .join('\n'),
    ),
};

async function planExecution(
  [name = '', ...args]: readonly string[],
  files: ReadonlyMap<string, Buffer>,
): Promise<ExecutionPlan> {
  const script = name.includes('/') ? files.get(posix.normalize(name)) : undefined;
  if (script === undefined) {
    const executable = await requireTool(name);
    // argv[0] is the resolved path, because Python locates its libraries from it.
    return { argv: [executable, ...args], executable, imports: [], tools: [executable] };
  }
  const interpreter = parseShebang(script);
  const tools = interpreter === undefined ? [] : [await requireTool(interpreter)];
  return { argv: [name, ...args], executable: name, imports: [], tools };
}

/** Returns the interpreter that the first line of `script` names, directly or through `env`. */
export function parseShebang(script: Buffer): string | undefined {
  return /^#! *(?:\S*\/env +(?:-S +)?)?(\S+)/.exec(script.toString('utf8', 0, 256))?.[1];
}

async function requireTool(name: string): Promise<string> {
  const path = await findTool(name);
  if (path !== undefined) return path;
  const reason =
    name.includes('/') && existsSync(name)
      ? formatText(machineMessages.notExecutable())
      : formatText(machineMessages.commandNotFound());
  throw new Error(formatText(machineMessages.cannotRun({ name, reason })));
}

interface ErrorFormat {
  message: RegExp;
  /** A later line that gives the source location or the detail. */
  detail?: RegExp;
}

const MAX_MESSAGE_COUNT = 3;

/** Most specific first. */
const ERROR_FORMATS: Record<string, ErrorFormat> = {
  java: {
    message: /^Exception in thread "|^Caused by: [\w$.]+(?::|$)|^\S+\.java:\d+: error: /,
    detail: /^\tat (?!java\.|jdk\.)/,
  },
  go: {
    message: /^panic: |^fatal error: |^\S+\.go:\d+:\d+: /,
    detail: /^\t(?!\S*\/src\/runtime\/)\S+\.go:\d+/,
  },
  rust: { message: /^thread '[^']*'(?: \(\d+\))? panicked at /, detail: /^(?!note: )\S/ },
  node: {
    message: /^(?:Uncaught )?[\w$]*Error(?: \[\w+\])?(?::|$)|^FATAL ERROR: /,
    detail: /^ {4}at (?!.*\bnode:).*:\d+:\d+/,
  },
  ruby: { message: /^\S+:\d+:(?:in [`']| syntax error)/ },
  awk: { message: /^(?:\S*\/)?[gmn]?awk: / },
  perl: { message: /^(?!BEGIN failed|Execution of |\s).* at \S+ line \d+[.,]/ },
  shell: { message: /^\S+: (?:line )?\d+: / },
};

/** Patterns are matched against this prefix only, since stderr is untrusted. */
const MAX_MATCH_LENGTH = 2000;

/** Finds the error message and its location. Unlike Python, these languages seldom print it last. */
function parseCrash(stderrLines: readonly string[]): Crash | undefined {
  const prefixes = stderrLines.map((line) => line.slice(0, MAX_MATCH_LENGTH));
  // For a thrown value that is not an Error, Node prints the value just before this line.
  const thrownValue =
    stderrLines[prefixes.findLastIndex((line) => line.startsWith('(Use `node --trace-uncaught')) - 1];
  if (thrownValue !== undefined) return { excerpt: [thrownValue] };

  for (const { message, detail } of Object.values(ERROR_FORMATS)) {
    const indexes = prefixes.flatMap((line, index) => (message.test(line) ? [index] : []));
    const lastIndex = indexes.at(-1);
    if (lastIndex === undefined) continue;
    const detailLine = prefixes.slice(lastIndex + 1).find((line) => detail?.test(line));
    const messages = indexes.slice(-MAX_MESSAGE_COUNT).map((index) => stderrLines[index] ?? '');
    return { excerpt: detailLine === undefined ? messages : [...messages, detailLine.trim()] };
  }
  return undefined;
}
