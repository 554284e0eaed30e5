import type { Lab, PipelineStepConfig } from '../config/lab.ts';
import type { Dataset } from '../dataset/dataset.ts';
import type { Text } from '../messages/message.ts';
import type { Program, ProgramFiles, SandboxSession } from '../sandbox/sandbox.ts';
import type { Submission } from '../submission/submission.ts';
import type { ReviewItem } from './result.ts';

/** Constant, so that regrading never changes a grade. */
export const DEFAULT_SEED = 42;

/** The default number of random cases for each property. */
export const DEFAULT_RUNS = 100;

/** The default number of mutants that `grade selftest` grades. */
export const DEFAULT_MUTANT_COUNT = 60;

/** The parameters of a property test. Equal parameters generate equal inputs. */
export interface Search {
  seed: number;
  /** The number of random cases, in addition to the fixed ones. */
  runs: number;
}

/** The context of a check on a program. It has no submission, so `grade fuzz` can supply it too. */
export interface ProgramContext {
  lab: Lab;
  search: Search;
  /** Returns the student's script `file` as a program, or throws a Failure if it is missing. `role` and `inputFile` select Hadoop's task variables. */
  program: (file: string, role?: Role, inputFile?: string) => Promise<Program>;
  /** Calls `compute` once for each `key`, across all checks of one submission. */
  once: <T>(key: unknown, compute: () => T) => T;
  /** Adds `advice` to the result of the check, without changing its status or score. */
  advise: (advice: Text) => void;
}

/** Calls `compute` once for each `key`, across all submissions and all workers of a class. The value must be JSON. */
export type SharedMemo = <Value>(key: string, compute: () => Promise<Value>) => Promise<Value>;

export interface CheckContext extends ProgramContext {
  submission: Submission;
  dataset: Dataset;
  /** Opens a sandbox session that shares no process and no memory with any other. It is closed when grading ends. */
  openSandboxSession: (files: ProgramFiles) => Promise<SandboxSession>;
  computeShared: SharedMemo;
  /** True for a mutant of `grade selftest`, whose failure needs no counterexample and no credit. */
  isMutant?: boolean;
  /** Lists the submission for review by staff. It changes no status and no score. */
  requestReview: (item: ReviewItem) => void;
  /** Records that a step was graded on the job `jobId`, so that a class run can find jobs that students share. */
  creditJob: (jobId: string) => void;
}

export interface Check<Context = CheckContext> {
  /** The key of the check under the step's `points` in lab.yaml. */
  id: string;
  /** The requirement that the check tests, as a sentence. */
  title: Text;
  /** The ids of earlier checks of the step. This check is skipped unless all of them pass. */
  needs?: readonly string[];
  /** True if the check reads HDFS output or job history. `--code-only` excludes it. */
  cluster?: boolean;
  /** Passes by returning, and fails by throwing a Failure. */
  run: (context: Context) => Promise<void> | void;
}

/** The default export of a grader module. */
export type Step = (lab: Lab) => readonly Check[];

/** The default export of PIPELINE_MODULE: validates a step that has `pipeline`, and returns its one check. */
export type PipelineStep = (lab: Lab, step: PipelineStepConfig) => Promise<Check>;

/** An export of PIPELINE_MODULE: returns the model solution's output for each visible input of `step`, by file name. */
export type OutputRecorder = (
  step: PipelineStepConfig,
  context: CheckContext,
) => Promise<Map<string, Buffer>>;

export function defineStep(step: Step): Step {
  return step;
}

export const ROLES = ['mapper', 'reducer', 'combiner'] as const;
export type Role = (typeof ROLES)[number];

/** The default export of lab.yaml's `fuzz` module: for each contract, a function that returns the checks on `file`. A contract has a role's name or any other. */
export type Fuzz = Partial<Record<string, (file: string, lab: Lab) => readonly Check<ProgramContext>[]>>;

export interface ReferenceProgram {
  name: string;
  program: Program;
}

/** The default export of SAMPLE_FUZZ_MODULE: returns the check of `grade fuzz` that needs no lab. */
export type SampleFuzz = (options: {
  role: Role;
  file: string;
  reference?: ReferenceProgram;
  sample?: readonly string[];
  tolerance?: number;
}) => Promise<Check<ProgramContext>>;

export function defineFuzz(fuzz: Fuzz): Fuzz {
  return fuzz;
}
