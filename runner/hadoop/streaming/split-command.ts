/** Splits `command` as Hadoop's PipeMapRed does, without a shell: at spaces. Quotes group text and always end a word. */
export function splitCommand(command: string): string[] {
  return [...command.matchAll(/'([^']*)'?|"([^"]*)"?|[^ '"]+/g)]
    .map(([word, singleQuoted, doubleQuoted]) => singleQuoted ?? doubleQuoted ?? word)
    .filter((word) => word !== '');
}
