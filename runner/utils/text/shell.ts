/** Joins `argv` into a shell command, and quotes the words that need it. */
export function quoteCommand(argv: readonly string[]): string {
  return argv.map((word) => (/^[\w./=:,+-]+$/.test(word) ? word : quoteWord(word))).join(' ');
}

export function quoteWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
