// A student kit has no model solution. Its expected outputs are files that `grade kit` recorded.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createConfigError } from '../../runner/config/lab-errors.ts';
import type { Lab, PipelineStepConfig } from '../../runner/config/lab.ts';
import { splitLines } from '../../runner/hadoop/streaming/records.ts';
import { isFile } from '../../runner/utils/file-system.ts';
import type { Lines } from '../oracle/oracle.ts';
import type { ExpectedOutputs } from './expected-outputs.ts';
import { hashCase, type TestCase } from './test-case.ts';

export function getStoredOutputName(lab: Lab, step: PipelineStepConfig, inputIndex: number): string {
  return `step-${lab.config.steps.indexOf(step) + 1}-input-${inputIndex + 1}.txt`;
}

/** Reads the output for each of `labCases` from `directory`. No other case has one. */
export async function readStoredOutputs(
  lab: Lab,
  step: PipelineStepConfig,
  labCases: readonly TestCase[],
  directory: string,
): Promise<ExpectedOutputs> {
  const outputs = new Map<string, Lines>();
  for (const [index, testCase] of labCases.entries()) {
    const path = join(lab.resolve(directory), getStoredOutputName(lab, step, index));
    if (!isFile(path)) throw await createConfigError(lab, ['storedOutputs'], `expected a file at ${path}`);
    outputs.set(hashCase(testCase), splitLines(readFileSync(path, 'latin1')));
  }
  const problem = 'has no stored output for this input.';
  return {
    getOutput(testCase) {
      const lines = outputs.get(hashCase(testCase));
      return Promise.resolve(lines ? { lines } : { problem });
    },
    // `grade kit` has tested the model solution under the schedules.
    findScheduleProblem: (testCase) => Promise.resolve(outputs.has(hashCase(testCase)) ? undefined : problem),
  };
}
