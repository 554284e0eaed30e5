import {
  type Check,
  combinerProperty,
  defineFuzz,
  programCheck,
  type ProgramContext,
} from 'hadoop-streaming-grader';
import { REDUCER_KEYS } from './contracts/status-reducer.ts';
import { createMapperChecks } from './step-1-mapper.ts';
import { createReducerChecks } from './step-2-reducer.ts';
import { createDailyMapperCheck, createTwoColumnCheck } from './step-5-daily.ts';
import { createCounterChecks } from './step-6-counter.ts';
import { createCrashCheck } from './step-7-crash.ts';

export default defineFuzz({
  // The lab has three mappers, and the file name selects the contract.
  mapper: (file, { config: { files } }) => {
    if (file === files.dailyMapper) return [createDailyMapperCheck(file)];
    if (file === files.crashMapper) return [createCrashCheck(file)];
    return chainChecks(createMapperChecks(file));
  },
  reducer: (file) => chainChecks(createReducerChecks(file)),
  combiner: (file) => [
    programCheck({ id: 'combiner-laws', file, holds: combinerProperty({ keys: REDUCER_KEYS }) }),
  ],
  'daily-mapper': (file) => [createDailyMapperCheck(file)],
  'two-column-reducer': (file) => [createTwoColumnCheck(file)],
  counter: (file) => chainChecks(createCounterChecks(file)),
  'crash-mapper': (file) => [createCrashCheck(file)],
});

/** Makes each check need the previous one. `grade fuzz` gives no score, so it stops at the first failure. */
function chainChecks(checks: Check<ProgramContext>[]): Check<ProgramContext>[] {
  return checks.map((check, index) => ({
    ...check,
    needs: checks
      .slice(0, index)
      .slice(-1)
      .map(({ id }) => id),
  }));
}
