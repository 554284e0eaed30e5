// Generates the lines of a mapper's source-guided inputs.
import { cycle, groupPairs } from '../../../../runner/utils/collections.ts';
import { memoizeByKey } from '../../../../runner/utils/memoize.ts';
import type { Random } from '../../../../runner/utils/random.ts';
import type { Lines } from '../../../oracle/oracle.ts';
import { DICTIONARY, PUNCTUATION } from '../../../search/dictionary.ts';
import {
  INPUT_LIMITS,
  listBoundaryValues,
  listEmbeddings,
  listNearDuplicates,
} from '../../../search/source-hints.ts';
import { columnsOf, keepColumns } from '../columns.ts';
import { type Candidates, combineValues } from './candidates.ts';
import { ARBITRARY_TEXT, type LineBuilder, type NamedField } from './line-builder.ts';

const MAX_VALUES_PER_FIELD = 1000;
const MAX_BOUNDARY_BYTES = 600_000;
const AFFIX_LENGTH = { min: 13, max: 4096 };
const MAX_PAIRED_VALUE_COUNT = 8;
const PAIRED_ROW_COUNT = 32;
const SEPARATORS = ['\t', '  ', ' \t'];

/** Collects generated lines by their kind, in order. Ungraded lines are dropped. */
export class LineSet {
  readonly valid: string[] = [];
  readonly broken: string[] = [];

  constructor(readonly builder: LineBuilder) {}

  addLine(line: string): void {
    const kind = this.builder.classifyLine(line);
    if (kind !== 'ungraded') this[kind].push(line);
  }

  /** Adds the graded ones of `lines` as neighbors. They all go to `broken` if one of them is broken. */
  addSequence(lines: Lines): void {
    const kinds = lines.map((line) => this.builder.classifyLine(line));
    this[kinds.includes('broken') ? 'broken' : 'valid'].push(
      ...lines.filter((_, index) => kinds[index] !== 'ungraded'),
    );
  }

  /** Adds one line with all `entries`, or one line for each if that line is not valid. */
  addPacked(entries: readonly (readonly [name: string, value: string])[]): void {
    const { format, isValid } = this.builder;
    const line = format.build(Object.fromEntries(entries));
    if (isValid(line)) this.valid.push(line);
    else for (const [name, value] of entries) this.addLine(format.build({ [name]: value }));
  }

  /** Adds each of `texts` to each field: whole, as a prefix, as a suffix and as an infix. */
  addEmbeddings(texts: readonly string[]): void {
    const { fields, format } = this.builder;
    for (const text of texts) {
      const embeddings = fields.map(({ values: [base = ''] }) => listEmbeddings(text, base));
      for (const [position, kinds] of classifyEmbeddings(this.builder).entries()) {
        const entries = fields.map(({ name }, index) => [name, embeddings[index]?.[position] ?? ''] as const);
        // Whitespace shifts the later columns, so it is not packed.
        const packable = entries.filter((_, index) => kinds[index] === 'valid');
        if (!/\s/.test(text)) this.addPacked(packable);
        else if (position < 3) for (const entry of packable.slice(-3)) this.addPacked([entry]);
        for (const [index, [name, value]] of entries.entries())
          if (kinds[index] === 'broken' && position < 3) this.addLine(format.build({ [name]: value }));
      }
    }
  }

  /** Adds every value of each field's list at least once. */
  addValueLists(listValues: (field: NamedField, index: number) => readonly string[]): void {
    const { fields } = this.builder;
    const lists = fields.map(listValues);
    const lineCount = Math.min(Math.max(...lists.map(({ length }) => length)), MAX_VALUES_PER_FIELD);
    for (let row = 0; row < lineCount; row++) {
      const entries = fields.map(({ name }, index) => [name, lists[index]?.[row]] as const);
      this.addPacked(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
    }
  }
}

/** For each position of `listEmbeddings` and each field: the kind of line that arbitrary text there gives. */
const classifyEmbeddings = memoizeByKey((builder: LineBuilder) =>
  listEmbeddings(ARBITRARY_TEXT, '').map((_, position) =>
    builder.fields.map(({ name, values: [base = ''] }) =>
      builder.classifyLine(
        builder.format.build({ [name]: listEmbeddings(ARBITRARY_TEXT, base)[position] ?? '' }),
      ),
    ),
  ),
);

/** Returns the lines that do not depend on the program. */
export const getDictionaryLines = memoizeByKey((builder: LineBuilder): LineSet => {
  const lines = new LineSet(builder);
  const { fields, format, baseline, rules } = builder;
  lines.addValueLists(({ values }) => values);
  if (rules.cases.format) lines.addEmbeddings([...PUNCTUATION, ...DICTIONARY.syntax, ...DICTIONARY.unicode]);
  // Each field's value in all others, for a condition that relates two fields or a search that finds the wrong one.
  lines.addEmbeddings(fields.map(({ values: [base = ''] }) => base));
  for (const values of listBrokenValues(builder)) addCombinedDefects(lines, format.build(values));
  for (const { name, values } of fields) {
    const [base = '', other = ''] = values;
    // Neighbors that differ in one field expose a cache or a duplicate filter whose key lacks that field.
    for (const value of [
      base,
      other,
      base,
      ...listNearDuplicates(base).flatMap((variant) => [variant, base]),
    ])
      lines.addLine(format.build({ [name]: value }));
    if (!builder.listStrictFields().some((field) => field.name === name)) continue;
    for (const value of [...DICTIONARY.words, ...DICTIONARY.numbers, ...listSubstitutions(base)])
      lines.addLine(format.build({ [name]: value }));
  }
  for (const { index } of rules.cases.columns ? baseline.matchAll(/ /g) : [])
    for (const separator of SEPARATORS)
      lines.addLine(baseline.slice(0, index) + separator + baseline.slice(index + 1));
  for (const line of listNonRecordLines()) lines.addLine(line);
  for (let length = 1; length < Math.min(baseline.length, 200); length++)
    lines.addLine(baseline.slice(0, length));
  return lines;
});

/** Returns lines that do not resemble a record: one token, a few equal tokens, or a ruler of one character. */
function listNonRecordLines(): Lines {
  const { words, numbers, syntax, unicode } = DICTIONARY;
  return [
    ...[...PUNCTUATION, ...words, ...numbers, ...syntax, ...unicode].flatMap((text) => [
      text,
      `${text} ${text} ${text}`,
    ]),
    ...[...PUNCTUATION].flatMap((character) => [character.repeat(3), character.repeat(80)]),
  ];
}

/** Adds `line` with further defects: the marker, a missing last column, and both. Each may be counted separately. */
function addCombinedDefects(lines: LineSet, line: string): void {
  const marker = lines.builder.getMarker();
  const shortLine = line.replace(/\s+\S+$/, '');
  for (const variant of [marker + line, shortLine, marker + shortLine]) lines.addLine(variant);
}

/** Returns `text` with its first, second or last character replaced by each of a few others. */
function listSubstitutions(text: string): string[] {
  return [0, 1, text.length - 1].flatMap((index) =>
    [...'aFOx', ...PUNCTUATION].map((character) => text.slice(0, index) + character + text.slice(index + 1)),
  );
}

/** Adds each constant alone: in each field, as a line, and at each end of a line. */
export function addConstantLines(
  lines: LineSet,
  { constants, specificConstants, listsByField }: Candidates,
): void {
  // Every program has small integers, which are column indexes.
  const texts = constants.map(({ text }) => text).filter((text) => !/^\d\d?$/.test(text));
  const { baseline, rules } = lines.builder;
  lines.addValueLists((_, index) => [...new Set(listsByField[index]?.flat())]);
  lines.addEmbeddings(texts);
  const [firstBrokenLine = ''] = rules.cases.broken;
  const marker = lines.builder.getMarker();
  for (const { name } of lines.builder.listStrictFields())
    for (const { text } of specificConstants)
      addCombinedDefects(lines, lines.builder.format.build({ [name]: text }));
  for (const text of texts) {
    const rest = baseline.replace(/^\S+/, '');
    for (const line of [
      text,
      text + baseline,
      `${baseline} ${text}`,
      marker + text,
      marker + text + rest,
      `${firstBrokenLine} ${text}`,
    ])
      lines.addLine(line);
  }
}

/** Pairs each specific constant with the dictionary values of all other fields, for a value that a library supplies. */
export function addDictionaryPairs(lines: LineSet, { specificConstants }: Candidates): void {
  const { fields, format } = lines.builder;
  const closestValues = specificConstants.flatMap(({ valuesByField }) => {
    const matches = fields.flatMap(
      (field, index) => valuesByField[index]?.slice(0, 1).map((value) => [field, value] as const) ?? [],
    );
    return [matches.find(([field]) => !field.isText) ?? matches[0]].filter((match) => match !== undefined);
  });
  for (const [{ name }, values] of groupPairs(closestValues)) {
    // A longer list is a lookup table, such as the names of the months.
    if (values.length > MAX_PAIRED_VALUE_COUNT) continue;
    for (let row = 0; row < values.length * PAIRED_ROW_COUNT; row++) {
      const entries = fields.map(
        (field) => [field.name, cycle(field.values, row % PAIRED_ROW_COUNT)] as const,
      );
      const line = format.build({
        ...Object.fromEntries(entries),
        [name]: cycle(values, Math.floor(row / PAIRED_ROW_COUNT)),
      });
      lines.addLine(line);
    }
  }
}

/** Adds lines whose length, column count or field length is within 1 of one of `integers`. */
export function addBoundaryLines(lines: LineSet, integers: readonly number[]): void {
  const { builder } = lines;
  let byteCount = 0;
  for (const size of listBoundaryValues(integers, 1, INPUT_LIMITS.lineBytes)) {
    if ((byteCount += 5 * size) > MAX_BOUNDARY_BYTES) return;
    const [paddedLine] = builder.generatePaddedLines(size);
    if (paddedLine !== undefined) lines.addLine(paddedLine);
    const textFields = builder.fields.filter(({ isText }) => isText).slice(size > 1000 ? -4 : 0);
    lines.addPacked(
      textFields.map(({ name, values: [base = ''] }) => [name, base.slice(0, size).padEnd(size, 'x')]),
    );
    const missingColumnCount = size - columnsOf(builder.baseline).length;
    if (builder.rules.cases.columns && missingColumnCount > 0)
      lines.addLine(builder.baseline + ` ${builder.rules.cases.columns.blank}`.repeat(missingColumnCount));
  }
}

/**
 * Adds neighbors that share a prefix or a suffix as long as the largest of `integers`: of the line, and of each text
 * field. They expose a cache or a duplicate filter whose key is truncated.
 */
export function addSharedAffixLines(lines: LineSet, integers: readonly number[]): void {
  const { fields, format } = lines.builder;
  const length = integers.findLast((size) => size >= AFFIX_LENGTH.min && size <= AFFIX_LENGTH.max);
  const textFields = fields.filter(({ isText }) => isText);
  if (length === undefined) return;
  const padding = 'x'.repeat(length);
  for (const field of [...textFields.slice(0, 1), ...textFields.slice(-1)]) {
    const padded = { [field.name]: field.values[0] + padding };
    const line = format.build(padded);
    for (const { name, values } of fields.filter((other) => other !== field))
      lines.addSequence([line, format.build({ ...padded, [name]: cycle(values, 1) })]);
    lines.addSequence([line, lines.builder.getMarker() + line]);
    for (const { name } of lines.builder.listStrictFields())
      lines.addSequence([line, format.build({ ...padded, [name]: ARBITRARY_TEXT })]);
  }
  for (const {
    name,
    values: [base = ''],
  } of textFields)
    lines.addSequence(
      [`${padding}a`, `${padding}b`, `a${padding}`, `b${padding}`].map((text) =>
        format.build({ [name]: base + text }),
      ),
    );
}

/** Returns `count` attempts at valid lines that combine candidates. Some repeat most of the line before them. */
export function generateCombinations(
  builder: LineBuilder,
  candidates: Candidates,
  random: Random,
  count: number,
): Lines {
  if (builder.fields.length === 0) return [];
  const lines: string[] = [];
  let values = {};
  for (let index = 0; index < count; index++) {
    const nextValues = combineValues(builder, candidates, index, random);
    const { name, values: dictionary } = random.pick(builder.fields);
    values =
      index % 5 === 4 ? { ...values, [name]: nextValues[name] ?? random.pick(dictionary) } : nextValues;
    const line = builder.format.build(values);
    const variant = builder.rules.cases.columns && index % 7 === 6 ? varyWhitespace(line, random) : line;
    if (builder.isValid(variant)) lines.push(variant);
  }
  return lines;
}

export function varyWhitespace(line: string, random: Random): string {
  const separator = random.pick(SEPARATORS);
  return random.pick([separator + line, line + separator, line.replaceAll(' ', separator)]);
}

/** Breaks each of `validLines` at random. The original stands before or after some, for programs that remember lines. */
export function generateBrokenVariants(builder: LineBuilder, validLines: Lines, random: Random): Lines {
  const { format, rules, baseline } = builder;
  const brokenValues = listBrokenValues(builder);
  const prefixes = rules.cases.broken.slice(0, 200).flatMap((line) => /^\p{P} ?/u.exec(line) ?? []);
  const columnCount = columnsOf(baseline).length;
  const mutations: ((line: string) => string)[] = [
    (line) => (random.pick(prefixes) ?? '') + line,
    (line) => keepColumns(line, columnCount - 1),
    (line) => line.slice(0, random.below(line.length)),
    (line) => columnsOf(line).toSpliced(random.below(columnCount), 1).join(' '),
    (line) => columnsOf(line).toSpliced(random.below(columnCount), 0, 'x').join(' '),
    ...Array<(line: string) => string>(2).fill((line) =>
      format.build({ ...format.parse(line), ...random.pick(brokenValues) }),
    ),
  ];
  return validLines.flatMap((line, index) => {
    const mutated = cycle(mutations, index)(line);
    const broken = index % 4 === 3 ? random.pick(mutations)(mutated) : mutated;
    if (!builder.isBroken(broken)) return [];
    return random.pick([[broken], [broken], [broken], [line, broken], [broken, line], [broken, broken]]);
  });
}

/** Returns the field values that alone make the baseline line broken, taken from the lab's broken cases. */
const listBrokenValues = memoizeByKey(({ format, rules, isBroken }: LineBuilder) =>
  rules.cases.broken
    .flatMap((line) => Object.entries(format.parse(line) ?? {}))
    .map(([name, value]) => ({ [name]: value }))
    .filter((values) => isBroken(format.build(values))),
);
