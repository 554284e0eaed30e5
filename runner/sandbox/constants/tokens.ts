// Lexers that find the literals of untrusted source code. They run nothing, and take time linear in its length.

export type Token =
  | { kind: 'string'; value: string; isTemplate: boolean }
  | { kind: 'number'; value: number }
  | { kind: 'name' | 'operator'; value: string };

const NUMBER = String.raw`0[xob][\da-f_]+|\d[\d_]*(?:\.\d+)?(?:e[+-]?\d+)?|\.\d+`;
const NAME_OR_OPERATOR = String.raw`(?<name>[\p{L}_][\p{L}\d_]*)|(?<operator>\*\*|<<|//|[=!<>]=|\S|\n)`;

/** An unterminated literal ends at the end of its line or file, so no text is scanned twice. */
const quote = (delimiter: string, excluded: string): string =>
  String.raw`${delimiter}(?:(?!${delimiter})[^\\${excluded}]|\\[^])*(?:${delimiter})?`;

const PYTHON_TOKEN = new RegExp(
  String.raw`#.*|\\\r?\n|(?<prefix>[rbfu]{0,2})(?<string>${quote('"""', '')}|${quote("'''", '')}|${quote('"', '\\n')}|${quote("'", '\\n')})|(?<number>${NUMBER})|${NAME_OR_OPERATOR}`,
  'giu',
);

/** Covers C-like and shell-like languages. A slash starts a regular expression only where no operand precedes it. */
const GENERIC_TOKEN = new RegExp(
  String.raw`(?<!\S)(?:#|//).*|(?<string>${quote('"', '\\n')}|${quote("'", '\\n')}|${quote('`', '\\n')})|(?=/)(?<![\w)\]] ?)(?<pattern>${quote('/', '\\n')})|(?<number>${NUMBER})|${NAME_OR_OPERATOR}`,
  'giu',
);

const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|([0-7]{1,3})|([^]))/g;
const ESCAPED_CHARACTERS: Record<string, string> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '\n': '',
  '\\': '\\',
  '"': '"',
  "'": "'",
};

export function tokenizeSource(source: string, language: 'python' | 'generic'): Token[] {
  const tokens: Token[] = [];
  for (const { groups = {} } of source.matchAll(language === 'python' ? PYTHON_TOKEN : GENERIC_TOKEN)) {
    const { prefix = '', string, pattern, number, name, operator } = groups;
    if (string !== undefined) tokens.push(parseString(string, prefix.toLowerCase()));
    else if (pattern !== undefined) tokens.push(parseString(pattern, 'r'));
    else if (number !== undefined) tokens.push({ kind: 'number', value: Number(number.replaceAll('_', '')) });
    else if (name !== undefined) tokens.push({ kind: 'name', value: name });
    else if (operator !== undefined) tokens.push({ kind: 'operator', value: operator });
  }
  return tokens;
}

function parseString(literal: string, prefix: string): Token {
  const delimiterLength = /^(?:"""|''')/.test(literal) ? 3 : 1;
  const body = literal.slice(delimiterLength, -delimiterLength);
  const text = prefix.includes('r') ? body : body.replace(ESCAPE, decodeEscape);
  const value = prefix.includes('b') ? Buffer.from(text, 'latin1').toString() : text;
  return { kind: 'string', value, isTemplate: prefix.includes('f') };
}

/** Keeps an unknown escape such as `\d`, as Python does. */
function decodeEscape(
  escape: string,
  ...[byte, short, long, octal, character]: (string | undefined)[]
): string {
  if (character !== undefined) return ESCAPED_CHARACTERS[character] ?? escape;
  return String.fromCodePoint(octal ? parseInt(octal, 8) : parseInt(byte ?? short ?? long ?? '', 16));
}
