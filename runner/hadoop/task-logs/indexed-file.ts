// YARN's IndexedFile format for aggregated logs: the log files, each compressed alone, then an index in Java's
// serialization format, the length of the index (4 bytes) and a UUID (32 bytes).
import { type LogFile, parseBlock } from './byte-reader.ts';

const TRAILER_BYTES = 36;

// The index is searched, not deserialized. It has a container's id, then a record for each of its log files:
// four longs (compressed size, size, time, offset), a reference to the id, and the file's name. Java writes a string
// as "t", its length and its bytes, and an object that it has already written as "q" and a handle.
const RECORD_BYTES = 32 + 5;
const CONTAINER_ID = /t\0[^]container_/;
const GZIP_CODEC = 't\0\x02gz';

/** Returns at most the last `maxBytes` of the stderr of `containerId`, or undefined if `file` has none. */
export async function readIndexedFileStderr(
  file: LogFile,
  containerId: string,
  maxBytes: number,
): Promise<Buffer | undefined> {
  const indexEnd = file.size - TRAILER_BYTES;
  const length = (await file.readRange(indexEnd, 4)).readInt32BE();
  const indexBlock = { offset: indexEnd - length, length, compression: 'none' };
  const index = await parseBlock(file, indexBlock, (reader) => reader.read(length));
  const text = index.toString('latin1');

  const start = text.indexOf(containerId);
  const nameOffset = text.indexOf('t\0\x06stderr', start);
  if (start < 0 || nameOffset < 0 || text.slice(start, nameOffset).search(CONTAINER_ID) >= 0)
    return undefined;
  const readField = (position: number): number =>
    Number(index.readBigInt64BE(nameOffset - RECORD_BYTES + 8 * position));
  const [storedBytes, size, offset] = [readField(0), readField(1), readField(3)];

  const tailBytes = Math.min(size, maxBytes);
  return text.includes(GZIP_CODEC)
    ? parseBlock(file, { offset, length: storedBytes, compression: 'gz' }, (reader) =>
        reader.readTail(size, maxBytes),
      )
    : parseBlock(
        file,
        { offset: offset + size - tailBytes, length: tailBytes, compression: 'none' },
        (reader) => reader.read(tailBytes),
      );
}
