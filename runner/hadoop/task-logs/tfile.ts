// YARN's default format for aggregated logs (Hadoop's BCFile, TFile and AggregatedLogFormat). A file has data
// blocks, meta blocks, an index of the meta blocks and a trailer. An entry's key is a container id, and its value
// is a sequence of log files.
import { type Block, ByteReader, type LogFile, parseBlock, skipChunks } from './byte-reader.ts';

const MAGIC = Buffer.from('d111d36891b5d7b639df414092bae150', 'hex');
/** The offset of the meta index (8 bytes), the version (4 bytes) and MAGIC. */
const TRAILER_BYTES = 12 + MAGIC.length;
const MAX_BLOCK_COUNT = 100_000;

interface DataBlock extends Block {
  entryCount: number;
}

export async function isTFile(file: LogFile): Promise<boolean> {
  return (await file.readRange(file.size - MAGIC.length, MAGIC.length)).equals(MAGIC);
}

/** Returns at most the last `maxBytes` of the stderr of `containerId`, or undefined if `file` has none. */
export async function readTFileStderr(
  file: LogFile,
  containerId: string,
  maxBytes: number,
): Promise<Buffer | undefined> {
  for (const block of await readDataBlocks(file)) {
    const stderr = await parseBlock(file, block, async (reader) => {
      for (let remaining = block.entryCount; remaining > 0; remaining--) {
        // A key is a string with a length prefix of two bytes.
        const key = (await readBytes(reader)).toString('utf8', 2);
        if (key === containerId)
          return findStderr(new ByteReader(streamValue(reader), file.deadline), maxBytes);
        // A large entry always ends its block, so another container's large log is never fetched.
        if (remaining > 1) await skipChunks(streamValue(reader));
      }
      return undefined;
    });
    if (stderr) return stderr;
  }
  return undefined;
}

async function findStderr(logs: ByteReader, maxBytes: number): Promise<Buffer | undefined> {
  while (!(await logs.isAtEnd())) {
    const name = await logs.readUtf();
    const tail = await logs.readTail(Number(await logs.readUtf()), maxBytes);
    if (name === 'stderr') return tail;
  }
  return undefined;
}

/** Yields a value, which is stored in chunks. A negative length marks a chunk that is not the last. */
async function* streamValue(reader: ByteReader): AsyncGenerator<Buffer> {
  for (let length = -1; length < 0;) {
    length = await readVarint(reader);
    yield* reader.stream(Math.abs(length));
  }
}

async function readDataBlocks(file: LogFile): Promise<DataBlock[]> {
  const trailerOffset = file.size - TRAILER_BYTES;
  const offset = Number((await file.readRange(trailerOffset, 8)).readBigInt64BE());
  const metaIndex = { offset, length: trailerOffset - offset, compression: 'none' };
  const metaBlocks = new Map(
    await parseBlock(file, metaIndex, (reader) =>
      readList(reader, async () => {
        const name = String(await readBytes(reader));
        return [name, await readBlock(reader, String(await readBytes(reader)))] as const;
      }),
    ),
  );
  const [blockIndex, keyIndex] = [metaBlocks.get('data:BCFile.index'), metaBlocks.get('data:TFile.index')];
  if (!blockIndex || !keyIndex) throw new Error('TFile has no BCFile.index or no TFile.index');

  const blocks = await parseBlock(file, blockIndex, async (reader) => {
    const compression = String(await readBytes(reader));
    return readList(reader, () => readBlock(reader, compression));
  });
  // The file's first key, then for each block a record's size, the block's last key and its number of entries.
  return parseBlock(file, keyIndex, async (reader) => {
    const dataBlocks: DataBlock[] = [];
    await readBytes(reader);
    for (const block of blocks) {
      await readVarint(reader);
      await readBytes(reader);
      dataBlocks.push({ ...block, entryCount: await readVarint(reader) });
    }
    return dataBlocks;
  });
}

async function readList<T>(reader: ByteReader, readItem: () => Promise<T>): Promise<T[]> {
  const count = await readVarint(reader);
  if (count > MAX_BLOCK_COUNT)
    throw new Error(`TFile exceeds the limit of ${MAX_BLOCK_COUNT} blocks (got ${count})`);
  const items: T[] = [];
  while (items.length < count) items.push(await readItem());
  return items;
}

async function readBlock(reader: ByteReader, compression: string): Promise<Block> {
  const block = { offset: await readVarint(reader), length: await readVarint(reader), compression };
  // The decompressed size.
  await readVarint(reader);
  return block;
}

async function readBytes(reader: ByteReader): Promise<Buffer> {
  return reader.read(await readVarint(reader));
}

/** For each range of a varint's first byte: its minimum, the number of further bytes, and the bias of its high bits. */
const VARINT_FORMS = [
  { min: -32, byteCount: 0, bias: 0 },
  { min: -72, byteCount: 1, bias: 52 },
  { min: -104, byteCount: 2, bias: 88 },
  { min: -120, byteCount: 3, bias: 112 },
];

/** Reads TFile's variable-length integer, which differs from that of Hadoop's Writable. */
async function readVarint(reader: ByteReader): Promise<number> {
  const first = (await reader.read(1)).readInt8();
  const form = VARINT_FORMS.find(({ min }) => first >= min);
  const bytes = await reader.read(form?.byteCount ?? first + 129);
  const highBits = form ? first + form.bias : bytes.readInt8() >> 7;
  return bytes.reduce((value, byte) => value * 256 + byte, highBits);
}
