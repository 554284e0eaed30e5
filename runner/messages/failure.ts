import { formatText, isText, type Text } from './message.ts';
import type { Mistake } from './mistake.ts';

/** `Value` is Text in a Failure, and string in a result. */
export interface Counterexample<Value = Text> {
  /** Never truncated, so that it fails again when replayed. Usually a few lines, but a size-dependent bug needs many. */
  input: string;
  expected: Value;
  actual: Value;
  /** A shell command that reproduces the failure in the directory of the student's scripts. */
  command?: string;
  /** The exception and the student's source line, if the program crashed. */
  crash?: string;
  pipeline?: PipelineTrace<Value>;
}

/** How a pipeline step ran on a counterexample. */
export interface PipelineTrace<Value = Text> {
  /** The input files. `input` is their concatenation. */
  files: { name: string; content: string }[];
  /** The splits, reducers, value order and combiner passes, as sentences. */
  schedule: Value;
  /** The records between the programs, in the order of the pipeline. Long ones are truncated. */
  stages: { title: Value; records: string }[];
}

/** The last lines of the stderr of a task of an unsuccessful job. */
export interface StderrExcerpt<Value = Text> {
  /** `task-log` is what the cluster recorded. `local-run` is from a run of the job's command by the grader. */
  source: 'task-log' | 'local-run';
  /** A sentence that names the source. */
  caption: Value;
  text: string;
}

/** The part of its points that a failed check earns. */
export interface Credit {
  /** From 0 to 1. A failed check never earns all of its points this way. */
  fraction: number;
  /** One sentence that explains `fraction`. */
  reason: Text;
}

type Awaitable<Value> = Value | Promise<Value>;

/** How a failure is scored. Its functions are called after all checks have run, and only if they can change a score. */
export interface FailureScoring {
  /** Measures partial credit. Without it, the check earns nothing. */
  getCredit?: () => Awaitable<Credit | undefined>;
  /** True if only a detail is wrong, such as a name. Checks that need this one still run. */
  isNearMiss?: boolean;
  /** Keys for the defects that this failure is charged for, such as `script:mapper.py`. */
  defects?: readonly string[];
  /** Returns the key in `chargedDefects` that alone explains this failure, if any. The check then keeps its points. */
  findCause?: (chargedDefects: ReadonlySet<string>) => Awaitable<string | undefined>;
}

export interface FailureDetails {
  /** Set only if the cause is confirmed: a wrong name is worse than none. */
  mistake?: Mistake;
  /** What to do next. Defaults to the hint of `mistake`. */
  hint?: Text;
  expected?: Text;
  actual?: Text;
  counterexample?: Counterexample;
  stderr?: StderrExcerpt;
  scoring?: FailureScoring;
}

/** The fields of a failure that accept Text. The others accept only strings. */
const TEXT_FIELDS = ['hint', 'expected', 'actual'];

/** Thrown by a check when the submission is wrong. Any other exception is an `error`, which is never charged to the student. */
export class Failure extends Error {
  override readonly name = 'Failure';

  /** `text` is a catalog message (a `messageId` and its data) or a lab's own string. `message` is its formatted form. */
  constructor(
    readonly text: Text,
    readonly details: FailureDetails = {},
  ) {
    super(isText(text) ? formatText(text) : text);
    // Validates here because a lab may be untyped JavaScript, and only this stack trace has the lab's line.
    const { mistake, counterexample, hint, expected, actual } = details;
    const fields = {
      hint,
      expected,
      actual,
      ...counterexample,
      pipeline: undefined,
      ...(mistake !== undefined && { 'mistake.id': mistake.id ?? null }),
    };
    const isValid = (name: string, value: unknown): boolean =>
      TEXT_FIELDS.includes(name) ? isText(value) : typeof value === 'string';
    const [name] =
      Object.entries(fields).find(([name, value]) => value !== undefined && !isValid(name, value)) ?? [];
    if (name !== undefined) throw new TypeError(`a Failure's ${name} must be a string`);
  }

  /** Compares by name, because a lab that is an ES package may import another installed copy of this class. */
  static override [Symbol.hasInstance](value: unknown): value is Failure {
    return value instanceof Error && value.name === 'Failure';
  }
}

/** A `.catch()` handler that returns undefined for a Failure and rethrows any other `error`. */
export function ignoreFailure(error: unknown): undefined {
  if (!(error instanceof Failure)) throw error;
}
