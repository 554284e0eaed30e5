import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { hasPipelineSteps, type Lab } from '../config/lab.ts';
import type { Dataset } from '../dataset/dataset.ts';
import { openBuiltInDataset, openDataset, openStudentDataset } from '../dataset/open-dataset.ts';
import { isInside } from '../files/file-tree.ts';
import type { Sandbox, SandboxOptions } from '../sandbox/sandbox.ts';
import { createStartupError } from '../sandbox/server/startup-error.ts';
import type { Submission } from '../submission/submission.ts';
import { isDirectory } from '../utils/file-system.ts';
import { createMemo, createRetryingMemo, memoizeOnce } from '../utils/memoize.ts';
import { DEFAULT_SEED, type SharedMemo } from './check.ts';
import { assertLogsBelongTo, assertSubmissionUsed, gradeOnStudentLogs, type StudentIds } from './due-logs.ts';
import type { FuzzRequest } from './fuzz/run-fuzz.ts';
import { gradeSubmission } from './grade-submission.ts';
import { type Plan, planSteps, type Selection } from './plan.ts';
import { createErrorResult, type Result, type StepResult } from './result.ts';

export interface GradingSessionOptions extends Pick<SandboxOptions, 'trustLevel'> {
  lab: Lab;
  /** The steps to grade. Defaults to every check of every step. */
  selection?: Selection;
  seed?: number;
  /** False under `--no-sandbox`. Defaults to true. */
  isolate?: boolean;
  /** Paths that programs must not read, in addition to the lab, its logs and its solutions. */
  hiddenPaths?: readonly (string | undefined)[];
  /** The directory of the logs. Defaults to the lab's `data.folder` if it exists, else to the built-in dataset. */
  logs?: string;
  /** Uses the built-in dataset even if a log directory exists. */
  useBuiltInDataset?: boolean;
  /** From `deriveCourseKey`. If set, each submission is graded on its student's own logs. Never printed or stored. */
  courseKey?: string;
  /** The normalized ids of the student or group whose submission is graded. */
  studentIds?: readonly string[];
  /** Replaces the dataset's own computation, so that the workers of a class run can share one. */
  getExpectedCounts?: Dataset['recount'];
  /** Replaces the session's own memo, so that the workers of a class run can share one. */
  computeShared?: SharedMemo;
  /** Replaces `gradeSubmission`, so that `--watch` can reuse the outcomes of checks. */
  grade?: typeof gradeSubmission;
}

/** A lab with its plan, dataset and sandbox. Each is created on first use and then serves every submission. */
export interface GradingSession {
  lab: Lab;
  seed: number;
  courseKey?: string;
  /** The absolute paths that the sandbox hides. */
  hiddenPaths: string[];
  /** Loads and validates the steps of `selection`, which defaults to the session's. */
  getPlan: (selection?: Selection) => Promise<Plan>;
  /** With a course key, returns the logs of the reserved id '', whose fingerprint identifies the course seed. */
  getDataset: () => Dataset;
  /** Opens the sandbox now. Otherwise it opens when a check first runs a program. */
  openSandbox: () => Promise<Sandbox>;
  /** Starts the sandbox ahead of `openSandbox`, which reports its notice or its error. */
  prestartSandbox: () => Promise<Sandbox | undefined>;
  /** Rejects only if the plan or the dataset is invalid. The caller closes `submission`. */
  gradeSubmission: (submission: Submission, selection?: Selection, students?: StudentIds) => Promise<Result>;
  /** Tests one program against the lab's contract for its role. */
  fuzzProgram: (request: FuzzRequest) => Promise<StepResult>;
}

export function createGradingSession(options: GradingSessionOptions): GradingSession {
  const {
    lab,
    trustLevel,
    logs,
    courseKey,
    getExpectedCounts,
    computeShared = createRetryingMemo(),
    grade = gradeSubmission,
    seed = DEFAULT_SEED,
    isolate = true,
  } = options;
  const hiddenPaths = listHiddenPaths(lab, [...(options.hiddenPaths ?? []), logs]);

  const memoizePlan = createMemo();
  const getPlan = (selection = options.selection): Promise<Plan> =>
    memoizePlan(JSON.stringify(selection), () => planSteps(lab, selection));

  const getDataset = memoizeOnce((): Dataset => {
    if (courseKey !== undefined) return openStudentDataset(lab, courseKey, '');
    const dataset = options.useBuiltInDataset ? openBuiltInDataset(lab) : openDataset(lab, logs);
    return getExpectedCounts ? { ...dataset, recount: getExpectedCounts } : dataset;
  });

  const startSandbox = memoizeOnce(async () => {
    const module = await import('../sandbox/open-sandbox.ts').catch((error: unknown) =>
      Promise.reject(createStartupError(error)),
    );
    return module.openSandbox({
      limits: lab.config.limits,
      trustLevel,
      isolate,
      hiddenPaths: [...hiddenPaths, ...(await listHiddenPipelineFiles(lab))],
    });
  });
  const openSandbox = memoizeOnce(async () => {
    const sandbox = await startSandbox();
    // A class run prints the notice once for all of its workers.
    if (sandbox.notice !== undefined && trustLevel !== 'class') process.stderr.write(`${sandbox.notice}\n`);
    return sandbox;
  });

  async function gradeOnDueLogs(
    submission: Submission,
    selection?: Selection,
    students: StudentIds = { ids: options.studentIds ?? [] },
  ): Promise<Result> {
    const plan = await getPlan(selection);
    const sharedDataset = getDataset();
    const gradeOnDataset = (dataset: Dataset): Promise<Result> =>
      grade({ plan, submission, dataset, openSandbox, computeShared, seed });
    try {
      if (courseKey !== undefined) {
        const openDataset = (id: string): Dataset => openStudentDataset(lab, courseKey, id);
        return await gradeOnStudentLogs(submission, students, { openDataset, gradeOnDataset });
      }
      for (const id of students.ids) assertLogsBelongTo(id, sharedDataset);
      const needsLogs =
        lab.config.data && plan.steps.some(({ checks }) => checks.some(({ cluster }) => cluster));
      if (needsLogs && trustLevel !== 'own') await assertSubmissionUsed(submission, sharedDataset);
    } catch (error) {
      return createErrorResult({ lab: lab.config.title, submission: submission.label, seed }, error);
    }
    return gradeOnDataset(sharedDataset);
  }

  return {
    lab,
    seed,
    courseKey,
    hiddenPaths,
    getPlan,
    getDataset,
    openSandbox,
    prestartSandbox: () => startSandbox().catch(() => undefined),
    gradeSubmission: gradeOnDueLogs,
    fuzzProgram: async (request) =>
      (await import('./fuzz/run-fuzz.ts')).runFuzz({ lab, seed, openSandbox }, request),
  };
}

/** Returns the absolute paths of the lab's directory, logs and solutions, and of `extraPaths`. */
function listHiddenPaths(lab: Lab, extraPaths: readonly (string | undefined)[]): string[] {
  const { data, selftest, solution } = lab.config;
  const labPaths = [
    dirname(lab.path),
    data?.folder,
    solution && lab.resolve(solution),
    ...Object.values(selftest ?? {}).map(lab.resolve),
  ];
  return [...new Set([...labPaths, ...extraPaths].flatMap((path) => (path ? resolve(path) : [])))];
}

/** Returns the real paths of the model solution's files and of the hidden inputs, which a link may put outside the lab. */
async function listHiddenPipelineFiles(lab: Lab): Promise<string[]> {
  if (!hasPipelineSteps(lab)) return [];
  const { listHiddenFiles, listSolutionFiles } = await import('../config/pipeline-paths.ts');
  const directories = listHiddenPaths(lab, [])
    .filter(isDirectory)
    .map((directory) => realpathSync(directory));
  // A file in a hidden directory needs no mount of its own, and could not get one.
  return [...listSolutionFiles(lab), ...(await listHiddenFiles(lab))].filter(
    (path) => !directories.some((directory) => isInside(path, directory)),
  );
}
