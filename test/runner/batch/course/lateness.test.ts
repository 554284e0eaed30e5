import { expect, test } from 'vitest';
import { parseDueTime, parseTimestamp } from '../../../../runner/batch/course/due-time.ts';
import { assertComparableTimes, createLatenessFinder } from '../../../../runner/batch/course/lateness.ts';
import { parseMoodleTime } from '../../../../runner/batch/lms/moodle-time.ts';

const createStudent = (text, marks = {}) => ({
  student: { lms: 'lms', late: false },
  submissionTime: { text, time: parseTimestamp(text), ...marks },
});

test.each([
  ['2027-03-01 23:59', '2027-03-01 23:59:59', 0],
  ['2027-03-01 23:59:00', '2027-03-01 23:59:01', 1],
  ['2027-03-01 23:59', '2027-03-02 23:59', 1],
  ['2027-03-01 23:59', '2027-03-03 00:00', 2],
  ['2027-03-01 23:59', '2027-02-20 00:00', 0],
  ['2027-03-01T23:59+09:00', '2027-03-01 14:59:30.000000000 Z', 0],
  ['2027-03-01 23:59 Asia/Seoul', '2027-03-01 07:00:00.123 -08:00', 1],
  ['2027-03-14 03:30 America/New_York', '2027-03-14 07:30:00 Z', 0],
  ['2027-03-14 03:30 America/New_York', '2027-03-14 07:31:00 Z', 1],
])('due at %s, an upload of %s is %i days late', (due, text, days) => {
  expect(createLatenessFinder({ due }, [])(createStudent(text))).toEqual({ isLate: days > 0, days });
});

test.each([
  [undefined, createStudent('2027-03-03 00:00', { isMarkedLate: true }), '--due is not set'],
  ['2027-03-01 23:59', createStudent('yesterday'), 'cannot be parsed'],
  ['2027-03-01 23:59', createStudent('2027-03-03 00:00', { hasExtension: true }), 'extension'],
  ['2027-03-01 23:59Z', createStudent('2027-03-01 20:00', { isMarkedLate: true }), 'time zone'],
  ['2027-03-01 23:59', { student: { lms: 'lms' } }, 'no time for this upload'],
])('case %# needs a person', (due, student, problem) => {
  const lateness = createLatenessFinder({ due }, [createStudent('2027-03-01 00:00')])(student);
  expect(lateness.problem).toContain(problem);
  expect(lateness.days).toBeUndefined();
});

test('a due time needs a zone if the submission times have one', () => {
  const students = [createStudent('2027-03-01 00:00:00 Z')];
  expect(() => assertComparableTimes({ due: '2027-03-01 23:59' }, students)).toThrow('has no time zone');
});

test.each([
  '2027-03-01',
  '01/03/2027 23:59',
  '2027-02-30 10:00',
  '2027-03-01 11:59 PM',
  '2027-03-01 23:59 CST',
  '2027-03-01 23:59 Asia/Nowhere',
])('rejects the due time %s', (due) => expect(() => parseDueTime(due)).toThrow('Expected a date, a time'));

test.each([
  'Monday, 1 March 2027, 3:04 PM',
  'Monday, March 1, 2027, 3:04\u202fPM',
  'Montag, 1. März 2027, 15:04',
  'lundi 1 mars 2027, 15:04',
  'segunda-feira, 1 de março de 2027 às 15:04',
  '2027년 3월 1일 월요일, 오후 3:04',
  '월요일, 1 3월 2027, 3:04 PM',
  '2027年 03月 1日(月曜日) 15:04',
  '2027-03-01 15:04',
])('parses the Moodle time %s', (text) => {
  expect(parseMoodleTime(text)).toEqual({ clockMs: Date.UTC(2027, 2, 1, 15, 4) });
});

test.each(['-', '01/03/2027 15:04', '1 March 2027, 3:04 CH'])('does not guess the Moodle time %s', (text) => {
  expect(parseMoodleTime(text)).toBeUndefined();
});
