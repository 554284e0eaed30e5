import { cycle } from '../../../runner/utils/collections.ts';
import type { Group } from '../../oracle/groups.ts';
import {
  listBoundaryValues,
  listEmbeddings,
  listNearDuplicates,
  type SourceHints,
} from '../../search/source-hints.ts';
import { selectGradedLists } from './guided-values.ts';
import { CONFUSABLE_ENDINGS, CONFUSABLE_TEXTS, DICTIONARY_TEXTS } from './key-dictionary.ts';
import { isGradedKey } from './legality.ts';
import type { KeyCases, ValueCases } from './rules.ts';

const MAX_PAIRED_TEXT_COUNT = 12;
const MAX_WORD_LENGTH = 20;
const MAX_BOUNDARY_VALUE_COUNT = 12;
/** Constants that most programs have, and never compare with a key. */
const BOILERPLATE_PATTERN = /^(__main__|utf-?8|\s*)$/i;

function selectGradedKeys(keys: KeyCases, candidates: readonly string[]): string[] {
  return [...new Set(candidates)].filter((key) => isGradedKey(keys, key));
}

/** Returns the punctuation that `column` starts with, such as the slash of a path. */
const getLeadingPunctuation = (column: string): string => /^[^\p{L}\p{N}]*/u.exec(column)?.[0] ?? '';

/** Returns the graded keys whose last column is one of `texts`, if necessary after the baseline's leading punctuation. */
function toWholeKeys(keys: KeyCases, texts: readonly string[]): string[] {
  const columns = keys.plain[0].split('\t');
  const lead = getLeadingPunctuation(columns.at(-1) ?? '');
  const candidates = texts.map((text) =>
    columns.with(-1, text.startsWith(lead) ? text : lead + text).join('\t'),
  );
  return selectGradedKeys(keys, candidates);
}

/** Returns the keys that are tested in every program. Each list is a separate input, to keep its pairs adjacent. */
export function listDictionaryKeys(keys: KeyCases): string[][] {
  const pairs = CONFUSABLE_ENDINGS.flatMap((endings, index) =>
    endings.map((ending) => keys.nth(index) + ending),
  );
  return [
    selectGradedKeys(keys, [...toWholeKeys(keys, DICTIONARY_TEXTS), ...pairs]),
    selectGradedKeys(keys, [
      ...toWholeKeys(keys, CONFUSABLE_TEXTS),
      ...(keys.dictionary ?? []),
      ...listShiftedKeys(keys),
    ]),
  ];
}

/** Returns keys of several columns that are equal once their columns are joined or swapped. */
function listShiftedKeys(keys: KeyCases): string[] {
  const columns = keys.plain[0].split('\t');
  if (columns.length < 2) return [];
  const pairs = ['', ' ', ',', '-', '_', ':', '|', '/'].flatMap((separator, index) => [
    [`s${index}`, `a${separator}b`],
    [`s${index}${separator}a`, 'b'],
  ]);
  return [...pairs, ['t', 'u'], ['u', 't'], ['u', 'u']].map((pair) =>
    columns.toSpliced(-2, 2, ...pair).join('\t'),
  );
}

/** Returns `column` with `text` in each position: whole, as prefix, suffix and infix, and in place of its characters or numbers. */
function listColumnVariants(column: string, text: string): string[] {
  const lead = getLeadingPunctuation(column);
  const overlays = Array.from(
    { length: column.length - text.length + 1 },
    (_, offset) => column.slice(0, offset) + text + column.slice(offset + text.length),
  );
  const numberVariants = [...(/^\d+$/.test(text) ? column.matchAll(/\d+/g) : [])].map(
    ({ 0: digits, index }) =>
      column.slice(0, index) + text.padStart(digits.length, '0') + column.slice(index + digits.length),
  );
  return [
    ...listEmbeddings(text, column),
    ...[text, `${text}a`, `a${text}`, `a${text}b`, `${text}a${text}`].map((word) => lead + word),
    ...overlays,
    ...numberVariants,
  ];
}

function listHintTexts({ strings, regexMatches, integers }: SourceHints): string[] {
  const numbers = listBoundaryValues(
    integers.filter((value) => value > 2),
    0,
    Infinity,
  );
  // A constant such as "total\t" is compared with a line, so its columns are what a key can have.
  const texts = strings.flatMap((text) => text.split('\t')).filter((text) => !BOILERPLATE_PATTERN.test(text));
  return [
    ...new Set([...texts, ...regexMatches.flatMap((text) => text.split('\t')), ...numbers.map(String)]),
  ];
}

/** Returns the graded keys that are short string constants. Each is tested alone, as the first and the last key. */
export function listSentinelKeys(hints: SourceHints, keys: KeyCases): string[] {
  const texts = listHintTexts({ ...hints, regexMatches: [], integers: [] });
  return toWholeKeys(
    keys,
    texts.filter((text) => text.length <= MAX_WORD_LENGTH),
  );
}

/** Returns adjacent pairs of keys that are equal if `word` is removed, or if the text after or before it is. */
function listConfusableKeys(keys: KeyCases, word: string, wordIndex: number): string[] {
  const pairs = [
    ['', word],
    [`${word}a`, `${word}b`],
    [`a${word}z`, `b${word}z`],
  ];
  return pairs.flatMap((endings, index) =>
    endings.map((ending) => keys.nth(wordIndex * pairs.length + index) + ending),
  );
}

/** Returns groups whose keys come from the program's constants and patterns, the most direct ones first. */
export function listGuidedKeyGroups(
  hints: SourceHints,
  keys: KeyCases,
  values: ValueCases,
  maxCount: number,
): Group[] {
  const columns = keys.plain[0].split('\t');
  const texts = listHintTexts(hints);
  const words = texts.filter((text) => text.length <= MAX_WORD_LENGTH);
  const pairedWords = words.slice(0, MAX_PAIRED_TEXT_COUNT);
  const listKeysWith = (text: string, key = columns): string[] =>
    key.flatMap((column, index) =>
      listColumnVariants(column, text).map((variant) => key.with(index, variant).join('\t')),
    );

  const wholeKeys = selectGradedKeys(keys, [
    ...hints.strings.filter((text) => text.includes('\t')),
    ...toWholeKeys(keys, texts),
  ]);
  const candidateLists = [
    () => words.flatMap((word, index) => listConfusableKeys(keys, word, index)),
    () =>
      toWholeKeys(
        keys,
        hints.regexNearMisses.flatMap((text) => text.split('\t')),
      ),
    () => texts.flatMap((text) => listKeysWith(text)),
    () =>
      toWholeKeys(
        keys,
        words.flatMap((word) => [...listNearDuplicates(word), ...word]),
      ),
    // A second constant goes in each column of the keys that have the first one in their first column.
    () =>
      selectGradedKeys(
        keys,
        pairedWords.flatMap((word) =>
          listKeysWith(word).filter((key) => columns.length > 1 && !key.startsWith(`${columns[0]}\t`)),
        ),
      )
        .slice(0, MAX_PAIRED_TEXT_COUNT)
        .flatMap((key) => pairedWords.flatMap((word) => listKeysWith(word, key.split('\t')))),
    () =>
      toWholeKeys(
        keys,
        pairedWords.flatMap((first) =>
          pairedWords.flatMap((second) => [first + second, `${first}a${second}`]),
        ),
      ),
  ];
  const selected = new Set(wholeKeys);
  for (const listCandidates of candidateLists)
    if (selected.size < maxCount)
      for (const key of selectGradedKeys(keys, listCandidates())) selected.add(key);

  // A condition can join a key with a value, so the most direct keys also get the program's numbers.
  const boundaryValues = listBoundaryValues(hints.integers, 0, Infinity).slice(-MAX_BOUNDARY_VALUE_COUNT);
  const extraValues = selectGradedLists(
    [0, ...boundaryValues].map((value) => [value]),
    values,
  ).flat();
  return toKeyGroups([...selected].slice(0, maxCount), values).map((group, index) =>
    index < Math.min(wholeKeys.length, 2 * MAX_PAIRED_TEXT_COUNT)
      ? { ...group, values: [...group.values, ...extraValues] }
      : group,
  );
}

/** Gives each of `keyList` two baseline values. */
export function toKeyGroups(keyList: readonly string[], values: ValueCases): Group[] {
  return keyList.map((key, index) => ({
    key,
    values: [cycle(values.plain, index), cycle(values.plain, index + 1)],
  }));
}
