import { combinerProperty, defineStep, jobChecks, programCheck } from 'hadoop-streaming-grader';
import { createCombinedJobRules, getStatusJob } from './contracts/status-job.ts';
import { COMBINER_VALUES, STATUS_KEYS, STATUS_REDUCER } from './contracts/status-reducer.ts';

export default defineStep((lab) => [
  ...jobChecks(getStatusJob(lab, 'combined'), createCombinedJobRules(lab)),
  programCheck({
    id: 'combiner-laws',
    file: lab.file('reducer'),
    holds: combinerProperty({
      keys: STATUS_KEYS,
      values: COMBINER_VALUES,
      mustCombine: true,
      realInput: STATUS_REDUCER.realInput,
    }),
  }),
]);
