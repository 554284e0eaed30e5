import {
  adviseUnless,
  type KeyCases,
  type ReducerRules,
  sampleCountRecords,
  SUM,
  TEXT_KEYS,
  type ValueCases,
} from 'hadoop-streaming-grader';
import { DAILY_KEYS } from '../inputs/daily-cases.ts';
import { stepMessages } from '../messages/steps.ts';

const STATUS_CODES = Array.from({ length: 900 }, (_, index) => String(100 + index));

/**
 * Arbitrary text keys. The baseline keys are statuses, so a reducer that converts keys to numbers fails only
 * the check on text keys.
 */
export const REDUCER_KEYS: KeyCases = {
  ...TEXT_KEYS,
  plain: ['200', '301', '404', '500', '503'],
  odd: [...TEXT_KEYS.odd, STATUS_CODES],
};

/** Keys for step 4's combiner: statuses only, because step 2 already tests other text. */
export const STATUS_KEYS: KeyCases = {
  ...REDUCER_KEYS,
  odd: [],
  nth: (index) => String(600 + (index % 400)),
  random: (fc) => fc.integer({ min: 100, max: 999 }).map(String),
  isValid: (key) => /^[1-9]\d\d$/.test(key),
};

/** Values for step 4's combiner. A partial sum becomes a count, so no sum exceeds step 2's largest count. */
export const COMBINER_VALUES: ValueCases = {
  plain: ['1', '2', '6', '3'],
  odd: ['10', '999', '1234567'],
  random: (fc) => fc.integer({ min: 1, max: 1000 }).map(String),
  range: { min: 1, max: 10 ** 12, maxSum: 10 ** 12 },
};

/** Dates that are confusable with the next one, or special to a calendar. */
const CALENDAR_DATES = [
  ...[
    '1999-12-31',
    '2000-01-01',
    '2000-02-29',
    '2012-12-12',
    '2024-02-29',
    '2024-12-30',
    '2025-01-11',
    '2025-11-01',
  ],
  ...[
    '2025-12-28',
    '2025-12-29',
    '2025-12-31',
    '2026-01-01',
    '2026-01-02',
    '2026-02-01',
    '2026-02-28',
    '2027-01-01',
  ],
  ...[
    '2027-01-03',
    '2027-01-10',
    '2027-01-31',
    '2027-02-01',
    '2038-01-20',
    '2069-01-01',
    '2099-12-31',
    '2100-01-01',
  ],
  ...Array.from({ length: 12 }, (_, index) => `2030-${String(index + 1).padStart(2, '0')}-15`),
  ...Array.from({ length: 31 }, (_, index) => `2031-07-${String(index + 1).padStart(2, '0')}`),
];

/** Whether mapper2.py can print `key` for a graded line: a real date, a tab and a path. */
function isDailyKey(key: string): boolean {
  const date = /^(\d{4}-\d\d-\d\d)\t\/(?!\/)[^\s#;"]*$/.exec(key)?.[1];
  return (
    date !== undefined &&
    date >= '1970' &&
    date < '2101' &&
    new Date(date).toJSON()?.startsWith(date) === true
  );
}

/** Step 5's contract for the reducer. */
export const DAILY_REDUCER: ReducerRules = {
  aggregate: SUM,
  keys: { ...DAILY_KEYS, isValid: isDailyKey, dictionary: CALENDAR_DATES.map((date) => `${date}\t/cart`) },
  realInput: sampleCountRecords('daily'),
};

/** Step 2's contract. */
export const STATUS_REDUCER: ReducerRules = {
  aggregate: SUM,
  keys: REDUCER_KEYS,
  realInput: sampleCountRecords('status'),
  advice: [
    adviseUnless([], [], stepMessages.emptyInputAdvice()),
    adviseUnless(
      ['2026-03-01\t/cart\t2', '2026-03-01\t/cart\t3'],
      ['2026-03-01\t/cart\t5'],
      stepMessages.twoColumnKeyAdvice(),
    ),
  ],
};
