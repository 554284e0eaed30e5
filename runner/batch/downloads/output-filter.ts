import { existsSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { LMS_ADAPTERS } from '../lms/adapters.ts';
import {
  ADJUSTMENTS_FILE,
  EDITED_GRADEBOOK_PATTERN,
  FEEDBACK_DIRECTORY,
  getFeedbackZipPath,
  getLmsCopyPath,
  GRADEBOOK_FILE,
  PAGE_FILE,
  RESULTS_DIRECTORY,
  STATE_DIRECTORY,
  STUDENT_FILES_DIRECTORY,
} from '../output/file-names.ts';
import type { DownloadItem } from './download-item.ts';

/** The top-level entries of an output directory. */
const OUTPUT_NAMES = new Set([
  STATE_DIRECTORY,
  ADJUSTMENTS_FILE,
  PAGE_FILE,
  GRADEBOOK_FILE,
  RESULTS_DIRECTORY,
  FEEDBACK_DIRECTORY,
  ...LMS_ADAPTERS.flatMap(({ id, parseSheet }) => (parseSheet ? getLmsCopyPath(id) : [])),
  ...LMS_ADAPTERS.flatMap(({ id, feedbackUpload }) => (feedbackUpload ? getFeedbackZipPath(id) : [])),
  STUDENT_FILES_DIRECTORY,
]);

const isOutputName = (name: string): boolean => OUTPUT_NAMES.has(name) || EDITED_GRADEBOOK_PATTERN.test(name);

/** Whether the item is an entry that this run writes into `output`, or a directory that contains only `output`. */
export function isOutput(
  { name, path, members }: DownloadItem,
  container: DownloadItem,
  output?: string,
): boolean {
  if (members || output === undefined) return false;
  if (container.path === output) return isOutputName(name);
  const containsOnlyOutput = (directory: string): boolean =>
    directory === output ||
    (output.startsWith(directory + sep) &&
      readdirSync(directory).every((child) => containsOnlyOutput(join(directory, child))));
  return containsOnlyOutput(path);
}

/** Whether the item is the output directory of another class run, and contains nothing else. */
export function isEarlierOutput({ path, members }: DownloadItem): boolean {
  return !members && existsSync(join(path, STATE_DIRECTORY)) && readdirSync(path).every(isOutputName);
}
