import { fileMistakes } from '../../messages/file-mistakes.ts';
import type { Plan } from '../plan.ts';
import type { TestCase } from './cases.ts';
import { type CaseResult, compareResult } from './compare-result.ts';

/** Returns the implicit case of every lab: the model solution passes each check that needs no cluster. */
export function createModelCases({ lab, steps }: Plan): TestCase[] {
  const passes = steps.filter(({ checks }) => checks.some(({ cluster }) => !cluster)).map(({ step }) => step);
  const source = lab.config.selftest?.solution ?? lab.config.solution ?? '';
  const description = 'It must pass every check that needs no cluster.';
  return passes.length > 0
    ? [{ source, name: 'the model solution', why: description, files: {}, passes, fails: {} }]
    : [];
}

/** Compares again without the steps whose file is missing: a model solution may omit a file, such as a report that quotes a job. */
export function ignoreStepsWithMissingFiles({ testCase, result }: CaseResult): CaseResult {
  const completeSteps = result.steps.filter(({ checks }) =>
    checks.every(({ mistake }) => mistake !== fileMistakes['file-missing'].id),
  );
  return compareResult({ ...testCase, passes: completeSteps.map(({ step }) => step) }, result);
}
