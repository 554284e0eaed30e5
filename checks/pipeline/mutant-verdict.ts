import { Failure } from '../../runner/messages/failure.ts';
import { createStartFailure } from '../../runner/sandbox/resolve-command.ts';
import { pipelineMessages } from '../messages/pipeline.ts';
import { exitedWithZero } from '../search/run-result.ts';
import { BASELINE } from './schedule.ts';
import type { PipelineTester, PipelineViolation } from './tester.ts';

/**
 * Returns the failure of a mutant, with no shrinking, diagnosis or credit. A program that fails in the first
 * run, and with the same stderr on no input, cannot start: it says nothing about the lab's inputs.
 */
export async function createMutantFailure(
  { student }: PipelineTester,
  { outcome, schedule }: PipelineViolation,
): Promise<Failure> {
  const message = pipelineMessages.wrongOutput();
  if (outcome.kind !== 'failed-task' || outcome.result.ending.kind === 'limit' || schedule !== BASELINE)
    return new Failure(message);
  const result = await student.tasks.run({ ...outcome.request, input: Buffer.of() });
  // Each run has its own working directory.
  const normalizeStderr = (stderr: Buffer): string => stderr.toString().replace(/\S*\//g, '');
  return !exitedWithZero(result) && normalizeStderr(result.stderr) === normalizeStderr(outcome.result.stderr)
    ? createStartFailure(message)
    : new Failure(message);
}
