import type { Token } from './tokens.ts';

type Value = string | number;

const MAX_DEPTH = 40;
const MAX_STRING_LENGTH = 4096;

const OPERATORS = new Map<string, { precedence: number; apply: (left: number, right: number) => number }>([
  ['<<', { precedence: 1, apply: (left, right) => left * 2 ** right }],
  ['+', { precedence: 2, apply: (left, right) => left + right }],
  ['-', { precedence: 2, apply: (left, right) => left - right }],
  ['*', { precedence: 3, apply: (left, right) => left * right }],
  ['/', { precedence: 3, apply: (left, right) => left / right }],
  ['//', { precedence: 3, apply: (left, right) => Math.floor(left / right) }],
  ['**', { precedence: 4, apply: (left, right) => left ** right }],
]);

/** Returns the literals of `tokens`, and the values of expressions such as `64 * KB` or `PREFIX + "/a"`, in source order. */
export function foldConstants(tokens: readonly Token[]): Value[] {
  const values = new Set<Value>();
  const variables = new Map<Value | undefined, Value>();
  let position = 0;

  const getOperator = (index: number): string | undefined =>
    tokens[index]?.kind === 'operator' ? String(tokens[index].value) : undefined;

  function record(value: Value | undefined): Value | undefined {
    if (value === undefined || String(value).length > MAX_STRING_LENGTH) return undefined;
    values.add(value);
    return value;
  }

  /** Joins adjacent string literals, and substitutes known variables in templates. */
  function parseStrings(): string {
    let text = '';
    for (let token = tokens[position]; token?.kind === 'string'; token = tokens[position]) {
      const substitute = (match: string, name?: string): string =>
        name === undefined ? match.charAt(0) : String(variables.get(name) ?? match);
      const literal = token.value.slice(0, MAX_STRING_LENGTH);
      if (text.length <= MAX_STRING_LENGTH)
        text += token.isTemplate ? literal.replace(/\{\{|\}\}|\{(\w+)\}/g, substitute) : literal;
      position++;
    }
    return text;
  }

  /** Consumes at least one token. */
  function parseOperand(depth: number): Value | undefined {
    if (tokens[position]?.kind === 'string') return record(parseStrings());
    const token = tokens[position++];
    if (token?.kind === 'number') return record(token.value);
    if (token?.kind === 'name') return variables.get(token.value);
    if (token?.value !== '(' || depth > MAX_DEPTH) return undefined;
    const value = parseExpression(0, depth + 1);
    if (getOperator(position) !== ')') return undefined;
    position++;
    return value;
  }

  function parseExpression(minPrecedence: number, depth: number): Value | undefined {
    let left = parseOperand(depth);
    while (left !== undefined) {
      const symbol = getOperator(position) ?? '';
      const operator = OPERATORS.get(symbol);
      if (!operator || operator.precedence <= minPrecedence) break;
      position++;
      const right = parseExpression(operator.precedence, depth + 1);
      if (typeof left === 'number' && typeof right === 'number') left = record(operator.apply(left, right));
      else left = symbol === '+' && typeof right === 'string' ? record(`${left}${right}`) : undefined;
    }
    return left;
  }

  while (position < tokens.length) {
    const isAssignment = getOperator(position - 1) === '=' && tokens[position - 2]?.kind === 'name';
    const name = tokens[position - 2]?.value;
    const value = parseExpression(0, 0);
    if (isAssignment && value !== undefined) variables.set(name, value);
  }
  return [...values];
}
