import { buffer } from 'node:stream/consumers';

export interface FeedbackEntry {
  name: string;
  content: Buffer;
}

export const FEEDBACK_ENTRY_NAME = 'feedback.txt';

/** Equal `entries` give equal bytes. Stores them uncompressed, because yazl would deflate all of them concurrently. */
export async function createZip(entries: readonly FeedbackEntry[]): Promise<Buffer> {
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  const options = { mode: 0o100644, mtime: new Date(2000, 0, 1), forceDosTimestamp: true, compress: false };
  for (const { name, content } of entries) zip.addBuffer(content, name, options);
  zip.end();
  return buffer(zip.outputStream);
}
