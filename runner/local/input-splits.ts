import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs';
import { StreamingCommandError } from '../hadoop/streaming/command/command-error.ts';
import { HDFS_BLOCK_BYTES } from '../hadoop/streaming/job-environment.ts';
import type { StreamingJob } from '../hadoop/streaming/job.ts';
import { createLineEndingNormalizer } from '../hadoop/streaming/line-splitter.ts';
import {
  getIntegerSetting,
  MAP_COUNT,
  MIN_SPLIT_BYTES,
  SPLIT_SLOP,
  UNSUPPORTED_CODEC,
} from '../hadoop/streaming/settings.ts';
import type { ByteStream, Split } from '../hadoop/streaming/stages.ts';
import { runMessages } from '../messages/local-run.ts';
import { sum } from '../utils/collections.ts';
import { getErrorMessage, isSystemError } from '../utils/errors.ts';
import { JobFailure } from './job-failure.ts';

const CHUNK_BYTES = 128 * 1024;
/** The read size while searching for the end of a line. */
const PROBE_BYTES = 4096;
const DEFAULT_MAP_COUNT = 2;
const BOM = Buffer.from('\ufeff');

/** Divides the files at `paths` as FileInputFormat does on HDFS. Map tasks are numbered from the largest split. */
export function computeInputSplits(paths: readonly string[], { settings }: StreamingJob): Split[] {
  const files = paths.map((path) => ({ path, size: statSync(path).size }));
  const mapCount = Math.max(getIntegerSetting(settings, MAP_COUNT) ?? DEFAULT_MAP_COUNT, 1);
  const goalBytes = Math.floor(sum(files.map(({ size }) => size)) / mapCount);
  const minBytes = getIntegerSetting(settings, MIN_SPLIT_BYTES) ?? 0;
  const splitBytes = Math.max(1, minBytes, Math.min(goalBytes, HDFS_BLOCK_BYTES));

  const splits: Required<Split>[] = [];
  for (const { path, size } of files) {
    if (UNSUPPORTED_CODEC.test(path)) throw new StreamingCommandError(runMessages.unsupportedCodec({ path }));
    const isGzip = path.endsWith('.gz');
    let start = 0;
    do {
      const length = isGzip || (size - start) / splitBytes <= SPLIT_SLOP ? size - start : splitBytes;
      const chunks = isGzip ? readGzipFile(path) : readLineRange(path, start, start + length);
      splits.push({ fileName: path, start, length, content: normalizeLines(chunks, start === 0) });
      start += length;
    } while (start < size);
  }
  return splits.sort((left, right) => right.length - left.length);
}

/** Yields the lines that start after byte `start` and at or before byte `end`, and the first line if `start` is 0. */
function* readLineRange(path: string, start: number, end: number): Generator<Buffer> {
  const descriptor = openSync(path, 'r');
  const readBytes = (position: number, length: number): Buffer => {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(descriptor, buffer, 0, length, position));
  };
  const findLineEnd = (from: number): number => {
    // Reads overlap by one byte, because a CR at the end of one may be the start of a CRLF.
    for (let position = from; ; position += PROBE_BYTES - 1) {
      const text = readBytes(position, PROBE_BYTES).toString('latin1');
      const index = text.search(/\n|\r[^\n]/);
      if (index >= 0) return position + index + 1;
      if (text.length < PROBE_BYTES) return position + text.length;
    }
  };
  try {
    const to = findLineEnd(end);
    for (let position = start && findLineEnd(start); position < to; position += CHUNK_BYTES)
      yield readBytes(position, Math.min(CHUNK_BYTES, to - position));
  } finally {
    closeSync(descriptor);
  }
}

async function* readGzipFile(path: string): AsyncGenerator<Buffer> {
  if (statSync(path).size === 0) return;
  const [{ createGunzip }, { pipeline }] = await Promise.all([import('node:zlib'), import('node:stream')]);
  try {
    // An error of either stream rejects the iteration, so the callback has nothing to do.
    yield* pipeline(createReadStream(path), createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
  } catch (error) {
    if (isSystemError(error)) throw error;
    throw new JobFailure(runMessages.damagedGzip({ path, reason: getErrorMessage(error) }));
  }
}

/** Terminates each line with LF, and removes a BOM if `isFileStart`. */
async function* normalizeLines(chunks: ByteStream, isFileStart: boolean): AsyncGenerator<Buffer> {
  const normalizeLineEndings = createLineEndingNormalizer();
  let canHaveBom = isFileStart;
  let lastByte = 0x0a;
  for await (const chunk of chunks) {
    const hasBom = canHaveBom && BOM.equals(chunk.subarray(0, BOM.length));
    const bytes = normalizeLineEndings(hasBom ? chunk.subarray(BOM.length) : chunk);
    canHaveBom = false;
    lastByte = bytes.at(-1) ?? lastByte;
    yield bytes;
  }
  if (lastByte !== 0x0a) yield Buffer.from('\n');
}
