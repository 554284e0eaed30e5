import type { ReferenceProgram, Role } from '../../runner/engine/check.ts';
import { getStderrTail } from '../../runner/sandbox/runtimes/runtime.ts';
import { behavesLike, type Diagnoser } from '../diagnosis/diagnoser.ts';
import { diagnoseOutputFormat } from '../diagnosis/output-format.ts';
import { createNoOutputDiagnoser, createStreamDiagnosers } from '../diagnosis/stream.ts';
import { diagnoseNonZeroExit } from '../diagnosis/termination.ts';
import { referenceMessages } from '../messages/fuzz.ts';
import { pipelineMistakes } from '../messages/mistakes/pipeline.ts';
import { reducerMistakes } from '../messages/mistakes/reducer.ts';
import { describeDifference } from '../oracle/difference.ts';
import { encodeLines, getExpectedLines, type Lines, type Oracle } from '../oracle/oracle.ts';
import { compareOutput } from '../pipeline/compare-output.ts';
import type { Property } from '../properties/property.ts';
import { exitedWithZero, getStdoutLines } from '../search/run-result.ts';
import { createPartitionStrategy, createSplitStrategy, groupLines } from './sample-inputs.ts';

const PROBE_LINE_COUNT = 8;

/**
 * Returns the property that a program prints the lines of `reference`, in any order, on parts of `sample`. A part
 * on which `reference` fails is not tested. Throws if it fails on the whole sample.
 */
export async function createReferenceProperty(
  role: Role,
  reference: ReferenceProgram,
  sample: Lines,
  tolerance?: number,
): Promise<Property> {
  const isReducer = role === 'reducer';
  const lines = isReducer ? groupLines(sample).flat() : sample;
  await assertReferenceSucceeds(reference, lines);
  const getExpected = async (input: Lines): Promise<Lines | undefined> => {
    const result = await reference.program.run(encodeLines(input));
    return exitedWithZero(result) ? getStdoutLines(result, Infinity) : undefined;
  };
  const oracle: Oracle = (inputs) =>
    Promise.all(inputs.map(async (input) => ({ alternatives: [(await getExpected(input)) ?? []] as const })));
  const probe = lines
    .slice(0, PROBE_LINE_COUNT)
    .flatMap((line, index) => (index === 1 ? [line, line] : line));
  return {
    getTitle: (file) => referenceMessages.title({ file, reference: reference.name }),
    role,
    strategies: [isReducer ? createPartitionStrategy(lines) : createSplitStrategy(lines)],
    isValidInput: (input) => input.length > 0,
    generateShrinks: () => [],
    test: async (input, run) => {
      const [result, expected] = await Promise.all([run(input), getExpected(input)]);
      if (!expected) return undefined;
      const actual = getStdoutLines(result, 2 * encodeLines(expected).length);
      const difference = compareOutput(expected, actual, { tolerance });
      if (exitedWithZero(result) && !difference) return undefined;
      return { input, result, expected, describe: () => ({ message: describeDifference(expected, actual) }) };
    },
    diagnosers: [
      diagnoseOutputFormat,
      diagnoseNonZeroExit,
      ...(isReducer ? createKeyDiagnosers(oracle, lines) : []),
      ...createStreamDiagnosers(oracle, probe),
      createNoOutputDiagnoser(probe),
      ...(isReducer ? [diagnoseValueOrder] : []),
    ],
  };
}

async function assertReferenceSucceeds({ name, program }: ReferenceProgram, input: Lines): Promise<void> {
  const result = await program.run(encodeLines(input));
  if (exitedWithZero(result)) return;
  const details =
    result.ending.kind === 'limit'
      ? [`It exceeded limits.${result.ending.limit}.`]
      : getStderrTail(result.stderr);
  throw new Error([`--reference ${name} fails on --input.`, ...details].join('\n'));
}

function createKeyDiagnosers(oracle: Oracle, lines: Lines): Diagnoser[] {
  const probe = groupLines(lines)
    .slice(0, PROBE_LINE_COUNT)
    .flatMap((group) => group.slice(0, PROBE_LINE_COUNT));
  const omitGroup = (index: number) => (input: Lines) =>
    getExpectedLines(oracle, groupLines(input).toSpliced(index, 1).flat());
  return [
    behavesLike(reducerMistakes['last-key-lost'], omitGroup(-1), probe),
    behavesLike(reducerMistakes['first-key-lost'], omitGroup(0), probe),
  ];
}

/** Detects a program that passes if each key's values are reversed, and that itself prints other lines then. */
const diagnoseValueOrder: Diagnoser = async ({ input, printed, passesOn, printedOn }) => {
  const reversed = groupLines(input).flatMap((group) => group.toReversed());
  const output = await printedOn(reversed);
  return (
    output &&
    compareOutput(printed, output, {}) &&
    (await passesOn(reversed)) &&
    pipelineMistakes['relies-on-value-order']
  );
};
