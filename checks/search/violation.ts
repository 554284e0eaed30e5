import type { Text } from '../../runner/messages/message.ts';
import type { Mistake } from '../../runner/messages/mistake.ts';
import type { RunResult } from '../../runner/sandbox/sandbox.ts';
import type { Lines } from '../oracle/oracle.ts';
import type { Dimension } from './dimension.ts';

/** Runs the program in a new process, with `input` on stdin. */
export type Run = (input: Lines) => Promise<RunResult>;

/** Tests the program on `input`, using `run` for every process. Returns undefined if it passes. */
export type InputTest = (input: Lines, run: Run) => Promise<Violation | undefined>;

/** The part of a property that searching and shrinking need. */
export interface SearchRules {
  test: InputTest;
  /** Whether `input` is graded. The shrinker skips other inputs. */
  isValidInput: (input: Lines) => boolean;
  /** Returns shrink candidates with the same line count as `input`, largest simplification first. */
  generateShrinks: (input: Lines) => Iterable<Lines>;
  /** Returns the sizes of a shrunk `input` on which a failure may depend. The default is its line count and line length. */
  listDimensions?: (input: Lines) => Dimension[];
  /** Returns a note on the part of a shrunk `input` that causes the failure, confirmed with `passesOn`. */
  describeTrigger?: (input: Lines, passesOn: (input: Lines) => Promise<boolean>) => Promise<Text | undefined>;
}

export interface Violation {
  input: Lines;
  /** The run that failed the test. */
  result: RunResult;
  /** The expected stdout lines. Empty if the property does not specify them. */
  expected: Lines;
  /** The mistake that the failed test implies. A diagnoser's result takes precedence. */
  mistake?: Mistake;
  /** Returns the parts of `input` that the output difference points to. The shrinker tries them first. */
  getInitialCandidates?: () => Iterable<Lines>;
  /** The test that failed, if the property consists of several. The shrinker repeats only this one. */
  failedTest?: InputTest;
  describe: () => ViolationDescription;
}

export interface ViolationDescription {
  /** What the program did wrong. Used only if it exited with 0; otherwise its termination is described. */
  message: Text;
  /** Replace the expected and actual stdout in the report, for a property that tests something else. */
  expected?: Text;
  actual?: Text;
  /** What is unusual about the input. Follows the message. */
  note?: Text;
  /** Follows the hint. */
  hint?: Text;
  /** Returns the shell command that reproduces the violation. By default the input is piped to `programCommand`. */
  formatCommand?: (programCommand: string) => string;
}
