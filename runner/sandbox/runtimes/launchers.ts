import { extname } from 'node:path';

const LAUNCHERS: Partial<Record<string, readonly string[]>> = {
  '.py': ['python3'],
  '.js': ['node'],
  '.cjs': ['node'],
  '.mjs': ['node'],
  '.sh': ['bash'],
  '.awk': ['awk', '-f'],
  '.rb': ['ruby'],
  '.pl': ['perl'],
  '.php': ['php'],
  '.r': ['Rscript'],
};

/** Returns the argv that runs the script at `path`, or undefined if its extension names no interpreter. */
export function inferScriptCommand(path: string): string[] | undefined {
  const launcher = LAUNCHERS[extname(path).toLowerCase()];
  return launcher && [...launcher, path];
}
