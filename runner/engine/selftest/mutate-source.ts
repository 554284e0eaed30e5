// Mutates source code of any language with line-based rules. It parses nothing, so some mutants are not valid programs.

/** A change to one line. `lineNumber` starts at 1. */
export interface SourceMutation {
  lineNumber: number;
  before: string;
  after: string;
}

type Rule = [pattern: RegExp, replacement: string | ((match: string) => string)];

const OPPOSITES = new Map(
  'and:or &&:|| True:False true:false min:max continue:break -eq:-ne -lt:-le -gt:-ge ==:!= ===:!== ++:-- floor:ceil'
    .split(' ')
    .map((pair) => pair.split(':') as [string, string])
    .flatMap(([left, right]): [string, string][] => [
      [left, right],
      [right, left],
    ]),
);
const getOpposite = (match: string): string => OPPOSITES.get(match) ?? match;

const RULES: readonly Rule[] = [
  [/[=!]==?|&&|\|\||\+\+|(?<=\w)--|(?<= )-(?:eq|ne|[lg][te])\b/g, getOpposite],
  [/\b(?:and|or|[Tt]rue|[Ff]alse|continue|break)\b|\b(?:min|max|floor|ceil)(?=\()/g, getOpposite],
  [/(?<![<>=-])[<>]=?(?![<>=&])/g, (match) => (match.length === 1 ? `${match}=` : match.slice(0, 1))],
  [/(?<![<>=-])[<>](?![<>&])/g, (match) => (match === '<' ? '>' : '<')],
  [/[-+*]=/g, '='],
  [/(?<=[\w)\]] ?)\+(?= ?[\w($])/g, '-'],
  [/(?<= )[-*](?= )|(?<=[\w)\]])\*(?=[\w(])/g, '+'],
  [/(?<= )\/\/?(?= )/g, '*'],
  [/\bnot |!(?=[\w(])|(?<=[(,:] ?)-(?=[a-z_])/g, ''],
  [/(?<![\w.])\d+(?!\w)/g, (match) => String(Number(match) + 1)],
  [/\.(?:lower|upper|casefold|[lr]?strip|to(?:Lower|Upper)Case|trim|sort|reverse)\(\)/g, ''],
  [/\b(?:tolower|toupper|abs|int|float|Number)(?=\()/g, ''],
  [/\b(?:sorted|set|reversed)(?=\()/g, 'list'],
];

const quote = (delimiter: string): string => String.raw`${delimiter}(?:[^\\\n${delimiter}]|\\.)*${delimiter}`;
const HASH_COMMENT = String.raw`(?<!\S)#.*`;
const PYTHON_LITERAL = [String.raw`"""[^]*?"""|'''[^]*?'''`, quote('"'), quote("'"), '#.*'];
/** Single quotes are not masked, because they usually hold an awk program. */
const SHELL_LITERAL = [quote('"'), HASH_COMMENT];
const OTHER_LITERAL = [
  String.raw`(?<!\S)(?:/\*[^]*?\*/|//.*)`,
  quote('"'),
  quote("'"),
  quote('`'),
  HASH_COMMENT,
];

/** Lines that cannot change stdout, or whose mutants only crash. */
const SKIPPED_LINE = /^\s*(?:import|from|use|set)\s+[^=\s]|__name__|stderr|console\.error|\brequire\(/;
const INCOMPLETE_STATEMENT =
  /[:,\\|&+]$|^(?:[.@|})\]]|(?:else|then|do|done|fi|esac|end|pass|const|let|var)\b)/;
const MAX_LINE_LENGTH = 500;

/** Returns every mutation of `source`, in the order of its lines. `path` selects the syntax of comments and strings. */
export function listMutations(path: string, source: string): SourceMutation[] {
  const isPython = /\.py$/i.test(path) || /^#!.*python/.test(source);
  const isShell = /\.(?:ba|z)?sh$/i.test(path) || /^#!.*sh\b/.test(source);
  const literal = isPython ? PYTHON_LITERAL : isShell ? SHELL_LITERAL : OTHER_LITERAL;
  // Masking keeps every index. No rule matches a NUL.
  const maskedLines = source
    .replace(new RegExp(literal.join('|'), 'g'), (text) =>
      text.replace(/[^\n]/g, /^[#/]/.test(text) ? ' ' : '\0'),
    )
    .split('\n');
  let depth = 0;
  return source.split('\n').flatMap((before, index) => {
    const masked = maskedLines[index] ?? '';
    const isContinuation = depth > 0;
    depth += countOpenBrackets(masked);
    if (SKIPPED_LINE.test(before) || before.length > MAX_LINE_LENGTH) return [];
    const lines = RULES.flatMap((rule) => applyRule(rule, before, masked));
    const statement = masked.trim();
    const isStatement = /\w/.test(statement) && !INCOMPLETE_STATEMENT.test(statement);
    if (isStatement && countOpenBrackets(masked) === 0 && !(isPython && isContinuation))
      lines.push(before.replace(/\S.*/, isPython ? 'pass' : ''));
    return [...new Set(lines)]
      .filter((after) => after !== before)
      .map((after) => ({ lineNumber: index + 1, before, after }));
  });
}

export function applyMutation(source: string, { lineNumber, after }: SourceMutation): string {
  return source
    .split('\n')
    .with(lineNumber - 1, after)
    .join('\n');
}

/** Returns one copy of `line` for each match of the rule in `masked`. */
function applyRule([pattern, replacement]: Rule, line: string, masked: string): string[] {
  return [...masked.matchAll(pattern)].map(({ 0: match, index }) => {
    const text = typeof replacement === 'string' ? replacement : replacement(match);
    return line.slice(0, index) + text + line.slice(index + match.length);
  });
}

function countOpenBrackets(text: string): number {
  return text.split(/[([{]/).length - text.split(/[)\]}]/).length;
}
