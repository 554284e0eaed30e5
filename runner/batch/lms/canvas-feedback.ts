import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { createZip, FEEDBACK_ENTRY_NAME } from '../feedback/create-zip.ts';
import type { FeedbackUpload } from './adapter.ts';

/**
 * Canvas shows the student an entry under the name of the attachment that it answers, whatever the entry is named.
 * So the content must have the format of that attachment. In order of preference.
 */
const FORMATS: [RegExp, (feedback: Buffer) => Buffer | Promise<Buffer>][] = [
  [/\.md$/i, (feedback) => feedback],
  [/\.txt$/i, (feedback) => feedback],
  [/\.zip$/i, (content) => createZip([{ name: FEEDBACK_ENTRY_NAME, content }])],
  [/\.py$/i, (feedback) => feedback],
  [/\.(?:tar\.gz|tgz)$/i, async (feedback) => gzipSync(await createTar(feedback))],
  [/\.tar$/i, createTar],
];

export const canvasFeedbackUpload: FeedbackUpload = {
  command: 'Re-Upload Submissions',
  async createEntry({ student, downloadNames, feedback }) {
    for (const [extension, convert] of FORMATS) {
      const downloadName = downloadNames.find((name) => extension.test(name));
      if (downloadName)
        return { name: toEntryName(downloadName, student.id), content: await convert(feedback) };
    }
    return downloadNames.length > 0
      ? 'Canvas would show the feedback under the name of a file that is neither text nor a zip or tar archive'
      : 'the names of the downloaded files are unknown (grade the download again)';
  },
};

/**
 * Canvas splits a name at `_`, and takes the first two numbers as the user id and the attachment id. It ignores a
 * name whose last part starts with `link`. Changes `downloadName` only where those rules would misread it.
 */
function toEntryName(downloadName: string, id = ''): string {
  const idsIndex = Math.max(0, downloadName.search(new RegExp(`(?<=^|_)${id}_\\d+_`)));
  const prefix = downloadName.slice(0, idsIndex).replace(/(?<=^|_)(?=\d+_)|^(?=\.|anon_)/g, 'n');
  const rest = downloadName.slice(idsIndex).replace(/_(?=link[^_]*$)/, '_feedback-');
  return (prefix + rest).replace(/[\\:]/g, '-');
}

async function createTar(feedback: Buffer): Promise<Buffer> {
  const archive = (await import('tar-stream')).pack();
  archive.entry({ name: FEEDBACK_ENTRY_NAME, mtime: new Date(0) }, feedback);
  archive.finalize();
  return buffer(archive);
}
