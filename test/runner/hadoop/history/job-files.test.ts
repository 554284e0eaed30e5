import { expect, test } from 'vitest';
import { hasJobName } from '../../../../runner/hadoop/history/job-files.ts';

const buildFileName = (name: string): string => `job_1_0001-2-root-${name}-3-3-1-SUCCEEDED-default-4.jhist`;
const LONG_JOB_NAME = 'a'.repeat(50);

test.each([
  [buildFileName('hdp%2Dstatus'), 'hdp-status', true],
  [buildFileName('hdp%2Dstatus%2Dcomb'), 'hdp-status', false],
  [buildFileName(LONG_JOB_NAME), LONG_JOB_NAME, false],
  ['job_1_0001.jhist', 'hdp-status', false],
])('hasJobName(%s, %s) is %s', (fileName, jobName, expected) => {
  expect(hasJobName({ history: [`done/${fileName}`] }, jobName)).toBe(expected);
});
