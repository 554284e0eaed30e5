import type { Dataset } from '../../../runner/dataset/dataset.ts';
import type { Memo } from '../../../runner/utils/memoize.ts';
import type { Lines } from '../../oracle/oracle.ts';
import type { Run } from '../../search/violation.ts';

/** The means to measure one program. Each measurement depends only on the program's behavior. */
export interface CreditContext {
  run: Run;
  /** Memoizes per program. */
  once: Memo;
  /** Undefined if the lab has no dataset. */
  dataset?: Dataset;
  /** The aspects of the property's predecessors that the program violates. */
  failedAspects: readonly Aspect[];
  /** Returns the inputs of the property's strategies. */
  listInputs: () => Promise<Lines[]>;
  /** Omits the source-guided inputs. Use it to count kinds, so that more constants cannot raise a score. */
  listCommonInputs: () => Promise<Lines[]>;
}

/** A part of a contract that a program can get wrong independently of the other parts. */
export type Aspect = 'valid-lines' | 'broken-lines' | 'values' | 'keys' | 'large-input';

export interface Measurement {
  /** True if the other fields disregard a defect of the output format, or one extra or missing line. */
  isNearMiss: boolean;
  /** Undefined if there is no real input for the property. */
  passesRealInput: boolean | undefined;
  /** For each kind of generated input, whether the program passes. */
  passesByKind: readonly boolean[];
}

/** How the violation of a property is scored. */
export interface CreditRules {
  aspect?: Aspect;
  /** False if the program cannot run, or its output is empty, constant or a copy of its input. It then earns nothing. */
  isFunctional: (context: CreditContext) => Promise<boolean>;
  /** Returns undefined if the program earns no credit. */
  measure: (context: CreditContext) => Promise<Measurement | undefined>;
  /** Returns `input` without the cases that expose the defects of `failedAspects`. */
  isolateInput?: (context: CreditContext, input: Lines) => Promise<Lines>;
  /** Whether the property holds if the defects of `failedAspects` are disregarded. */
  holdsInIsolation?: (context: CreditContext) => Promise<boolean>;
  /** Set if a failed check with other rules on the same script can explain a violation of this property. */
  sharedCause?: {
    /** The aspect or role of that check. */
    name: Aspect | 'reducer';
    /** Whether it explains the violation in this program. The default is true. */
    confirm?: (context: CreditContext) => Promise<boolean>;
  };
}
