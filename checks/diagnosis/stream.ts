// Diagnosers of mistakes in reading the input stream, which mappers and reducers share.
import { outputMistakes } from '../messages/mistakes/output.ts';
import { getExpectedLines, type Lines, type Oracle } from '../oracle/oracle.ts';
import { MAX_SMALL_INPUT_LINES } from '../search/shrink.ts';
import {
  behavesLike,
  curedBy,
  type Diagnoser,
  type DiagnosisContext,
  findFirstDiagnosis,
} from './diagnoser.ts';

const LONG_LINE_LENGTH = 200;

/** Returns diagnosers of lost and doubled lines. `probe` must be a short valid input with two equal lines. */
export function createStreamDiagnosers(oracle: Oracle, probe: Lines): Diagnoser[] {
  const getExpected = (input: Lines): Promise<Lines> => getExpectedLines(oracle, input);
  return [
    behavesLike(outputMistakes['first-line-skipped'], (input) => getExpected(input.slice(1)), probe),
    behavesLike(outputMistakes['last-line-lost'], (input) => getExpected(input.slice(0, -1)), probe),
    behavesLike(outputMistakes['repeated-lines-dropped'], (input) => getExpected([...new Set(input)]), probe),
    behavesLike(
      outputMistakes['output-doubled'],
      async (input) => (await getExpected(input)).flatMap((line) => [line, line]),
      probe,
    ),
  ];
}

export function createNoOutputDiagnoser(probe: Lines): Diagnoser {
  return behavesLike(outputMistakes['no-output'], () => [], probe);
}

/** Whether the shrunk input is still large, and neither of its halves fails. */
async function isSizeDependent({ input, failsOn }: DiagnosisContext): Promise<boolean> {
  const middle = input.length >> 1;
  const isLarge =
    input.length > MAX_SMALL_INPUT_LINES ||
    (middle > 0 && input.join('').length > MAX_SMALL_INPUT_LINES * LONG_LINE_LENGTH);
  return isLarge && !(await failsOn(input.slice(0, middle))) && !(await failsOn(input.slice(middle)));
}

/**
 * Calls `sizeDiagnosers` if the failure needs a large input, and `otherDiagnosers` if not. Almost any change to a
 * large input moves its boundaries, so a probe that passes there does not confirm a hypothesis about content.
 */
export function branchOnSize(
  sizeDiagnosers: readonly Diagnoser[],
  otherDiagnosers: readonly Diagnoser[],
): Diagnoser {
  return async (context) =>
    findFirstDiagnosis((await isSizeDependent(context)) ? sizeDiagnosers : otherDiagnosers, context);
}

/** Confirms that size is the only cause: the program also fails once `neutralizeInput` has removed every other feature. */
export function createLargeInputDiagnoser(neutralizeInput: (input: Lines) => Lines): Diagnoser {
  return async ({ input, failsOn }) =>
    (await failsOn(neutralizeInput(input))) && outputMistakes['large-input'];
}

export const diagnoseLongLine = curedBy(outputMistakes['long-line'], (line) =>
  line.length > LONG_LINE_LENGTH ? line.replace(/(.{1,8}?)\1{8,}/gu, '$1') : line,
);

export const diagnoseNonAsciiText = curedBy(outputMistakes['non-ascii-text'], (line) =>
  line.replace(/\P{ASCII}/gu, 'x'),
);
