import { readFileSync } from 'node:fs';
import { resolvePackagePath } from '../../runner/utils/package-paths.ts';

/** A word that is not part of a path, an option, an identifier or a mistake id. */
const PLAIN_WORD = /(?<![\w./=:%\\-])[A-Z]?[a-z]+(?![\w/=-]|[.:]\w)/g;
const listWords = (text: string): string[] => text.match(PLAIN_WORD) ?? [];

/** Names and commands, such as `Hadoop` and `grade collect`, which Korean sentences contain too. */
const CATALOG_WORDS = new Set(
  ['runner', 'checks', 'graders'].flatMap((directory) =>
    Object.values<string>(
      JSON.parse(readFileSync(resolvePackagePath(`${directory}/messages/locales/ko.json`), 'utf8')),
    ).flatMap((template) => listWords(template.replace(/\{\w+\}/g, ' '))),
  ),
);

/** Returns the English words of `text` that are neither in the Korean catalogs nor in `quotedText`. */
export function listEnglishWords(text: string, quotedText = ''): string[] {
  const quotedWords = new Set(quotedText.match(/[A-Za-z]+/g));
  return listWords(text).filter((word) => !CATALOG_WORDS.has(word) && !quotedWords.has(word));
}
