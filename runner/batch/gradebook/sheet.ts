import type { SubmissionTime } from '../course/submission-time.ts';
import type { Cell } from './table.ts';

/** The parts of an LMS gradebook export that are needed to fill in one assignment. */
export interface Sheet {
  /** The `id` of the LMS adapter. */
  lms: string;
  /** The header of the column to fill in. */
  column: string;
  /** Canvas only: the number in that header, which survives a change of title. */
  assignmentId?: string;
  maximum: Maximum;
  rows: SheetRow[];
}

export interface Maximum {
  points: number;
  decimalMark: string;
}

export interface SheetRow {
  id: string;
  name: string;
  /** Other identifiers of the student: SIS ids, a login, an email address. */
  aliases: string[];
  /** Candidate values for the name of the student's group. */
  groups: string[];
  grade: Cell;
  /** Moodle only: the name that a download uses under blind marking, such as `Participant`. */
  anonymousName?: string;
  /** Moodle only: the grade is locked or overridden in the course gradebook, so an import ignores it. */
  isLocked?: boolean;
  /** Moodle only: the student uploaded files but did not submit them. */
  isDraft?: boolean;
  /** Moodle only. */
  submissionTime?: SubmissionTime;
  /** Moodle only: the feedback comment, which is HTML. */
  comment?: Cell;
}

/** Parses `100`, `12.50`, `12,50` or `1.000,00`. Returns undefined for `1,000`, which may mean 1 or 1000. */
export function parseMaximum(text: string): Maximum | undefined {
  const match = /^(\d+|\d{1,3}(?:[.,'\s]\d{3})+(?=[.,]))(?:([.,])(\d{1,2}|\d{4,}))?$/.exec(text);
  if (!match) return undefined;
  const [, integerPart = '', decimalMark = '.', fraction = '0'] = match;
  const points = Number(`${integerPart.replace(/\D/g, '')}.${fraction}`);
  return points > 0 ? { points, decimalMark } : undefined;
}
