import type { Language } from '../messages/language.ts';
import type { Limits } from '../sandbox/sandbox.ts';

/** lab.yaml, as lab.schema.json describes it, with the defaults of `applyDefaults`. */
export interface LabConfig {
  title: string;
  /** The directory of the model solution of the pipeline steps. */
  solution?: string;
  /** In a student kit, the directory of the outputs that replace `solution`. */
  storedOutputs?: string;
  /** If undefined, the current directory. */
  workspace?: string;
  hdfs: string;
  files: Record<string, string>;
  jobs: Record<string, JobSpec>;
  data?: DataConfig;
  limits: Limits;
  fuzz?: string;
  selftest?: { solution: string; cases: string };
  recordedJobs?: string;
  /** The lab's own catalog for each language. */
  messages?: Partial<Record<Language, string>>;
  scoring?: Partial<ScoringConfig>;
  steps: StepConfig[];
}

/** Each weight is a fraction of a failed check's points. */
export interface ScoringConfig {
  /** False for all-or-nothing: every failed check earns 0. */
  partialCredit: boolean;
  /** For a program that is right on the lab's real input. */
  realInput: number;
  /** For a program, multiplied by the fraction of the kinds of generated input that it gets right. */
  generatedInput: number;
  /** For a job's output, multiplied by how much of it is right. */
  jobOutput: number;
  /** For a near miss, such as a job with another name. */
  nearMiss: number;
}

const DEFAULT_SCORING: ScoringConfig = {
  partialCredit: true,
  realInput: 0.5,
  generatedInput: 0.3,
  jobOutput: 0.7,
  nearMiss: 0.5,
};

export function getScoringConfig({ config }: Lab): ScoringConfig {
  return { ...DEFAULT_SCORING, ...config.scoring };
}

export interface JobSpec {
  name: string;
  input: string;
  output: string;
}

export interface DataConfig {
  module: string;
  folder: string;
  files: string[];
  /** With `lines`, determines the built-in dataset. */
  seed: number;
  /** One line count for all files, or one for each file. */
  lines: number | number[];
}

export type StepConfig = GraderStepConfig | PipelineStepConfig;

export interface GraderStepConfig {
  title: string;
  grader: string;
  /** By check id. */
  points: Record<string, number>;
  /** The `mapred streaming` command of `grade run --step`. `{role}` is the name that `files` gives that role. */
  command?: string;
}

export interface PipelineStepConfig {
  title: string;
  points: number;
  pipeline: (string | StageConfig)[];
  pipelineFile?: string;
  inputs: InputConfig[];
  /** The side files of every entry of `inputs` that has none of the same name. */
  sideFiles?: Record<string, string>;
  generator?: string;
  validator?: string;
  compare?: CompareConfig;
}

export interface StageConfig {
  command: string;
  repeat?: number;
  saveAs?: string;
}

export interface InputConfig {
  /** Files, directories and globs, relative to lab.yaml. */
  files: string[];
  /** Paths relative to lab.yaml, by name in a task's working directory. */
  sideFiles?: Record<string, string>;
  env?: Record<string, string | number | boolean>;
  hidden?: boolean;
}

export interface CompareConfig {
  order?: 'any' | 'exact';
  tolerance?: number;
}

export function isPipelineStep(step: StepConfig): step is PipelineStepConfig {
  return 'pipeline' in step;
}

export interface Lab {
  /** The absolute path of lab.yaml. */
  path: string;
  config: LabConfig;
  /** Returns the file name that lab.yaml assigns to `role`, such as `mapper`. */
  file: (role: string) => string;
  /** Returns the job that lab.yaml assigns to `role`, with `input` and `output` as absolute HDFS paths. */
  job: (role: string) => JobSpec;
  /** Returns the absolute path of `reference`: a path relative to lab.yaml, or `builtin:PATH` in this package. */
  resolve: (reference: string) => string;
}

/** Returns every job of `lab`, in the order of lab.yaml. */
export function getJobSpecs(lab: Lab): JobSpec[] {
  return Object.keys(lab.config.jobs).map((role) => lab.job(role));
}

/** Returns the directory that is graded if no submission is named. */
export function getWorkspace({ config }: Lab): string {
  return config.workspace ?? process.cwd();
}

export function hasPipelineSteps({ config }: Lab): boolean {
  return config.steps.some(isPipelineStep);
}

/** The extensions of programs and their modules. */
export const SCRIPT_EXTENSION = /\.(py|[cm]?js|ts|(ba|z)?sh|awk|sed|rb|p[lm]|php|lua|r|java|c)$/i;

/** Returns the names of the files that students submit: `files`, each `pipelineFile`, and the scripts in each `pipeline`. */
export function listSubmittedFiles({ config }: Lab): string[] {
  const pipelineFiles = config.steps.filter(isPipelineStep).flatMap(({ pipeline, pipelineFile = [] }) =>
    pipeline
      .flatMap((stage) => (typeof stage === 'string' ? stage : stage.command).split(/[\s'",]+/))
      .filter((word, index, words) =>
        word.startsWith('./')
          ? /^-(mapper|combiner|reducer)$/.test(words[index - 1] ?? '') || SCRIPT_EXTENSION.test(word)
          : SCRIPT_EXTENSION.test(word),
      )
      .map((word) => word.replace(/.*\//, ''))
      .concat(pipelineFile),
  );
  return [...new Set([...Object.values(config.files), ...pipelineFiles])];
}
