// Source-guided inputs for a program that must crash on a trigger line.
import { cycle } from '../../runner/utils/collections.ts';
import { memoizeByKey } from '../../runner/utils/memoize.ts';
import { type Random, seededRandom } from '../../runner/utils/random.ts';
import type { Lines } from '../oracle/oracle.ts';
import { INPUT_LIMITS, listNearDuplicates, type SourceHints } from '../search/source-hints.ts';
import {
  collectInputs,
  createGuidedStrategy,
  type InputFactory,
  type InputStrategy,
} from '../search/strategy.ts';
import type { CrashRules } from './crash-rules.ts';
import { type Candidates, findCandidates } from './mapper/guided/candidates.ts';
import { listFieldDifferences } from './mapper/guided/condition.ts';
import {
  ARBITRARY_TEXT,
  getLineBuilder,
  limitInput,
  type LineBuilder,
  type NamedField,
} from './mapper/guided/line-builder.ts';
import type { FieldValues } from './mapper/guided/line-format.ts';
import { varyWhitespace } from './mapper/guided/lines.ts';
import {
  buildVariedLines,
  fillBytes,
  repeatLines,
  selectByteCounts,
  selectLineCounts,
} from './mapper/guided/sizes.ts';
import { listRounds } from './mapper/guided/strategies.ts';

const MIN_TRIGGER_RUN_COUNT = 4;
const MAX_TRIGGER_RUN_COUNT = 40;
const MAX_VARIED_LINE_COUNT = 70_000;

/** Returns a strategy with the inputs of `strategies`, in which the baseline replaces each possible trigger. */
export function createNonTriggerStrategy(
  rules: CrashRules,
  strategies: readonly InputStrategy[],
): InputStrategy {
  const [baseline] = rules.lines.cases.valid;
  const removeTriggers = (lines: Lines): Lines =>
    lines.map((line) => (rules.isTrigger(line) === false ? line : baseline));
  const convertFirstInput = memoizeByKey((input: Lines) =>
    removeTriggers([...input, ...listNearMisses(rules)]),
  );
  const convertInput = memoizeByKey(removeTriggers);
  return {
    name: 'guided',
    listInputs: async (context) => {
      const factories = await collectInputs(strategies, context);
      return factories.map(
        (buildInput, index) => async () =>
          (index === 0 ? convertFirstInput : convertInput)(await buildInput()),
      );
    },
  };
}

/** Returns lines whose trigger value is changed in a way that decoding, normalization or a loose pattern undoes. */
function listNearMisses({ lines, plainTrigger }: CrashRules): Lines {
  const variants = listFieldDifferences(lines, plainTrigger, lines.cases.valid[0]).flatMap(
    ({ value, buildWith }) => {
      const edits = [...value].flatMap((character, index, characters) => {
        const encoded = `%${Buffer.from(character).toString('hex')}`;
        const replacements = [
          '',
          'x',
          '_',
          character + character,
          character.toUpperCase(),
          encoded,
          `${character}.${character}`,
        ];
        return [
          ...replacements.map((replacement) => characters.with(index, replacement).join('')),
          characters.slice(0, index).join(''),
          characters.slice(index).join(''),
        ];
      });
      return [...listNearDuplicates(value), ...edits].map(buildWith);
    },
  );
  return variants.filter(getLineBuilder(lines).isValid);
}

/**
 * Returns a strategy whose inputs each have one trigger. The first trigger ends the program, so each input varies
 * all its other fields, its position and its neighbors at once. A program with more constants gets more inputs.
 */
export function createTriggerStrategy(rules: CrashRules): InputStrategy {
  return createGuidedStrategy((hints, { seed, runs }): InputFactory[] => {
    const builder = getLineBuilder(rules.lines);
    const differences = listFieldDifferences(rules.lines, rules.plainTrigger, builder.baseline);
    const triggerValues = Object.fromEntries(differences.map(({ field, value }) => [field.name, value]));
    const candidates = findCandidates(builder, { ...hints, regexNearMisses: [] });
    const otherConstants = candidates.specificConstants.filter(
      ({ text }) => /[\p{L}\p{N}]./u.test(text) && !Object.values(triggerValues).includes(text),
    );
    const prefixes = listPrefixes(rules, hints, Object.values(triggerValues)[0] ?? '');
    const runCount = Math.min(MIN_TRIGGER_RUN_COUNT + 3 * otherConstants.length, MAX_TRIGGER_RUN_COUNT);

    const isNeighbor = (text: string): boolean =>
      builder.classifyLine(text) !== 'ungraded' && rules.isTrigger(text) === false;
    // The line before the trigger shares a long prefix and suffix with it, for a cache whose key is truncated.
    const buildMalformedInput = (): Lines => {
      const trigger = buildMalformedTrigger(rules, triggerValues);
      const duplicate = differences.reduce(
        (line, { value, referenceValue = '' }) => line.replace(value, () => referenceValue),
        trigger,
      );
      return [...[duplicate].filter(isNeighbor), trigger];
    };
    // A trigger can be forgotten after many lines, ignored after many distinct ones, or cancelled by a full batch of triggers.
    const sizeFactories = selectLineCounts(hints.integers).flatMap((size) => {
      const count = Math.min(size + 1, INPUT_LIMITS.lineCount - 1);
      return [
        () => [rules.plainTrigger, ...repeatLines([builder.baseline], count)],
        () => [
          ...buildVariedLines(builder, Math.min(count, MAX_VARIED_LINE_COUNT)).filter(isNeighbor),
          rules.plainTrigger,
        ],
        () => repeatLines([rules.plainTrigger], size),
      ];
    });

    const factories = Array.from(
      { length: Math.max(runCount * listRounds(runs).length, prefixes.length + 2) },
      (_, index) => () => {
        const random = seededRandom(seed, index);
        const values = selectValues(builder, candidates, index, random);
        const line = builder.format.build({ ...values, ...triggerValues });
        const variant = rules.lines.cases.columns && index % 4 === 3 ? varyWhitespace(line, random) : line;
        const isTrigger = (text: string): boolean => builder.isValid(text) && rules.isTrigger(text) === true;
        const trigger = [variant, line].find(isTrigger) ?? rules.plainTrigger;
        // The same line without the trigger exposes a duplicate filter or a cache.
        const duplicate = builder.format.build(
          Object.fromEntries(Object.entries(values).filter(([name]) => !(name in triggerValues))),
        );

        const brokenLine = cycle([...builder.listBrokenKinds(), builder.baseline], index >> 1);
        const neighbors = (
          index % 2 === 0 ? [...rules.nearMisses.slice(0, 1), duplicate] : [duplicate, brokenLine]
        ).filter(isNeighbor);
        const prefix = prefixes[index - 2]?.(trigger) ?? [
          ...repeatLines([builder.baseline], index % 5),
          ...neighbors,
        ];
        const input = limitInput([...prefix, trigger, ...(index % 3 === 2 ? [] : neighbors)]);
        return input.includes(trigger) ? input : [trigger];
      },
    );
    return [
      ...factories,
      buildMalformedInput,
      () => [buildRepeatedTrigger(rules, triggerValues)],
      ...sizeFactories.map((buildInput) => () => limitInput(buildInput())),
    ];
  });
}

/** Returns a trigger whose other text fields also end in the trigger's value, for a search that counts or finds the wrong one. */
function buildRepeatedTrigger(
  { lines, isTrigger, plainTrigger }: CrashRules,
  triggerValues: FieldValues,
): string {
  const { fields, format, isValid } = getLineBuilder(lines);
  const [suffix = ''] = Object.values(triggerValues);
  const entries = fields
    .filter(({ isText }) => isText)
    .map(({ name, values: [base = ''] }) => [name, base + suffix] as const);
  const line = format.build({ ...Object.fromEntries(entries), ...triggerValues });
  return isValid(line) && isTrigger(line) ? line : plainTrigger;
}

/** Returns the longest trigger that has arbitrary text in every other field, and no quotes or brackets. */
function buildMalformedTrigger(
  { lines, isTrigger, plainTrigger }: CrashRules,
  triggerValues: FieldValues,
): string {
  const { fields, format, isValid } = getLineBuilder(lines);
  const otherFields = fields.filter(
    (field) => !Object.hasOwn(triggerValues, field.name) && field.isValidValue(ARBITRARY_TEXT),
  );
  const length = (INPUT_LIMITS.lineBytes - 1000) / otherFields.length;
  const entries = otherFields.map(({ name }) => [name, ARBITRARY_TEXT.padEnd(length, 'x')] as const);
  const line = format.build({ ...Object.fromEntries(entries), ...triggerValues });
  return [line.replace(/["[\]]/g, ''), line].find((text) => isValid(text) && isTrigger(text)) ?? plainTrigger;
}

/** Returns the field values of input number `index`. Over all inputs, each constant is used in each field that it fits. */
function selectValues(
  { fields }: LineBuilder,
  candidates: Candidates,
  index: number,
  random: Random,
): FieldValues {
  const { specificConstants, listsByField } = candidates;
  const words = specificConstants
    .map(({ text }) => text)
    .filter((text) => /^[\p{L}\p{N}][\p{L}\p{N}_./-]+$/u.test(text));
  const step = Math.floor(index / 3);

  function chooseValue({ isText, values }: NamedField, fieldIndex: number): string | undefined {
    const specificLists = specificConstants
      .map(({ valuesByField }) => valuesByField[fieldIndex] ?? [])
      .filter(({ length }) => length > 0);
    const lists = listsByField[fieldIndex] ?? [];
    // The inputs rotate between each constant's closest value, each word as a whole value, and other values.
    if (index % 3 === 0 && specificLists.length > 0) return cycle(specificLists, step)[0];
    if (index % 3 === 0 && isText && words.length > 0) return [values[0], ...words].join('-');
    if (index % 3 === 1 && isText && words.length > 0) return cycle(words, step);
    const pool = specificLists.length > 0 && index % 6 !== 5 ? specificLists : lists;
    if (pool.length === 0 || (pool === lists && random.below(4) === 0)) return undefined;
    return index % 3 === 1 ? random.pick(pool)[0] : random.pick(cycle(pool, pool === lists ? index : step));
  }

  const entries = fields.map((field, fieldIndex): [string, string] => {
    const value = chooseValue(field, fieldIndex);
    return [field.name, value !== undefined && field.isValidValue(value) ? value : random.pick(field.values)];
  });
  return Object.fromEntries(entries);
}

/** Returns functions that give the lines before a trigger, so that it stands at a boundary that `hints` suggest. */
function listPrefixes(
  { lines }: CrashRules,
  { integers }: SourceHints,
  triggerText: string,
): ((trigger: string) => Lines)[] {
  const builder = getLineBuilder(lines);
  const byLineCount = selectLineCounts(integers).flatMap((size) => {
    const getCount = (offset: number): number => Math.min(size + offset, INPUT_LIMITS.lineCount - 1);
    return [
      ...[-1, 0, 1].map((offset) => () => repeatLines([builder.baseline], getCount(offset))),
      () => repeatLines(builder.listBrokenKinds(), getCount(1)),
    ];
  });
  const byByteOffset = selectByteCounts(integers).map(
    (size) => (trigger: string) => fillBytes(builder, size - Buffer.from(trigger).indexOf(triggerText) - 1),
  );
  return [...byLineCount, ...byByteOffset];
}
