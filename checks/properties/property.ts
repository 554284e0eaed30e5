import type { Role } from '../../runner/engine/check.ts';
import type { Text } from '../../runner/messages/message.ts';
import type { RunResult } from '../../runner/sandbox/sandbox.ts';
import type { Diagnoser, DiagnosisContext } from '../diagnosis/diagnoser.ts';
import type { InputStrategy } from '../search/strategy.ts';
import type { SearchRules } from '../search/violation.ts';
import type { CreditRules } from './credit/rules.ts';

/** A condition that a correct program meets on every graded input. */
export interface Property extends SearchRules {
  /** Returns the default title of a check on the script `file`. */
  getTitle: (file: string) => Text;
  /** Selects the task's environment variables. The default is `mapper`. */
  role?: Role;
  /** Work that needs no program. It runs while the sandbox starts. */
  prepare?: () => Promise<void>;
  /** Their inputs are tested in order, up to the first violation. */
  strategies: readonly InputStrategy[];
  /** Called in order on the shrunk violation. The first mistake returned is reported. */
  diagnosers: readonly Diagnoser[];
  /** Returns a sentence on the values that a shrunk violation depends on. It replaces the violation's note. */
  describeCondition?: (context: DiagnosisContext) => Promise<Text | undefined>;
  /** Properties of simpler input, which are tested first. If their violations explain this one's, theirs is reported. */
  predecessors?: readonly Property[];
  /** Without it, a violation earns no partial credit and is charged in every check that finds it. */
  credit?: CreditRules;
  /** Tested only if the property holds. */
  advice?: readonly Advice[];
}

/** An ungraded test: `text` is shown if `isFine` rejects the result of a run on `input`. */
export interface Advice {
  input: Buffer;
  isFine: (result: RunResult) => boolean;
  text: Text;
}
