import { createZipReader } from '../../../../runner/files/zip/zip-reader.ts';

/** Returns the content of each entry of the zip at `path`, by name. */
export async function readZip(path) {
  const reader = createZipReader(path);
  const entries = {};
  for (const entry of await reader.readIndex(Infinity)) entries[entry.path] = await reader.readEntry(entry);
  reader.close();
  return entries;
}
