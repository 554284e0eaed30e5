import type { ClockTime } from './due-time.ts';

/** What an LMS states about when an upload was submitted. */
export interface SubmissionTime {
  /** As the LMS wrote it. */
  text: string;
  /** Absent if `text` cannot be parsed. */
  time?: ClockTime;
  isMarkedLate?: boolean;
  hasExtension?: boolean;
  /** Set if only the upload, or only the worksheet's time, has changed since an earlier run. */
  mismatch?: 'older' | 'newer';
}
