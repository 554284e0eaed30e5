import { cycle, type KeyCases, type LineCases } from 'hadoop-streaming-grader';
import { MONTHS } from '../../reference/oracle/index.ts';
import { BROKEN_LINES } from './broken-lines.ts';
import { LOG_FORMAT } from './log-format.ts';
import { BASELINE_LINE, buildLogLine, COLUMN_OPTIONS } from './log-line.ts';
import { createLineGenerator } from './random-lines.ts';
import { buildNthLine, ALL_STATUS_LINES, STATUS_CLASS_LINES, WELL_FORMED_LINES } from './valid-lines.ts';

const DAYS = [
  // Consecutive dates that differ only in the day, the year or the month, then an earlier date.
  ...['02/Mar/2026', '03/Mar/2026', '03/Mar/2027', '03/Apr/2027', '01/Mar/2026'],
  ...MONTHS.flatMap((month) => [`15/${month}/2026`, `09/${month}/2025`]),
  // Near 1 January the ISO week year differs from the calendar year.
  ...['29/Dec/2025', '31/Dec/2025', '01/Jan/2026', '31/Dec/2026', '01/Jan/2027', '03/Jan/2027'],
  ...['10/Oct/2026', '20/Nov/2026', '30/Jun/2026', '31/Jul/2026', '28/Feb/2026', '29/Feb/2028'],
  ...['31/Dec/1999', '01/Jan/2000', '12/Dec/2012', '01/Jan/2100'],
];

const ZONES = ['+0900', '+0000', '-0800', '+0545', '-0330', '+1400', '-1200'];
const TIMES_OF_DAY = ['00:00:00', '23:59:59', '12:00:00'];
const HOURS = Array.from({ length: 24 }, (_, hour) => `${String(hour).padStart(2, '0')}:30:07`);

const PATHS = [
  ...[
    '/About',
    '/about',
    '/item/7',
    '/item/007',
    '/item/2026',
    '/v1.1',
    '/docs/',
    '/docs/HTTP',
    '/GET',
    '/a/b/c/d/index.html',
  ],
  ...[
    '/news/Mar/1',
    '/2025-12-31',
    '/01/Mar/2026',
    '/a%20b',
    '/%ED%95%9C',
    '/a+b',
    '/a,b',
    '/a:b',
    '/a&b=c',
    '/a//b',
    '/a/../b',
    '/~me',
    '/favicon.ico',
    '/event/spring',
  ],
  ...[
    '/search?q=tea',
    '/search?q=Tea&page=2',
    '/search',
    '/?page=1',
    '/login?next=/cart?step=2',
    '/a?b=%20+c',
    '/찾기?말=녹차',
  ],
];

/** Input lines for step 5: those of step 1, restricted to valid lines with a well-formed date and path. */
export const DAILY_CASES: LineCases = {
  valid: [
    BASELINE_LINE,
    ...DAYS.map((day) => buildLogLine({ time: `${day}:10:00:00` })),
    ...PATHS.map((path) => buildLogLine({ path })),
    ...ZONES.flatMap((zone) =>
      TIMES_OF_DAY.map((timeOfDay) =>
        buildLogLine({ zone, time: `01/Jan/2026:${timeOfDay}`, path: `/at/${timeOfDay}` }),
      ),
    ),
    ...HOURS.map((timeOfDay) => buildLogLine({ time: `02/Mar/2026:${timeOfDay}` })),
    buildLogLine({
      suffix: ' "https://shop.example/other?from=[09/Sep/2019:09:09:09" "GET /other HTTP/1.1"',
    }),
    ...WELL_FORMED_LINES,
    // The query string must be handled consistently in every line format.
    ...WELL_FORMED_LINES.map((line) => line.replace('/cart', '/cart?id=7')),
    ...ALL_STATUS_LINES,
  ],
  validKinds: STATUS_CLASS_LINES,
  broken: BROKEN_LINES,
  random: createLineGenerator({ anyText: false }),
  nth: (index) =>
    buildNthLine(index, { time: `${cycle(DAYS, index >> 2)}:10:00:00`, path: `/item/${index}` }),
  format: LOG_FORMAT,
  columns: COLUMN_OPTIONS,
};

const buildKey = (day: number, path: string): string => `2026-03-0${day}\t${path}`;

/** Keys that are adjacent in sort order and differ minimally. */
const NEAR_DUPLICATE_KEYS = [
  ...['2027-03-01', '2027-03-02', '2027-04-02', '2028-04-02'].map((date) => `${date}\t/`),
  ...['/a/A', '/a/a', '/b', '/b/', '/c', '/c?q=1', '/c?q=2', '/d/007', '/d/7', '/e', '/e1'].map(
    (path) => `2029-01-01\t${path}`,
  ),
];

/** Keys for step 5's reducer: a date, a tab and a path. */
export const DAILY_KEYS: KeyCases = {
  plain: [
    buildKey(1, '/item/1'),
    buildKey(1, '/item/2'),
    buildKey(2, '/item/2'),
    buildKey(3, '/item/2'),
    buildKey(3, '/item/3'),
  ],
  odd: [
    [...PATHS.map((path) => buildKey(1, path)), buildKey(2, `/${'x'.repeat(5000)}`), ...NEAR_DUPLICATE_KEYS],
  ],
  random: (fc) =>
    fc
      .tuple(fc.integer({ min: 1, max: 9 }), fc.constantFrom(...PATHS))
      .map(([day, path]) => buildKey(day, path)),
  nth: (index) => buildKey(4, `/item/${String(index).padStart(6, '0')}`),
};
