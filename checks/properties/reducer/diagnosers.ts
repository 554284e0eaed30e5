import { splitAtLastTab } from '../../../runner/hadoop/streaming/records.ts';
import type { Mistake } from '../../../runner/messages/mistake.ts';
import { cycle } from '../../../runner/utils/collections.ts';
import { behavesLike, type Diagnoser, where } from '../../diagnosis/diagnoser.ts';
import { diagnoseBlankLines, diagnoseOutputFormat } from '../../diagnosis/output-format.ts';
import {
  branchOnSize,
  createLargeInputDiagnoser,
  createNoOutputDiagnoser,
  createStreamDiagnosers,
} from '../../diagnosis/stream.ts';
import { diagnoseNonZeroExit } from '../../diagnosis/termination.ts';
import { outputMistakes } from '../../messages/mistakes/output.ts';
import { reducerMistakes } from '../../messages/mistakes/reducer.ts';
import { diffLines, hasSameLines } from '../../oracle/difference.ts';
import { getKey, groupRecords, listDistinctKeys, toSortedLines } from '../../oracle/groups.ts';
import { getExpectedLines, type Lines, type Oracle } from '../../oracle/oracle.ts';
import { buildReducerProbe } from './inputs.ts';
import { createKeyDiagnoser } from './key-diagnosers.ts';
import type { Aggregate, KeyCases, ValueCases } from './rules.ts';

const WRONG_SEPARATORS = [
  ',',
  ' ',
  ':',
  ';',
  '|',
  '\\t',
  '/t',
  '<TAB>',
  ...[2, 3, 4, 8].map((width) => ' '.repeat(width)),
];
/** Line formats that a reducer may wrongly expect. K stands for the key and V for the value. */
const WRONG_FORMATS = [...WRONG_SEPARATORS.map((separator) => `K${separator}V`), 'K\tV\tV', 'K\tV\tV\tV'];
/** The control case: no reducer splits at this separator. */
const UNSPLITTABLE_FORMAT = 'K~V';
const MAX_NEUTRAL_VALUE_LENGTH = 2;

/** Reports `mistake` if, on the shrunk input and on `probe`, each key is printed once with a value that `matchesValue` accepts. */
export function reducesLike(
  mistake: Mistake,
  probe: Lines,
  matchesValue: (values: readonly string[], actual: string) => boolean,
): Diagnoser {
  const matchesOutput = (input: Lines, actual: Lines | undefined): boolean => {
    const groups = groupRecords(input);
    const results = new Map(actual?.map(splitAtLastTab).map(({ key, value }) => [key, value]));
    return (
      actual?.length === groups.length &&
      groups.every(({ key, values }) => results.has(key) && matchesValue(values, results.get(key) ?? ''))
    );
  };
  return async ({ input, printed, crashed, printedOn }) =>
    !crashed && matchesOutput(input, printed) && matchesOutput(probe, await printedOn(probe)) && mistake;
}

/** Returns the diagnosers of a reducer's output, in order of precedence. */
export function createReducerDiagnosers(aggregate: Aggregate, keys: KeyCases, oracle: Oracle): Diagnoser[] {
  const probe = buildReducerProbe(keys, aggregate.values);
  // Has other first and last keys than `probe`, so that a filter on one key is not taken for a bug of position.
  const innerProbe = toSortedLines(groupRecords(probe).slice(1, -1));
  const transformExpected = (transform: (expected: Lines) => Lines) => async (input: Lines) =>
    transform(await getExpectedLines(oracle, input));
  const valueDiagnosers = aggregate.suspects?.(probe) ?? [];
  const diagnoseExtraLines = where(({ crashed }) => !crashed, diagnoseUnexpectedKeys, diagnoseRepeatedKey);
  const sizeDiagnosers = [
    diagnoseBlankLines,
    diagnoseExtraLines,
    createLargeInputDiagnoser((input) => neutralizeRecords(input, aggregate.values)),
    ...valueDiagnosers,
  ];
  const otherDiagnosers = [
    diagnoseOutputFormat,
    diagnoseNonZeroExit,
    behavesLike(
      reducerMistakes['last-key-lost'],
      transformExpected((lines) => lines.slice(0, -1)),
      probe,
      innerProbe,
    ),
    behavesLike(
      reducerMistakes['first-key-lost'],
      transformExpected((lines) => lines.slice(1)),
      probe,
      innerProbe,
    ),
    ...createStreamDiagnosers(oracle, probe),
    behavesLike(reducerMistakes['sum-under-wrong-key'], transformExpected(moveValuesToNextKey), probe),
    ...valueDiagnosers,
    createKeyDiagnoser(aggregate.values, keys, oracle),
    diagnoseExtraLines,
    createInputSeparatorDiagnoser(keys, probe),
    createNoOutputDiagnoser(probe),
    createLastKeyDiagnoser(aggregate.values),
  ];
  return [
    createTopKeysDiagnoser(aggregate.values, keys, oracle),
    branchOnSize(sizeDiagnosers, otherDiagnosers),
  ];
}

/** Replaces the long values of `input` with a baseline value, and non-ASCII characters with as many ASCII bytes. */
function neutralizeRecords(input: Lines, values: ValueCases): Lines {
  return input.map(splitAtLastTab).map(({ key, value }) => {
    const asciiKey = key.replace(/\P{ASCII}+/gu, (text) => 'z'.repeat(Buffer.byteLength(text)));
    return `${asciiKey}\t${value.length > MAX_NEUTRAL_VALUE_LENGTH ? values.plain[0] : value}`;
  });
}

/** Gives each of `lines` the key of the next one. The last line is unchanged. */
function moveValuesToNextKey(lines: Lines): Lines {
  const records = lines.map(splitAtLastTab);
  return records.map(({ key, value }, index) => `${records[index + 1]?.key ?? key}\t${value}`);
}

/** Detects that only the last key is missing, and confirms that it is printed when another key follows it. */
export function createLastKeyDiagnoser(values: ValueCases): Diagnoser {
  return async ({ input, expected, printed, crashed, printedOn }) => {
    if (crashed || !hasSameLines(expected.slice(0, -1), printed)) return undefined;
    const key = getKey(input.at(-1) ?? '');
    const probeOutput = (await printedOn([...input, `${key}9\t${values.plain[0]}`])) ?? [];
    const hasKey = (line: string): boolean => line.startsWith(key) && /^\s/.test(line.slice(key.length));
    // A combiner's `printed` comes from its second pass, so the key must also be missing after a single one.
    return (
      probeOutput.some(hasKey) && !(await printedOn(input))?.some(hasKey) && reducerMistakes['last-key-lost']
    );
  };
}

/** Detects output that has every expected line, and also lines whose keys are not in the input. */
const diagnoseUnexpectedKeys: Diagnoser = ({ input, expected, printed }) => {
  const { missing, extra } = diffLines(expected, printed);
  const inputKeys = new Set(input.map(getKey));
  if (missing.length > 0 || extra.some((line) => inputKeys.has(getKey(line)))) return undefined;
  const isPlaceholder = extra.every((line) => /^(None|null|-1|0|)\t0$/.test(line));
  return isPlaceholder ? reducerMistakes['placeholder-key'] : outputMistakes['extra-output'];
};

const diagnoseRepeatedKey: Diagnoser = ({ expected, printed }) =>
  printed.length > expected.length &&
  hasSameLines(listDistinctKeys(expected), listDistinctKeys(printed)) &&
  reducerMistakes['key-repeated'];

/** Detects a top-N filter: one key is missing, and on a longer input the program keeps the N keys with the largest results. */
function createTopKeysDiagnoser(values: ValueCases, keys: KeyCases, oracle: Oracle): Diagnoser {
  return async ({ expected, printed, crashed, printedOn }) => {
    const keptCount = printed.length;
    if (crashed || keptCount === 0 || keptCount !== expected.length - 1) return undefined;
    const groups = Array.from({ length: 2 * keptCount + 1 }, (_, index) => ({
      key: keys.nth(index),
      values: cycle([[values.plain[0]], values.plain.slice(1)], index),
    }));
    const topLines = await getExpectedLines(
      oracle,
      toSortedLines(groups.filter((_, index) => index % 2 === 1)),
    );
    const probeOutput = await printedOn(toSortedLines(groups));
    return probeOutput && hasSameLines(topLines, probeOutput) && reducerMistakes['top-keys-only'];
  };
}

/** Detects a program that prints no key for tab-separated input, but processes one of `WRONG_FORMATS`. */
export function createInputSeparatorDiagnoser(keys: KeyCases, probe: Lines): Diagnoser {
  return async ({ printedOn }) => {
    const containsKey = (lines: Lines | undefined): boolean =>
      lines?.some((line) => keys.plain.some((key) => line.includes(key))) ?? false;
    const probeOutput = await printedOn(probe);
    if (containsKey(probeOutput)) return undefined;
    const runOnFormat = (format: string): Promise<Lines | undefined> =>
      printedOn(
        probe
          .map(splitAtLastTab)
          .map((record) => format.replace(/[KV]/g, (part) => (part === 'K' ? record.key : record.value))),
      );
    // If the program crashes on every line that it cannot split, exit status 0 identifies its separator, even with no output.
    const crashesUnlessSplit = !probeOutput && !(await runOnFormat(UNSPLITTABLE_FORMAT));
    for (const format of WRONG_FORMATS) {
      const output = await runOnFormat(format);
      if (containsKey(output) || (crashesUnlessSplit && output && !format.includes('\t')))
        return reducerMistakes['wrong-input-separator'];
    }
    return undefined;
  };
}
