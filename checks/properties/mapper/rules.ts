import type { Text } from '../../../runner/messages/message.ts';
import type { Diagnoser } from '../../diagnosis/diagnoser.ts';
import { quoteExcerpt } from '../../messages/excerpts.ts';
import type { LineClassifier } from '../../oracle/mapper.ts';
import type { Generator } from '../../search/strategy.ts';
import type { Advice } from '../property.ts';
import type { LineFormat } from './guided/line-format.ts';

/** The lines from which a mapper's inputs are built. `valid` and `broken` are tested with every seed. */
export interface LineCases {
  /** The first is the baseline: a counterexample is shrunk toward it, column by column. */
  valid: readonly [string, ...string[]];
  /** Lists of lines from `valid` that each count as one kind for partial credit. Any other line is a kind of its own. */
  validKinds?: readonly (readonly string[])[];
  broken: readonly string[];
  /** Random lines, valid and broken. */
  random: Generator<string>;
  /** Returns a distinct valid line for each `index`, for the large inputs. By default `valid` is repeated. */
  nth?: (index: number) => string;
  /** The fields that the source-guided search varies. By default they are the words and numbers of the baseline line. */
  format?: LineFormat;
  /** Set it if lines consist of whitespace-separated columns, so that failures refer to them. `blank` is the text of an empty column. */
  columns?: { blank: string };
}

export interface MapperRules {
  /** The record for a valid line, as shown in the title, such as `word<TAB>1`. */
  prints: Text;
  /** Classifies a line, and gives the expected records of a valid one. */
  judge: LineClassifier;
  cases: LineCases;
  /** Diagnosers of the lab's own mistakes. They are called only if every input line is valid. */
  suspects?: readonly Diagnoser[];
  advice?: readonly Advice[];
}

/**
 * Throws if `judge` disagrees with the list that a case is in. Validates the baseline line now, and returns a
 * function that validates the other cases. The error is created here so that its stack has the lab's own line.
 */
export function validateCases({ judge, cases }: MapperRules): () => void {
  const error = new TypeError();
  const assertKind = (kind: 'valid' | 'broken', lines: readonly string[]): void => {
    const mismatch = lines.find((line) => {
      const verdict = judge(line);
      return verdict?.kind !== kind || (verdict.kind === 'valid' && !Array.isArray(verdict.readings));
    });
    if (mismatch === undefined) return;
    const expectedShape = `{ kind: '${kind}', ${kind === 'valid' ? 'readings: [record]' : 'reason'} }`;
    error.message = `expected judge() to give ${expectedShape} for a ${kind} case, but it does not for ${quoteExcerpt(mismatch)}`;
    throw error;
  };
  assertKind('valid', cases.valid.slice(0, 1));
  return () => {
    assertKind('valid', cases.valid);
    assertKind('broken', cases.broken);
  };
}
