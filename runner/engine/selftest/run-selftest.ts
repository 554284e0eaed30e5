import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { hasPipelineSteps, type Lab } from '../../config/lab.ts';
import { openSubmission } from '../../submission/open-submission.ts';
import { readSubmissionFiles } from '../../submission/submission.ts';
import { UsageError } from '../../utils/errors.ts';
import { createRetryingMemo } from '../../utils/memoize.ts';
import { createGradingSession } from '../session.ts';
import { createCaseSubmission, readCases, type TestCase } from './cases.ts';
import { type CaseResult, compareResult } from './compare-result.ts';
import { createModelCases, ignoreStepsWithMissingFiles } from './model-case.ts';
import { type MutationReport, runMutants } from './run-mutants.ts';

export interface SelftestOptions {
  only?: string;
  /** Returns false for a case to leave out. */
  isSelected?: (testCase: TestCase) => boolean;
  /** The maximum number of mutants. Without it, none is graded. */
  mutants?: number;
  seed: number;
  sandbox: boolean;
}

export interface SelftestResult {
  caseResults: CaseResult[];
  /** False if only the model solution was graded as a case. */
  hasCases: boolean;
  mutationReport?: MutationReport;
}

/** The value of `only` that selects the model solution and its mutants. */
const ONLY_MUTANTS = 'mutants';

/** Grades each of the lab's cases and compares the result with the expected verdict. Then grades the mutants of a pipeline lab. */
export async function runSelftest(lab: Lab, options: SelftestOptions): Promise<SelftestResult> {
  const { only, seed, sandbox: isolate } = options;
  const { solution, cases } = resolveSelftestDirectories(lab);
  const selectsMutants = hasPipelineSteps(lab) && (only === undefined || only === ONLY_MUTANTS);
  const hasCases = cases !== undefined && !(selectsMutants && only !== undefined);
  const listedCases = hasCases ? readCases(cases, lab) : [];
  if (hasCases && listedCases.length === 0)
    throw new UsageError(`There is no case in a *.cases.yaml file below ${cases}.`);
  const computeShared = createRetryingMemo();
  const session = createGradingSession({
    lab,
    seed,
    isolate,
    computeShared,
    trustLevel: 'own',
    useBuiltInDataset: true,
  });
  const modelCases = createModelCases(await session.getPlan());
  const selectedCases = [...modelCases, ...listedCases]
    .filter(({ source, name }) => selectsMutants || `${source} ${name}`.includes(only ?? ''))
    .filter(options.isSelected ?? (() => true));
  if (selectedCases.length === 0) throw new UsageError(`No case in ${cases ?? lab.path} matches "${only}".`);

  const { files: solutionFiles } = await readSubmissionFiles(lab, openSubmission(lab, { path: solution }));

  async function gradeCase(testCase: TestCase): Promise<CaseResult> {
    const steps = [...testCase.passes, ...Object.keys(testCase.fails).map(Number)];
    const selection = { steps, codeOnly: testCase.submission === undefined };
    const submission = await createCaseSubmission(lab, solutionFiles, testCase);
    try {
      const caseResult = compareResult(testCase, await session.gradeSubmission(submission, selection));
      return modelCases.includes(testCase) ? ignoreStepsWithMissingFiles(caseResult) : caseResult;
    } finally {
      await submission.close();
    }
  }

  // Exceeds the core count, because a sleeping program uses no CPU.
  const caseResults = await pLimit(availableParallelism() + 2).map(selectedCases, gradeCase);
  const modelPasses = caseResults
    .slice(0, modelCases.length)
    .every(({ mismatches }) => mismatches.length === 0);
  if (!selectsMutants || !modelPasses || !options.mutants) return { caseResults, hasCases };
  return { caseResults, hasCases, mutationReport: await runMutants(session, computeShared, options.mutants) };
}

function resolveSelftestDirectories(lab: Lab): { solution: string; cases?: string } {
  const { selftest, solution } = lab.config;
  if (!selftest && solution !== undefined && hasPipelineSteps(lab))
    return { solution: lab.resolve(solution) };
  if (!selftest) throw new Error(`${lab.path} has no "selftest" key, so there are no known cases to grade.`);
  const directories = { solution: lab.resolve(selftest.solution), cases: lab.resolve(selftest.cases) };
  const missing = Object.values(directories).find((directory) => !existsSync(directory));
  if (missing === undefined) return directories;
  throw new Error(
    `There is no ${missing}. An installed package holds no solutions: run the built-in lab's selftest from a checkout.`,
  );
}
