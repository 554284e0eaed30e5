import type { Program } from '../../runner/sandbox/sandbox.ts';
import { memoizeByKey } from '../../runner/utils/memoize.ts';
import { isLikelyRegex, sampleRegex } from './regex-samples.ts';

/** Values that a program's source suggests as input. Every list is distinct and bounded. None is checked for legality. */
export interface SourceHints {
  /** The string constants, then the words in them. Not empty, and without control characters other than tab. */
  strings: string[];
  /** Strings that match the program's regular expressions. */
  regexMatches: string[];
  /** Strings that almost match them. */
  regexNearMisses: string[];
  /** Non-negative safe integers, ascending: number constants, strings of digits and repetition bounds. */
  integers: number[];
}

/** The largest graded input. */
export const INPUT_LIMITS = { lineCount: 200_000, lineBytes: 64_000, totalBytes: 24_000_000 };

const MAX_STRING_COUNT = 300;
const MAX_STRING_LENGTH = 200;
const MAX_PATTERN_COUNT = 24;
const MAX_INTEGER_COUNT = 120;

/** Bounds the memory of the inputs that are cached per hints object. */
const MAX_SHARED_HINTS_COUNT = 16;
/** A larger integer can lead to inputs of many megabytes, which are not kept. */
const MAX_SHARED_INTEGER = 5000;

/** By their JSON text, least recently used first. */
const sharedHints = new Map<string, SourceHints>();

/** Programs with equal hints usually get the same object, so that a class builds their inputs once. */
export const getSourceHints = memoizeByKey((program: Pick<Program, 'getConstants'>): SourceHints => {
  const { strings, numbers } = program.getConstants();
  const samples = strings.filter(isLikelyRegex).slice(0, MAX_PATTERN_COUNT).map(sampleRegex);
  const words = strings.flatMap((text) => text.split(/[\s,|]+/, MAX_STRING_COUNT));
  const integers = [
    // A ratio such as 0.01 suggests its reciprocal.
    ...numbers.map((value) => Math.round(value > 0 && value < 1 ? 1 / value : Math.abs(value))),
    ...samples.flatMap(({ bounds }) => bounds),
    ...words.filter((word) => /^\d+$/.test(word)).map(Number),
  ];
  return getSharedHints({
    strings: selectUsableStrings([...strings, ...words]),
    regexMatches: selectUsableStrings(samples.flatMap(({ matches }) => matches)),
    regexNearMisses: selectUsableStrings(samples.flatMap(({ nearMisses }) => nearMisses)),
    integers: [...new Set(integers.filter(Number.isSafeInteger))]
      .slice(0, MAX_INTEGER_COUNT)
      .sort((left, right) => left - right),
  });
});

function getSharedHints(hints: SourceHints): SourceHints {
  if (hints.integers.some((value) => value > MAX_SHARED_INTEGER)) return hints;
  const key = JSON.stringify(hints);
  const interned = sharedHints.get(key) ?? hints;
  sharedHints.delete(key);
  sharedHints.set(key, interned);
  for (const staleKey of [...sharedHints.keys()].slice(0, -MAX_SHARED_HINTS_COUNT))
    sharedHints.delete(staleKey);
  return interned;
}

function selectUsableStrings(texts: readonly string[]): string[] {
  return [...new Set(texts.map((text) => text.replace(/^[\r\n]|\r?\n$/g, '')))]
    .filter(
      (text) => text !== '' && text.length <= MAX_STRING_LENGTH && !/(?!\t)[\p{Cc}\p{Cs}\ufffd]/u.test(text),
    )
    .slice(0, MAX_STRING_COUNT);
}

/** Returns n - 1, n and n + 1 for each n of `integers`, if they are in the range from `min` to `max`. Ascending. */
export function listBoundaryValues(integers: readonly number[], min: number, max: number): number[] {
  return [...new Set(integers.flatMap((value) => [value - 1, value, value + 1]))]
    .filter((value) => value >= min && value <= max)
    .sort((left, right) => left - right);
}

/** Returns `text` alone, and as a prefix, a suffix and an infix of `base`. */
export function listEmbeddings(text: string, base: string): string[] {
  const characters = [...base];
  return [
    text,
    text + base,
    base + text,
    characters.toSpliced((characters.length + 1) >> 1, 0, text).join(''),
  ];
}

/** Returns strings that differ from `text`, but that a careless comparison or hash treats as equal to it. */
export function listNearDuplicates(text: string): string[] {
  const characters = [...text];
  const variants = [
    text.toLowerCase(),
    text.toUpperCase(),
    text.normalize('NFD'),
    characters.slice(0, -1).join(''),
    [...characters.slice(0, -2), ...characters.slice(-2).reverse()].join(''),
    text.replace(/\d+/, '0$&'),
    `${text}/`,
    `${text}0`,
    text + (characters.at(-1) ?? ''),
  ];
  return [...new Set(variants)].filter((variant) => variant !== text && variant !== '');
}
