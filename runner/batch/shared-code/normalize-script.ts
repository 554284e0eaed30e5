import { createHash } from 'node:crypto';

export interface NormalizedScript {
  /** Equal for scripts that differ only in names, comments, docstrings, quotes and layout. */
  hash: string;
  /** The distinct hashes of all runs of `SEQUENCE_LENGTH` tokens, in which all of the script's own names are equal. */
  sequences: Uint32Array;
}

const SEQUENCE_LENGTH = 5;
/** An unterminated string ends with its line or the file, so that no match backtracks. */
const TOKEN =
  /#.*|\\\n|\n[ \t]*|[rbfu]{0,2}(?:("""|''')(?:\\[^]?|(?!\1)[^\\])*\1?|(["'])(?:\\[^]?|(?!\2)[^\\\n])*\2?)|[\p{L}\p{N}_]+|\S/giu;
const STRING = /^([rbfu]{0,2})("""|'''|"|')([^]*?)\2?$/i;
const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;
const BUILT_IN_ERROR = /^(?:(?:Attribute|Index|Key|Memory|OS|Runtime|Syntax|Type|Value)Error|Exception)$/;
const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield
  all any dict enumerate float int isinstance iter len list map max min next open print range set sorted str sum zip`.split(
    /\s+/,
  ),
);

/** Normalizes Python source code. Accepts any text, including code with syntax errors. */
export function normalizeScript(source: string): NormalizedScript {
  const nameIndexes = new Map<string, number>();
  const renameIdentifier = (name: string): string => {
    if (KEYWORDS.has(name) || BUILT_IN_ERROR.test(name)) return name;
    if (!nameIndexes.has(name)) nameIndexes.set(name, nameIndexes.size);
    return `\0${nameIndexes.get(name)}`;
  };
  const tokens = tokenize(source).map((token, index, all) => {
    const [, prefix, , content = ''] = STRING.exec(token) ?? [];
    if (prefix === undefined)
      return NAME.test(token) && all[index - 1] !== '.' ? renameIdentifier(token) : token;
    const renameFields = (field: string): string =>
      field.replace(/(?<![.!:\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*/gu, renameIdentifier);
    return `"${/f/i.test(prefix) ? content.replace(/\{[^{}]*\}/g, renameFields) : content}"`;
  });
  return {
    hash: createHash('sha256').update(tokens.join(' ')).digest('hex'),
    sequences: hashSequences(tokens),
  };
}

/** Returns the tokens of `source` without comments and docstrings. Each statement starts with its nesting depth. */
function tokenize(source: string): string[] {
  const statements: { indent: number; tokens: string[] }[] = [];
  let bracketDepth = 0;
  for (const [token] of `\n${source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')}`.matchAll(TOKEN)) {
    if (token.startsWith('\n')) {
      if (bracketDepth <= 0) statements.push({ indent: token.length, tokens: [] });
    } else if (!token.startsWith('#') && token !== '\\\n') {
      bracketDepth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
      statements.at(-1)?.tokens.push(token);
    }
  }
  const indents: number[] = [];
  return statements.flatMap(({ indent, tokens }) => {
    if (tokens.every((token) => STRING.test(token))) return [];
    while ((indents.at(-1) ?? 0) >= indent) indents.pop();
    return [`\n${indents.push(indent)}`, ...tokens];
  });
}

function hashSequences(tokens: readonly string[]): Uint32Array {
  const combine = (hash: number, value: number): number => Math.imul(hash ^ value, 16777619) >>> 0;
  // Ignores which name and which depth, so that a statement has the same sequences in every script.
  const hashes = tokens.map((token) =>
    Buffer.from(token.replace(/(?<=[\0\n])\d+/g, '')).reduce(combine, 2166136261),
  );
  const sequences = hashes
    .slice(SEQUENCE_LENGTH - 1)
    .map((_, index) => hashes.slice(index, index + SEQUENCE_LENGTH).reduce(combine, 2166136261));
  return Uint32Array.from(new Set(sequences));
}
