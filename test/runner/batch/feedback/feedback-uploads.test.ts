import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { canvasFeedbackUpload } from '../../../../runner/batch/lms/canvas-feedback.ts';
import { moodleFeedbackUpload } from '../../../../runner/batch/lms/moodle-feedback.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';
import { readZip } from './read-zip.ts';

const feedback = Buffer.from('\ufeff피드백');
const createCanvasEntry = (...downloadNames) =>
  canvasFeedbackUpload.createEntry({ student: { id: '4021' }, downloadNames, feedback });

/** The rules of `infer_comment_context_from_filename` in Canvas's assignment model. */
function parseAsCanvas(name) {
  const parts = name.split('_');
  const isIgnored = parts.at(-1).startsWith('link') || name.startsWith('._');
  return isIgnored ? undefined : parts.filter((part) => /^\d+$/.test(part)).slice(0, 2);
}

/** The rules of `is_valid_filename_for_import` in Moodle's mod/assign/feedback/file/importziplib.php. */
function parseAsMoodle(name) {
  return /^[.~]|\//.test(name) ? undefined : name.split('_').slice(1);
}

test.each(['kim_4021_99317_report.md', '김민지_LATE_4021_99317_2_report-1.md'])(
  'Canvas gets %s back',
  async (name) => {
    expect(await createCanvasEntry('kim_4021_99316_mapper.py', name)).toEqual({ name, content: feedback });
    expect(parseAsCanvas(name)).toEqual(['4021', '99317']);
  },
);

test.each(['team_2_4021_99317_a.md', '7_4021_99317_a.md', 'kim_4021_99317_links.txt'])(
  'Canvas would misread %s, but not its entry',
  async (name) => {
    expect(parseAsCanvas(name)).not.toEqual(['4021', '99317']);
    expect(parseAsCanvas((await createCanvasEntry(name)).name)).toEqual(['4021', '99317']);
  },
);

test('the feedback for an archive is an archive, because Canvas gives it that name', async () => {
  const { content } = await createCanvasEntry('kim_4021_99317_work.zip');
  const path = join(createTempDirectory({ 'work.zip': content }), 'work.zip');
  expect(await readZip(path)).toEqual({ 'feedback.txt': feedback });
  const tar = gunzipSync((await createCanvasEntry('kim_4021_99317_work.tar.gz')).content);
  expect(tar.toString()).toMatch(/^feedback\.txt.*ustar.*피드백/s);
  expect(await createCanvasEntry('kim_4021_99317_work.pdf')).toMatch(/neither text/);
});

test.each(['김 민지', 'a_7_b', '.hidden', 'a/b'])('Moodle reads the participant of %s', (name) => {
  const entry = moodleFeedbackUpload.createEntry({
    student: { name, id: '12' },
    rows: [{ id: '12' }],
    feedback,
  });
  expect(parseAsMoodle(entry.name)).toEqual(['12', 'assignsubmission', 'file', 'feedback.txt']);
});

test("a Moodle group's feedback is not addressed to the participant with the group's number", () => {
  const source = { student: { name: 'Team', id: '12' }, rows: [{ id: '30' }], feedback };
  expect(moodleFeedbackUpload.createEntry(source)).toMatch(/not that of one participant/);
});
