import { commandMessages } from '../../../messages/streaming-command.ts';
import { StreamingCommandError } from './command-error.ts';

export interface ShellWord {
  text: string;
  /** True if a shell would substitute a variable or a command. `text` has the source. */
  hasExpansion: boolean;
}

/**
 * Whitespace, a comment, a word (group 1), or a character that starts none of them (group 2). A backslash between
 * words continues the line even if spaces follow it, as they do after YAML has folded the lines.
 */
const TOKEN =
  /\s+|\\(?=\s|$)|#.*|((?:\$\([^()]*\)|[^\s'"\\|;&<>()]|\\\r?\n|\\.|'[^']*'|"(?:[^"\\]|\\[^])*")+)|([^])/g;
const WORD_PART = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\\r?\n|\\(.)|([^'"\\]+)/g;
const EXPANSION = /\$[\w{(@*#?$!]|`/;

/** Splits `line` into words as a POSIX shell does, without expanding anything. */
export function splitShellWords(line: string): ShellWord[] {
  return [...line.matchAll(TOKEN)].flatMap(([, word, character]) => {
    if (character === undefined) return word === undefined ? [] : [removeQuotes(word)];
    throw new StreamingCommandError(
      `'"`.includes(character)
        ? commandMessages.unclosedQuote({ quote: character })
        : commandMessages.shellOperator({ operator: character }),
    );
  });
}

function removeQuotes(word: string): ShellWord {
  const parts = [...word.matchAll(WORD_PART)];
  return {
    text: parts
      .map(
        ([, singleQuoted, doubleQuoted, escaped, unquoted]) =>
          singleQuoted ?? doubleQuoted?.replace(/\\(?:\r?\n|([$`"\\]))/g, '$1') ?? escaped ?? unquoted,
      )
      .join(''),
    hasExpansion: parts.some(
      ([part, , doubleQuoted, , unquoted]) =>
        EXPANSION.test(doubleQuoted?.replace(/\\[^]/g, ' ') ?? unquoted ?? '') ||
        // $'...' has escape sequences.
        (part.endsWith('$') && word.includes(`${unquoted}'`)),
    ),
  };
}
