import { UsageError } from '../../utils/errors.ts';
import type { RecordedStudent } from '../class-record.ts';
import type { CourseSettings } from './course-settings.ts';
import { type ClockTime, type DueTime, parseDueTime } from './due-time.ts';

export interface Lateness {
  isLate: boolean;
  /** The started days after the due time, if known. */
  days?: number;
  /** Why a person must enter the days. */
  problem?: string;
}

type TimedStudent = Pick<RecordedStudent, 'student' | 'submissionTime'>;

const DAY_MS = 24 * 60 * 60 * 1000;

/** Throws a UsageError if the due time needs a zone, because a submission time has one. */
export function assertComparableTimes({ due }: CourseSettings, students: readonly TimedStudent[]): void {
  if (due === undefined || parseDueTime(due).offsetMs !== undefined) return;
  if (students.every(({ submissionTime }) => submissionTime?.time?.offsetMs === undefined)) return;
  throw new UsageError(
    `--due "${due}" has no time zone, but the submission times have one. Add yours, as in "${due} Asia/Seoul" or "${due}+09:00".`,
  );
}

const MISMATCH_PROBLEMS = {
  older:
    'The upload has changed, but its time in the worksheet has not. Pass a new worksheet to --gradebook.',
  newer: 'The time in the worksheet has changed, but the upload has not. Grade a new download.',
};

export function createLatenessFinder(
  settings: CourseSettings,
  students: readonly TimedStudent[],
): (student: TimedStudent) => Lateness {
  const due = settings.due === undefined ? undefined : parseDueTime(settings.due);
  const lmsWithTimes = new Set(
    students.filter((known) => known.submissionTime).map(({ student }) => student.lms),
  );
  return ({ student, submissionTime }) => {
    const isLate = student.late || Boolean(submissionTime?.isMarkedLate);
    const requireEntry = (problem: string): Lateness => ({ isLate, problem });
    if (!submissionTime) {
      if (isLate) return requireEntry('The LMS marks the upload as late, but gives no time.');
      return due && lmsWithTimes.has(student.lms)
        ? requireEntry('The LMS gives no time for this upload, although it does for others.')
        : { isLate };
    }
    const { text, time, mismatch, hasExtension } = submissionTime;
    if (mismatch) return requireEntry(MISMATCH_PROBLEMS[mismatch]);
    if (!due)
      return isLate
        ? requireEntry(`The LMS marks the upload as late (${text}), and --due is not set.`)
        : { isLate };
    if (!time) return requireEntry(`The submission time "${text}" cannot be parsed.`);

    const days = countStartedDays(time, due);
    if (days > 0 && hasExtension) return requireEntry(`Submitted after --due (${text}), with an extension.`);
    if (days === 0 && isLate && due.offsetMs !== undefined && time.offsetMs === undefined) {
      return requireEntry(
        `The LMS marks the upload as late, but its time (${text}) is not after --due. Give --due in the worksheet's time zone, without naming the zone.`,
      );
    }
    return { isLate: days > 0, days };
  };
}

/** Compares a `time` that has no zone with the clock time of `due`. */
function countStartedDays(time: ClockTime, due: DueTime): number {
  const offsetDifferenceMs = time.offsetMs === undefined ? 0 : time.offsetMs - (due.offsetMs ?? 0);
  const delayMs = time.clockMs - offsetDifferenceMs - due.clockMs;
  return Math.max(0, Math.ceil((Math.floor(delayMs / due.resolutionMs) * due.resolutionMs) / DAY_MS));
}
