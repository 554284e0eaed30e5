import type { Text } from '../../../runner/messages/message.ts';
import type { Diagnoser } from '../../diagnosis/diagnoser.ts';
import type { Generator } from '../../search/strategy.ts';

export interface KeyCases {
  /** Four or more baseline keys, in sorted order. A counterexample is shrunk toward them. */
  plain: readonly [string, string, string, string, ...string[]];
  /** Edge-case keys. Each list is a separate input, so that its keys come first, last and next to each other. */
  odd: readonly (readonly string[])[];
  random: Generator<string>;
  /** Returns the key at `index` of a sorted sequence, for the large inputs. */
  nth: (index: number) => string;
  /** Whether a key is graded. With it, keys are also built from a dictionary and from the program's constants. `TEXT_KEYS.random` implies any single column. */
  isValid?: (key: string) => boolean;
  /** Keys to add to that dictionary, such as unusual dates. Unlike `odd`, they do not affect partial credit. */
  dictionary?: readonly string[];
}

export interface ValueCases {
  /** Three or more baseline values, simplest first. */
  plain: readonly [string, string, string, ...string[]];
  /** Edge-case values, each tested alone, repeated and among baseline values. `odd[0]` is also tested on the last input line. The last element is the most frequent value in the large single-key group. */
  odd: readonly string[];
  /** Random values. They are also the remaining values of the large single-key group. */
  random: Generator<string>;
  /** The integers that are graded. With it, the program's numbers are also used as values. `SUM.values.random` implies its own range. */
  range?: IntegerRange;
}

/** Every integer from `min` to `max` is a graded value, if the values of each key add up to at most `maxSum`. */
export interface IntegerRange {
  min: number;
  max: number;
  maxSum: number;
}

/** The operation that a reducer applies to the values of one key. */
export interface Aggregate {
  /** The name of the result in the check's title, such as `sum`. */
  name: Text;
  values: ValueCases;
  /** Returns the expected value of a key. */
  reduce: (values: readonly string[]) => string;
  /** Whether `actual` is equivalent to `expected`. By default they must be the same text. */
  accepts?: (expected: string, actual: string) => boolean;
  /** Returns diagnosers of mistakes in this operation. `probe` is a short input on which to confirm them. */
  suspects?: (probe: readonly string[]) => Diagnoser[];
}
