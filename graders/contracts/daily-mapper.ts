import type { MapperRules } from 'hadoop-streaming-grader';
import { parseDailyKey } from '../../reference/oracle/index.ts';
import { DAILY_CASES } from '../inputs/daily-cases.ts';
import { stepMessages } from '../messages/steps.ts';
import { columnDiagnosers } from './column-diagnosers.ts';
import { diagnoseDate, diagnosePath } from './daily-diagnosers.ts';
import { createLineClassifier } from './line-classifier.ts';

export const stripQueryString = (path: string): string => path.replace(/\?.*/s, '');

/**
 * A request whose method is a word and whose protocol is HTTP. Its query string is not empty, because correct
 * programs that keep query strings disagree on a final "?".
 */
const GRADED_REQUEST = /^\s*(?:\S+\s+){5}"[A-Za-z][\w-]*\s+[^\s?]+(?:\?\S+)?\s+HTTP\/V?\d(?:\.\d+)?"\s/;

/** Step 5's contract. The lab does not specify whether the path includes the query string, so both are accepted. */
export const DAILY_MAPPER: MapperRules = {
  prints: stepMessages.dailyRecord(),
  judge: createLineClassifier((line) => {
    const key = GRADED_REQUEST.test(line) ? parseDailyKey(line) : undefined;
    return key && [key.path, stripQueryString(key.path)].map((path) => `${key.date}\t${path}\t1`);
  }),
  cases: DAILY_CASES,
  suspects: [...columnDiagnosers, diagnoseDate, diagnosePath],
};
