import {
  type Check,
  crashesOnlyOn,
  defineStep,
  failedJobChecks,
  jobChecks,
  outputCounts,
  programCheck,
  type ProgramContext,
} from 'hadoop-streaming-grader';
import { CRASH_MAPPER } from './contracts/crash-mapper.ts';

export default defineStep((lab) => [
  createCrashCheck(lab.file('crashMapper')),
  ...failedJobChecks({
    ...lab.job('crashed'),
    idFile: lab.file('crashId'),
    mapper: lab.file('crashMapper'),
    mapAttempts: 1,
    rerun: lab.job('rerun'),
    tally: 'status',
  }),
  ...jobChecks({ ...lab.job('rerun'), mapper: lab.file('mapper') }, [
    outputCounts({ tally: 'status', summed: true }),
  ]),
]);

export function createCrashCheck(file: string): Check<ProgramContext> {
  return programCheck({ id: 'crashes-on-path', file, holds: crashesOnlyOn(CRASH_MAPPER) });
}
