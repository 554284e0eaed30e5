import { posix } from 'node:path';
import type { ProgramConstants } from '../runtimes/runtime.ts';
import { foldConstants } from './fold.ts';
import { type Token, tokenizeSource } from './tokens.ts';

type Files = ReadonlyMap<string, Buffer>;

/** For all source files of a program together. */
const MAX_SOURCE_BYTES = 256 << 10;
const MAX_CONSTANT_COUNT = 2000;

const FIXED_WIDTH_LIMITS = [2 ** 8, 2 ** 15, 2 ** 16, 2 ** 31, 2 ** 32];
/** Values that a program treats specially without a literal, by the name that implies them. */
const IMPLIED_VALUES = new Map<string, readonly (string | number)[]>([
  ['unescape', ['&nbsp', '&nbsp;', '&Tab;', '&num;', '&lt;', '&copy=1', '&#32;']],
  ...['unquote', 'unquote_plus', 'unquote_to_bytes'].map(
    (name) => [name, ['%23', '%3F', '%0D', '%2520', '%C2%A0']] as const,
  ),
  ['unicodedata', ['´', '＃', '…', '℃', '\u212b']],
  ['quopri', ['=20', '=41']],
  ['expandvars', ['$PATH', '${HOME}', '$LANG']],
  ['Template', ['$$', '${a}']],
  ...['array', 'ctypes', 'struct', 'numpy'].map((name) => [name, FIXED_WIDTH_LIMITS] as const),
  ['bytearray', [2 ** 8]],
  ['lru_cache', [128]],
  ['DEFAULT_BUFFER_SIZE', [8192]],
  ['PIPE_BUF', [4096]],
]);

/** Returns the constants of `inlineSource`, of the `files` at `paths`, and of the `files` that Python files import. */
export function extractConstants(
  paths: readonly string[],
  files: Files,
  inlineSource = '',
): ProgramConstants {
  const values = foldConstants(tokenizeSource(inlineSource.slice(0, MAX_SOURCE_BYTES), 'generic'));
  const pendingPaths = new Set(paths.map((path) => posix.normalize(path)));
  let remainingBytes = MAX_SOURCE_BYTES;
  for (const path of pendingPaths) {
    const bytes = files.get(path)?.subarray(0, remainingBytes);
    if (!bytes || bytes.includes(0)) continue;
    remainingBytes -= bytes.length;
    const source = bytes.toString();
    const isPython = path.endsWith('.py') || /^#!.{0,80}python/.test(source);
    const tokens = isPython
      ? removeLayout(tokenizeSource(source, 'python'))
      : tokenizeSource(source, 'generic');
    const implied = tokens.flatMap(({ kind, value }) => (kind === 'name' && IMPLIED_VALUES.get(value)) || []);
    for (const value of [...foldConstants(tokens), ...implied]) values.push(value);
    if (isPython) for (const imported of listImportedPaths(source, path, files)) pendingPaths.add(imported);
  }
  const distinctValues = [...new Set(values)];
  return {
    strings: distinctValues.filter((value) => typeof value === 'string').slice(0, MAX_CONSTANT_COUNT),
    numbers: distinctValues
      .filter((value): value is number => Number.isFinite(value))
      .slice(0, MAX_CONSTANT_COUNT),
  };
}

/** Removes docstrings, and the line breaks inside brackets. */
function removeLayout(tokens: readonly Token[]): Token[] {
  const isLineBreak = (token?: Token): boolean =>
    !token || (token.kind === 'operator' && token.value === '\n');
  let depth = 0;
  return tokens.filter((token, index) => {
    if (token.kind === 'operator')
      depth += Number('([{'.includes(token.value)) - Number(')]}'.includes(token.value));
    if (depth > 0) return !isLineBreak(token);
    return !(token.kind === 'string' && isLineBreak(tokens[index - 1]) && isLineBreak(tokens[index + 1]));
  });
}

/** Returns the Python files in `files` whose module or package name is in an import statement of `source`. */
function listImportedPaths(source: string, importerPath: string, files: Files): string[] {
  const statements = source.match(/\b(?:from [\w. ]{1,200})?import\b.*/g) ?? [];
  const names = new Set(statements.flatMap((statement) => statement.split(/[^\p{L}\d_]+/u)));
  return [...files.keys()].filter((path) => {
    const moduleName = /([^/]+?)(?:\/__init__)?\.py$/.exec(path)?.[1];
    return path !== importerPath && moduleName !== undefined && names.has(moduleName);
  });
}
