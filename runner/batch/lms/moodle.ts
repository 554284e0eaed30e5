import type { DownloadItem } from '../downloads/download-item.ts';
import type { Upload } from '../downloads/upload.ts';
import type { LayoutMatch, LmsAdapter } from './adapter.ts';
import { moodleFeedbackUpload } from './moodle-feedback.ts';
import { createMoodleRowFinder } from './moodle-rows.ts';
import { parseMoodleSheet } from './moodle-sheet.ts';

export const moodleAdapter: LmsAdapter = {
  id: 'moodle',
  downloadLabel: 'Moodle download',
  matchLayout: matchMoodleLayout,
  parseSheet: parseMoodleSheet,
  feedbackUpload: moodleFeedbackUpload,
  createRowFinder: createMoodleRowFinder,
};

/** `<Full Name>_<n>_assignsubmission_<plugin>`, then `_` or nothing for a directory, and `_<file name>` in flat mode. */
const NAME = /^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$/s;

function matchMoodleLayout(items: readonly DownloadItem[]): LayoutMatch {
  const uploads = new Map<string, Upload>();
  const unmatchedItems = [];
  for (const item of items) {
    const [, name, id, plugin, file = ''] = NAME.exec(item.name.normalize()) ?? [];
    if (name === undefined) {
      unmatchedItems.push(item);
      continue;
    }
    const key = `moodle ${id} ${name}`;
    const upload = uploads.get(key) ?? {
      students: [{ key, name, lms: 'moodle', id, late: false }],
      items: [],
    };
    // Online text has no files to grade, but its student still gets a row.
    if (plugin === 'file') upload.items.push({ ...item, name: file || item.name });
    uploads.set(key, upload);
  }
  return { uploads: [...uploads.values()], unmatchedItems };
}
