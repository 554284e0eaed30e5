import { type BoundedBuffer, SizeLimitError } from './bounded-buffer.ts';

/** Decompresses `chunk` into the start of `target` and returns the number of bytes that it expands to. */
export type ChunkDecoder = (chunk: Buffer, target: Buffer) => number;

const LENGTH_BYTES = 4;

/**
 * Decodes the framing that Hadoop's snappy and lz4 codecs use. A block is its uncompressed length followed
 * by chunks, and a chunk is its compressed length followed by its data. Lengths are 32-bit big-endian.
 */
export function decodeBlocks(input: Buffer, output: BoundedBuffer, decodeChunk: ChunkDecoder): void {
  let offset = 0;
  const readBytes = (byteCount: number): Buffer => {
    if (offset + byteCount > input.length)
      throw new Error(`Cannot read ${byteCount} bytes at offset ${offset} of ${input.length}`);
    return input.subarray(offset, (offset += byteCount));
  };
  const readLength = (): number => readBytes(LENGTH_BYTES).readUInt32BE();

  while (offset < input.length) {
    let target = output.allocate(readLength());
    while (target.length > 0) {
      const byteCount = decodeChunk(readBytes(readLength()), target);
      if (!(byteCount > 0 && byteCount <= target.length))
        throw new Error(`A chunk expands to ${byteCount} bytes; expected 1 to ${target.length}`);
      target = target.subarray(byteCount);
    }
  }
}

/** Throws if `input` is corrupt. */
export type Decoder = (input: Buffer, output: BoundedBuffer) => void;

/** The codecs of a stock Hadoop, by file extension. Each library is loaded on first use. */
export const DECODER_LOADERS = new Map<string, () => Promise<Decoder>>([
  ['.deflate', () => Promise.resolve(decodeZlib)],
  ['.gz', () => Promise.resolve(decodeZlib)],
  ['.bz2', loadBzip2Decoder],
  ['.snappy', loadSnappyDecoder],
  ['.lz4', loadLz4Decoder],
  ['.zst', loadZstdDecoder],
]);

function decodeZlib(input: Buffer, output: BoundedBuffer): void {
  const { unzipSync } = process.getBuiltinModule('node:zlib');
  try {
    output.write(unzipSync(input, { maxOutputLength: output.maxBytes + 1 }));
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? new SizeLimitError() : error;
  }
}

async function loadBzip2Decoder(): Promise<Decoder> {
  const { decode } = await import('@openpgp/seek-bzip');
  return (input, output) => decode(input, output, true);
}

async function loadSnappyDecoder(): Promise<Decoder> {
  const { uncompress } = await import('snappyjs');
  return (input, output) =>
    decodeBlocks(input, output, (chunk, target) => uncompress(chunk, target.length).copy(target));
}

async function loadLz4Decoder(): Promise<Decoder> {
  const { decompressBlock } = await import('lz4js');
  return (input, output) =>
    decodeBlocks(input, output, (chunk, target) => decompressBlock(chunk, target, 0, chunk.length, 0));
}

async function loadZstdDecoder(): Promise<Decoder> {
  const { Decompress } = await import('fzstd');
  return (input, output) => void new Decompress((block) => output.write(block)).push(input, true);
}
