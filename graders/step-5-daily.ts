import {
  type Check,
  defineStep,
  firstFieldTogether,
  jobChecks,
  mapperProperties,
  outputCounts,
  partitionedByFirstField,
  programCheck,
  type ProgramContext,
  reducerProperties,
} from 'hadoop-streaming-grader';
import { DAILY_MAPPER, stripQueryString } from './contracts/daily-mapper.ts';
import { DAILY_REDUCER } from './contracts/status-reducer.ts';
import { dailyMistakes } from './messages/mistakes.ts';
import { stepMessages } from './messages/steps.ts';

export default defineStep((lab) => [
  createDailyMapperCheck(lab.file('dailyMapper')),
  createTwoColumnCheck(lab.file('reducer')),
  ...jobChecks({ ...lab.job('daily'), mapper: lab.file('dailyMapper'), reducer: lab.file('reducer') }, [
    partitionedByFirstField({ reducers: 2, keyFields: 2, firstFieldWidth: 'yyyy-MM-dd'.length }),
    outputCounts({ tally: 'daily', orKeys: stripQueryString }),
    firstFieldTogether({
      id: 'dates-together',
      field: stepMessages.dateField(),
      mistake: dailyMistakes['date-spread'],
    }),
  ]),
]);

export function createDailyMapperCheck(file: string): Check<ProgramContext> {
  return programCheck({ id: 'daily-mapper', file, holds: mapperProperties(DAILY_MAPPER).all });
}

export function createTwoColumnCheck(file: string): Check<ProgramContext> {
  return programCheck({
    id: 'two-column-keys',
    file,
    title: stepMessages.twoColumnKeysTitle({ file }),
    holds: reducerProperties(DAILY_REDUCER).all,
  });
}
