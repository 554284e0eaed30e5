import { createHash } from 'node:crypto';
import type { Student } from '../student.ts';

export const PAGE_FILE = 'index.html';
export const GRADEBOOK_FILE = 'gradebook.csv';
/** Written by staff, and by `grade review`. */
export const ADJUSTMENTS_FILE = 'adjustments.csv';
export const LMS_COPY_PATTERN = /^gradebook-[a-z]+\.csv$/;
export const EDITED_GRADEBOOK_PATTERN = /^gradebook(?:-[a-z]+)?\.edited-\d+\.csv$/;
export const STUDENT_FILES_DIRECTORY = 'student-files';
export const RESULTS_DIRECTORY = 'results';
export const FEEDBACK_DIRECTORY = 'feedback';
/** Identifies an output directory, and contains its manifest, lock and state files. */
export const STATE_DIRECTORY = '.grade-class';

export const getLmsCopyPath = (lms: string): string => `gradebook-${lms}.csv`;
export const getFeedbackZipPath = (lms: string): string => `feedback-${lms}.zip`;
export const getEditedGradebookPath = (file: string, copyNumber: number): string =>
  file.replace(/\.csv$/, `.edited-${copyNumber}.csv`);
export const getStudentFilePath = (stem: string, name: string): string =>
  `${STUDENT_FILES_DIRECTORY}/${stem}/${name.replace(/[/\\]/g, '-')}`;
export const getResultPath = (stem: string): string => `${RESULTS_DIRECTORY}/${stem}.json`;
export const getFeedbackPath = (stem: string): string => `${FEEDBACK_DIRECTORY}/${stem}.txt`;

/** At four bytes per character, this many still fit the 255-byte limit of a file name. */
const MAX_CHARACTERS = 50;

/**
 * Returns a student's file name without extension: readable, valid on every file system, and independent of the
 * other students. The hash of `key` separates names that are equal or differ only in case or punctuation.
 */
export function getFileStem({ name, id = '', key }: Student): string {
  const words = `${name} ${id === name ? '' : id}`
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  const readable = [...(words ?? ['student']).join('-')].slice(0, MAX_CHARACTERS).join('');
  return `${readable}-${createHash('sha256').update(key).digest('hex').slice(0, 8)}`;
}
