import { expect, test } from 'vitest';
import { parseDailyKey } from '../../../reference/oracle/index.ts';

const buildLine = ({ time = '01/Mar/2026:00:30:00 +0900', request = '"GET /a HTTP/1.1"', status = '200' }) =>
  `192.0.2.7 - - [${time}] ${request} ${status} 5`;

test.each([
  [{}, '2026-03-01', '/a'],
  [{ time: '31/Dec/1999:23:59:59 -1200' }, '1999-12-31', '/a'],
  [{ time: '29/Feb/2028:00:00:00 +0000' }, '2028-02-29', '/a'],
  [{ request: '"get\t/공지?a=1?b  HTTP/V1.0"' }, '2026-03-01', '/공지?a=1?b'],
  [{ request: '"GET / HTTP/1.1"' }, '2026-03-01', '/'],
])('%j has the key %s %s', (parts, date, path) => {
  expect(parseDailyKey(buildLine(parts))).toEqual({ date, path });
});

test.each([
  { time: '31/Apr/2026:00:00:00 +0900' },
  { time: '29/Feb/2026:00:00:00 +0900' },
  { time: '00/Mar/2026:00:00:00 +0900' },
  { time: '01/mar/2026:00:00:00 +0900' },
  { time: '01/Mar/2026:24:00:00 +0900' },
  { time: '01/Mar/2026:00:00:00 KST' },
  { request: 'GET /a HTTP/1.1' },
  ...['*', '//a', '/a#b', '/a;b', 'http://a.example/'].map((path) => ({ request: `"GET ${path} HTTP/1.1"` })),
])('%j is not graded in step 5', (parts) => {
  expect(parseDailyKey(buildLine(parts))).toBeUndefined();
});
