import { posix } from 'node:path';
import { splitCommand } from '../../../runner/hadoop/streaming/split-command.ts';

/** A file that a command executes. */
export interface Invocation {
  /** The path as written in the command. */
  path: string;
  /** The program that receives `path`, as written in the command. Undefined if the file is executed directly. */
  interpreter?: string;
  /** True for a module that `python -c` imports. It may be a standard library module, not a file of the job. */
  isImport?: boolean;
}

const SHELL = /^(?:ba|da|k|z)?sh$/;
const PYTHON = /^(?:python|pypy)[\d.]*$/;
const OTHER_INTERPRETER = /^(?:node|nodejs|perl|ruby|php|Rscript|[gm]?awk)$/;
/** Programs that execute their remaining arguments. */
const LAUNCHER = /^(?:env|exec|command|nice|ionice|nohup|stdbuf|time|timeout|uv)$/;
const LAUNCHER_ARGUMENT = /^-|^\w+=|^\d+[smh]?$|^(?:run|L)$/;
const SHELL_OPERATOR = /[|;&<>]/;
/** A comment, a redirection with its target, a command separator (group 1), or a word (group 2). */
const SHELL_TOKEN = /#.*|\d?[<>]+&?\s*[^\s|;&()]*|([|;&()\n])|((?:'[^']*'|"[^"]*"|[^\s'"|;&<>()])+)/g;
/** Bounds the recursion through launchers and `sh -c`. */
const MAX_DEPTH = 8;

/** Returns the files that Hadoop executes for `command`. A file that is only an argument, as in `cat FILE`, is not one. */
export function listInvocations(command: string): Invocation[] {
  return resolveArguments(splitCommand(command), 0);
}

/** Returns the files that a shell would execute for `command`, if it has operators that only a shell interprets. */
export function listShellOnlyInvocations(command: string): Invocation[] {
  return SHELL_OPERATOR.test(command) ? resolveShellScript(command, 0) : [];
}

export function isShell(program: string): boolean {
  return SHELL.test(posix.basename(program));
}

/** Returns the files that an argument vector executes, following launchers, interpreters and `sh -c`. */
function resolveArguments([program, ...args]: readonly string[], depth: number): Invocation[] {
  if (program === undefined || depth > MAX_DEPTH) return [];
  const name = posix.basename(program);
  if (LAUNCHER.test(name)) return resolveArguments(dropLeading(args, LAUNCHER_ARGUMENT), depth + 1);
  if (PYTHON.test(name)) return listPythonFiles(args).map((file) => ({ ...file, interpreter: program }));
  if (!SHELL.test(name) && !OTHER_INTERPRETER.test(name)) return [{ path: program }];

  const operands = dropLeading(args, /^[-+]|^(?:pipefail|errexit|nounset)$/);
  const options = args.slice(0, args.length - operands.length);
  const [operand] = operands;
  if (operand === undefined) return [];
  if (SHELL.test(name) && options.some((option) => /^-[a-z]*c/.test(option))) {
    return resolveShellScript(operand, depth + 1);
  }
  return [{ path: operand, interpreter: program }];
}

/** Returns the files that the simple commands in the shell source `script` execute. */
function resolveShellScript(script: string, depth: number): Invocation[] {
  const commands: string[][] = [[]];
  for (const [, separator, word] of script.matchAll(SHELL_TOKEN)) {
    if (separator) commands.push([]);
    else if (word) commands.at(-1)?.push(word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
  }
  return commands.flatMap((words) =>
    resolveArguments(dropLeading(words, /^\w+=|^(?:[{!]|if|then|else|do)$/), depth),
  );
}

/** Returns the files that Python runs for `args`: a script, NAME.py for `-m NAME`, or those that `-c CODE` refers to. */
function listPythonFiles(args: readonly string[]): Invocation[] {
  for (let index = 0; index < args.length; index++) {
    const argument = args[index] ?? '';
    if (!argument.startsWith('-') || argument === '-') return [{ path: argument }];
    const [, option, attachedValue] = /^-[a-zA-Z]*?([cmWX])(.*)/s.exec(argument) ?? [];
    if (option === undefined) continue;
    const value = attachedValue || (args[++index] ?? '');
    if (option === 'm') return [{ path: `${value.replaceAll('.', '/')}.py` }];
    if (option === 'c') return listCodeReferences(value);
  }
  return [];
}

/** Returns the modules that the Python source `code` imports and the files that it executes. */
function listCodeReferences(code: string): Invocation[] {
  const references = code.matchAll(
    /\b(?:import|from) (\w+(?:, *\w+)*)|\b(?:exec\(open|run_path)\(['"]([^'"]+)/g,
  );
  return [...references].flatMap(([, moduleNames = '', path]): Invocation[] =>
    path ? [{ path }] : moduleNames.split(/, */).map((name) => ({ path: `${name}.py`, isImport: true })),
  );
}

function dropLeading(words: readonly string[], pattern: RegExp): string[] {
  const index = words.findIndex((word) => !pattern.test(word));
  return index < 0 ? [] : words.slice(index);
}
