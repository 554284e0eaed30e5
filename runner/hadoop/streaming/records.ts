/** Splits `text` as Hadoop does: at LF, CRLF or a lone CR. An unterminated last line is kept. */
export function splitLines(text: string): string[] {
  const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** Joins `lines` as Hadoop passes them to a program: each terminated by LF. */
export function joinLines(lines: readonly string[]): string {
  return lines.length === 0 ? '' : `${lines.join('\n')}\n`;
}

export interface KeyValue {
  key: string;
  value: string;
}

/** Splits `line` at `separator` number `keyFields`, as Hadoop does. With fewer separators, the entire line is the key. */
export function splitRecord(line: string, keyFields = 1, separator = '\t'): KeyValue {
  let keyEnd = -separator.length;
  for (let field = 0; field < keyFields; field++) {
    keyEnd = line.indexOf(separator, keyEnd + separator.length);
    if (keyEnd < 0) return { key: line, value: '' };
  }
  return { key: line.slice(0, keyEnd), value: line.slice(keyEnd + separator.length) };
}

/** Splits `line` into a key of any number of fields and a one-field value. */
export function splitAtLastTab(line: string): KeyValue {
  const tab = line.lastIndexOf('\t');
  return tab < 0 ? { key: line, value: '' } : { key: line.slice(0, tab), value: line.slice(tab + 1) };
}

export function formatRecord({ key, value }: KeyValue): string {
  return `${key}\t${value}`;
}

/** Compares keys as Hadoop does: by unsigned UTF-8 bytes, which equals code point order. */
export function compareKeys(a: string, b: string): number {
  const minLength = Math.min(a.length, b.length);
  let index = 0;
  while (index < minLength && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}
