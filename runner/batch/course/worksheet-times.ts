import type { RecordedStudent } from '../class-record.ts';
import type { LmsGradebook } from '../gradebook/lms-gradebook.ts';
import { getIdentity } from '../student.ts';
import type { SubmissionTime } from './submission-time.ts';

/** Returns `students` with the times of their rows in `gradebook`, if it is from the LMS of their download. */
export function addWorksheetTimes(
  students: readonly RecordedStudent[],
  earlierStudents: readonly RecordedStudent[],
  gradebook?: LmsGradebook,
): RecordedStudent[] {
  const matches = gradebook?.matchRows(students.map(({ student }) => student));
  const earlierByIdentity = new Map(
    earlierStudents.map((earlier) => [getIdentity(earlier.student), earlier]),
  );
  return students.map((recorded) => {
    const rows = recorded.student.lms === gradebook?.lms ? matches?.get(recorded.student) : undefined;
    const submissionTime = rows?.[0]?.submissionTime;
    if (!submissionTime) return recorded;
    const earlier = earlierByIdentity.get(getIdentity(recorded.student));
    const mismatch = earlier && findMismatch(submissionTime, recorded.uploadHash, earlier);
    return { ...recorded, submissionTime: { ...submissionTime, mismatch } };
  });
}

/** The worksheet and the download are exported separately, so they may be about different uploads. */
function findMismatch(
  current: SubmissionTime,
  uploadHash: string,
  earlier: RecordedStudent,
): SubmissionTime['mismatch'] {
  const previous = earlier.submissionTime;
  if (!previous) return undefined;
  const isNewTime = (current.time?.clockMs ?? current.text) !== (previous.time?.clockMs ?? previous.text);
  const isNewUpload = uploadHash !== earlier.uploadHash;
  if (isNewTime === isNewUpload) return isNewTime ? undefined : previous.mismatch;
  const mismatch = isNewTime ? 'newer' : 'older';
  return previous.mismatch && previous.mismatch !== mismatch ? undefined : mismatch;
}
