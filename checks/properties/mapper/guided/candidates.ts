// Decides which fields a program's constant may be compared with, and with which values.
import { memoizeByKey } from '../../../../runner/utils/memoize.ts';
import type { Random } from '../../../../runner/utils/random.ts';
import { isLikelyRegex } from '../../../search/regex-samples.ts';
import { listEmbeddings, type SourceHints } from '../../../search/source-hints.ts';
import type { LineBuilder, NamedField } from './line-builder.ts';

/** A string, an integer or a regular expression sample of the program. */
interface Constant {
  text: string;
  /** False for text that most correct programs have too: small integers, patterns, samples and sentences. */
  isSpecific: boolean;
  /** For each field, the valid values that contain the constant or have its form. The closest is first. */
  valuesByField: string[][];
  /** Returns the valid values of a field that have the constant whole, or as a prefix, a suffix or an infix. */
  listEmbeddings: (field: NamedField) => string[];
}

export interface Candidates {
  /** Strings in source order, then integers, then regular expression samples. */
  constants: Constant[];
  specificConstants: Constant[];
  /** The number of specific constants, of which a lookup table, such as the names of the months, counts as a few. */
  conditionCount: number;
  /** For each field, the lists of `valuesByField` that are not empty. */
  listsByField: string[][][];
  /** The same, but the lists of specific constants are repeated. */
  weightedListsByField: string[][][];
}

const MAX_STRING_COUNT = 120;
const MAX_SAMPLE_COUNT = 80;
const MIN_SENTENCE_WORDS = 4;
const SPECIFIC_WEIGHT = 5;
const MIN_TABLE_SIZE = 12;
const TABLE_WEIGHT = 3;
/** Column indexes and column counts are seldom larger. */
const MAX_COMMON_INTEGER = 12;

export function findCandidates(builder: LineBuilder, hints: SourceHints): Candidates {
  const { strings, regexMatches, regexNearMisses, integers } = hints;
  const sentenceWords = new Set(
    strings
      .map((text) => text.split(' '))
      .flatMap((words) => (words.length >= MIN_SENTENCE_WORDS ? words : [])),
  );
  // The names in a counter update or a status line are output, not conditions on the input.
  for (const text of strings.filter((candidate) => candidate.startsWith('reporter:')))
    for (const word of text.trim().split(/[\s,]+/)) sentenceWords.add(word);
  const specificityByText = new Map<string, boolean>();
  const addText = (text: string, isSpecific: boolean): void => {
    if (text.trim() !== '') specificityByText.set(text, isSpecific || specificityByText.get(text) === true);
  };
  for (const text of strings) {
    if (specificityByText.size > MAX_STRING_COUNT) break;
    const isPattern = isLikelyRegex(text);
    const isSpecific = !sentenceWords.has(text) && !/^__|[{}]|\t.|,.*,/.test(text) && !isPattern;
    // Quotes and brackets belong to the line, not to a field.
    const bareText = text.replace(/^[\s"[]+|[\s"\]]+$/g, '');
    addText(text, false);
    addText(bareText, isSpecific && bareText.split(' ').length < MIN_SENTENCE_WORDS);
    if (isPattern) for (const word of text.match(/(?<!\\)\b[a-z]{3,}/gi) ?? []) addText(word, true);
  }
  for (const integer of integers) addText(String(integer), integer > MAX_COMMON_INTEGER);
  for (const text of regexMatches.slice(0, MAX_SAMPLE_COUNT)) addText(text, false);
  for (const text of regexNearMisses.slice(0, MAX_SAMPLE_COUNT / 2)) addText(text, false);

  const constants = [...specificityByText].map(([text, isSpecific]) => ({
    text,
    isSpecific,
    listEmbeddings: memoizeByKey((field: NamedField) =>
      listEmbeddings(text, field.values[0] ?? '').filter(field.isValidValue),
    ),
    valuesByField: builder.fields.map((field) =>
      [...new Set([...listSimilarValues(field, text), ...(field.derive?.(text) ?? [])])].filter(
        field.isValidValue,
      ),
    ),
  }));
  const specificConstants = constants.filter(({ isSpecific }) => isSpecific);
  const groupByField = (list: readonly Constant[]): string[][][] =>
    builder.fields.map((_, index) =>
      list.map(({ valuesByField }) => valuesByField[index] ?? []).filter(({ length }) => length > 0),
    );
  const tableExcess = builder.fields.map(({ isText }, index) => {
    const matches = specificConstants.filter(({ valuesByField }) => valuesByField[index]?.length);
    return isText || matches.length < MIN_TABLE_SIZE ? 0 : matches.length - TABLE_WEIGHT;
  });
  return {
    constants,
    specificConstants,
    conditionCount: specificConstants.length - Math.max(0, ...tableExcess),
    listsByField: groupByField(constants),
    weightedListsByField: groupByField([
      ...constants,
      ...Array<Constant[]>(SPECIFIC_WEIGHT).fill(specificConstants).flat(),
    ]),
  };
}

const RUN = /\d+|[A-Z]+|[a-z]+|[^]/g;

/** Reduces each run of digits, capitals or small letters to one character, so that `10.0.` has the shape of `172.16.`. */
const getShape = (text: string): string =>
  text
    .replace(/\d+/g, '0')
    .replace(/[A-Z]+/g, 'A')
    .replace(/[a-z]+/g, 'a');

const getFieldIndex = memoizeByKey(({ values }: NamedField) => ({
  lowerCaseValues: values.map((value) => value.toLowerCase()),
  valuesByShape: new Map(values.toReversed().map((value) => [getShape(value), value])),
}));

function listSimilarValues(field: NamedField, constant: string): string[] {
  const { lowerCaseValues, valuesByShape } = getFieldIndex(field);
  const shape = getShape(constant);
  const lowerCase = constant.toLowerCase();
  const findValues = (test: (value: string) => boolean, count: number): string[] =>
    field.values.filter((_, index) => test(lowerCaseValues[index] ?? '')).slice(0, count);
  if (shape === '0') {
    if (field.isText || !valuesByShape.has(shape)) return [];
    const neighbors = constant.length > 15 ? [] : [1, -1].map((offset) => String(Number(constant) + offset));
    return [constant, ...neighbors, ...findValues((value) => value.startsWith(constant), 1)];
  }

  const values = findValues((value) => value === lowerCase, 2);
  if (constant.length > 2 || shape !== 'a')
    values.push(...findValues((value) => value.includes(lowerCase), 2));
  // Any word has the shape of some value, so its shape is no evidence.
  if (/^A?a$/.test(shape)) return values;
  if (valuesByShape.has(shape)) values.unshift(constant);
  const [, longer] = [...valuesByShape].find(([other]) => other !== shape && other.startsWith(shape)) ?? [];
  if (longer && shape.length > 1)
    values.push(constant + (longer.match(RUN) ?? []).slice(shape.length).join(''));
  return values;
}

/**
 * Returns random field values that are likely to meet a condition on two or three fields at once. They are built
 * around one constant, chosen by `index`, and its neighbors: the constants of a condition are adjacent in the source.
 */
export function combineValues(
  { fields }: LineBuilder,
  candidates: Candidates,
  index: number,
  random: Random,
): Record<string, string> {
  const { constants, specificConstants, weightedListsByField } = candidates;
  const pool = index % 4 === 0 || specificConstants.length === 0 ? constants : specificConstants;
  const position = random.below(pool.length);
  const neighbors = pool.slice(Math.max(position - 2, 0), position + 3);
  const pickValue = (list: readonly string[]): string | undefined =>
    random.below(2) === 0 ? list[0] : random.pick(list);
  const isChosen = (percent: number): boolean => random.below(100) < percent;
  const [textPercent, dictionaryPercent] = [random.pick([0, 60, 90]), random.pick([10, 40, 80])];

  function chooseValue(field: NamedField, fieldIndex: number): string | undefined {
    const ownValues = pool[position]?.valuesByField[fieldIndex] ?? [];
    if (ownValues.length > 0 && isChosen(70)) return pickValue(ownValues);
    const nearby = neighbors.filter(({ valuesByField }) => valuesByField[fieldIndex]?.length);
    if (nearby.length > 0 && isChosen(65))
      return pickValue(random.pick(nearby).valuesByField[fieldIndex] ?? []);
    if (field.isText && isChosen(textPercent)) {
      const embeddings =
        (isChosen(60) ? pool[position] : random.pick(neighbors))?.listEmbeddings(field) ?? [];
      if (embeddings.length > 0) return pickValue(embeddings);
    }
    const lists = weightedListsByField[fieldIndex] ?? [];
    if (lists.length > 0 && isChosen(40)) return pickValue(random.pick(lists));
    return isChosen(dictionaryPercent) ? random.pick(field.values) : undefined;
  }

  const values: Record<string, string> = {};
  fields.forEach((field, fieldIndex) => {
    const value = chooseValue(field, fieldIndex);
    if (value !== undefined) values[field.name] = value;
  });
  return values;
}
