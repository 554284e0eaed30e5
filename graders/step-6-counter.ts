import {
  type Check,
  counterEquals,
  countsBrokenLines,
  defineStep,
  droppedLines,
  jobChecks,
  mapperProperties,
  outputCounts,
  programCheck,
  type ProgramContext,
} from 'hadoop-streaming-grader';
import { STATUS_MAPPER } from './contracts/status-mapper.ts';
import { stepMessages } from './messages/steps.ts';

const COUNTER = { group: 'Lab', name: 'BadLines' };

export default defineStep((lab) => {
  const file = lab.file('mapper');
  return [
    ...createCounterChecks(file),
    ...jobChecks({ ...lab.job('counted'), mapper: file }, [
      counterEquals({
        ...COUNTER,
        counts: stepMessages.brokenLines(),
        tally: 'status',
        expected: droppedLines,
      }),
      outputCounts({ tally: 'status', summed: true }),
    ]),
  ];
});

export function createCounterChecks(file: string): Check<ProgramContext>[] {
  return [
    programCheck({
      id: 'still-maps',
      file,
      title: stepMessages.stillMapsTitle({ file }),
      holds: mapperProperties(STATUS_MAPPER).all,
    }),
    programCheck({
      id: 'raises-counter',
      file,
      holds: countsBrokenLines(STATUS_MAPPER, COUNTER),
    }),
  ];
}
