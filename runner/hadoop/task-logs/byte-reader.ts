import { pipeline, Readable } from 'node:stream';
import { createUnzip } from 'node:zlib';
import { KB, MB } from '../../files/limits.ts';

/** A file that is read in ranges, because an aggregated log can have gigabytes. */
export interface LogFile {
  size: number;
  /** Returns exactly `length` bytes. */
  readRange: (offset: number, length: number) => Promise<Buffer>;
  /** The value of `performance.now()` after which reading throws. */
  deadline: number;
}

/** A range of a LogFile, and the name of its codec. */
export interface Block {
  offset: number;
  length: number;
  compression: string;
}

const MIN_RANGE_BYTES = 256 * KB;
const MAX_RANGE_BYTES = 8 * MB;
/** The largest value that `read` returns. Only names, indexes and tails are read; the rest is skipped. */
const MAX_READ_BYTES = 8 * MB;

/** Reads a stream sequentially, in constant memory. Throws at its end, and after `deadline`. */
export class ByteReader {
  readonly #chunks: AsyncIterator<Buffer>;
  #pending: Buffer = Buffer.of();

  constructor(
    chunks: AsyncIterable<Buffer>,
    readonly deadline: number,
  ) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  async isAtEnd(): Promise<boolean> {
    while (this.#pending.length === 0) {
      const next = await this.#chunks.next();
      if (next.done) return true;
      this.#pending = next.value;
    }
    return false;
  }

  /** Yields the next `length` bytes in chunks. */
  async *stream(length: number): AsyncGenerator<Buffer> {
    if (!Number.isSafeInteger(length) || length < 0) throw new Error(`Invalid length in log file: ${length}`);
    let remaining = length;
    do {
      if (performance.now() > this.deadline) throw new Error('Reading the log file timed out');
      if (remaining > 0 && (await this.isAtEnd()))
        throw new Error(`Truncated log file: ${remaining} of ${length} bytes are missing`);
      const chunk = this.#pending.subarray(0, remaining);
      this.#pending = this.#pending.subarray(chunk.length);
      remaining -= chunk.length;
      yield chunk;
    } while (remaining > 0);
  }

  async read(length: number): Promise<Buffer> {
    if (length > MAX_READ_BYTES)
      throw new Error(`Log file field exceeds the limit of ${MAX_READ_BYTES} bytes (got ${length})`);
    const chunks: Buffer[] = [];
    for await (const chunk of this.stream(length)) chunks.push(chunk);
    return Buffer.concat(chunks);
  }

  /** Consumes `length` bytes, and returns at most the last `maxBytes` of them. */
  async readTail(length: number, maxBytes: number): Promise<Buffer> {
    await skipChunks(this.stream(Math.max(length - maxBytes, 0)));
    return this.read(Math.min(length, maxBytes));
  }

  /** Reads a string in the format of Java's DataOutput.writeUTF. */
  async readUtf(): Promise<string> {
    return (await this.read((await this.read(2)).readUInt16BE())).toString();
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }
}

export async function skipChunks(chunks: AsyncIterator<Buffer>): Promise<void> {
  while (!(await chunks.next()).done);
}

/** Calls `parse` on the decompressed content of `block`. Fetches only as much as `parse` consumes. */
export async function parseBlock<T>(
  file: LogFile,
  block: Block,
  parse: (reader: ByteReader) => Promise<T>,
): Promise<T> {
  const { offset, length, compression } = block;
  if (!(offset >= 0 && length >= 0 && offset + length <= file.size))
    throw new Error(
      `Block of ${length} bytes at offset ${offset} exceeds the file size of ${file.size} bytes`,
    );
  if (compression !== 'none' && compression !== 'gz') throw new Error('Unsupported log compression');
  const ranges = fetchRanges(file, block);
  const reader = new ByteReader(compression === 'gz' ? inflateChunks(ranges) : ranges, file.deadline);
  try {
    return await parse(reader);
  } finally {
    await reader.close();
  }
}

async function* fetchRanges(file: LogFile, { offset, length }: Block): AsyncGenerator<Buffer> {
  for (let start = 0, size = MIN_RANGE_BYTES; start < length; size = Math.min(size * 4, MAX_RANGE_BYTES)) {
    yield await file.readRange(offset + start, Math.min(size, length - start));
    start += size;
  }
}

function inflateChunks(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  // An error also destroys the returned stream, whose iterator throws it.
  return pipeline(
    Readable.from(chunks, { objectMode: false }),
    createUnzip({ chunkSize: 256 * KB }),
    () => undefined,
  );
}
