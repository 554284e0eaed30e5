import { MB } from '../../../runner/files/limits.ts';
import { type KeyValue, splitAtLastTab, splitLines } from '../../../runner/hadoop/streaming/records.ts';
import { decodeLosslessly } from '../../../runner/hadoop/streaming/utf8.ts';
import { formatText } from '../../../runner/messages/message.ts';
import { sum } from '../../../runner/utils/collections.ts';
import { memoizeOnce } from '../../../runner/utils/memoize.ts';
import { jobErrorMessages } from '../../messages/job-errors.ts';
import type { JobContext } from '../job.ts';
import { DECODER_LOADERS } from './codecs/decoders.ts';
import { decompressPart, MAX_DECOMPRESSED_BYTES } from './codecs/decompress-part.ts';

/** A distinct line of one part file. Duplicates are counted, since a map-only job can repeat a line millions of times. */
export interface Row extends KeyValue {
  part: string;
  line: string;
  occurrenceCount: number;
}

interface Listing {
  /** Whether the directory contains _SUCCESS. */
  complete: boolean;
  parts: string[];
  /** Part files in a codec that a stock Hadoop does not have. */
  unsupportedParts: string[];
}

/** All fields after `compressed` describe the decompressed content. */
export interface PartFile {
  name: string;
  /** The size as stored, before decompression. */
  storedBytes: number;
  compressed: boolean;
  lineCount: number;
  crlfCount: number;
  endsWithNewline: boolean;
  hasBom: boolean;
}

export interface Output extends Listing {
  /** One entry for each name in `parts`, in the same order. */
  partFiles: PartFile[];
  lineCount: number;
  /** Parses the rows on the first call, so that a large file that is not the job's output is never parsed. */
  getRows: () => Row[];
}

interface PartContent extends Pick<PartFile, 'name' | 'storedBytes' | 'compressed'> {
  bytes: Buffer;
}

/** Matches Hadoop's part file names, but not checksum files or editor backups. */
const PART = /^part-(?:[mr]-)?\d+(\.\w+)?$/;
const UNSUPPORTED_PART = /^part-(?:[mr]-)?\d+\.(?:lzo_deflate|lzo)$/;
const BATCH_BYTES = MB;
const BOM = Buffer.from('\ufeff');
const [LF, CR] = [0x0a, 0x0d];

/** Reads the step's output directory, once per submission. Returns undefined if it does not exist. */
export function readOutput(context: JobContext): Promise<Output | undefined> {
  return context.once(`output of ${context.spec.output}`, async () => {
    const listing = await listOutput(context);
    if (!listing) return undefined;
    const [unsupported] = listing.parts.length === 0 ? listing.unsupportedParts : [];
    if (unsupported) {
      const supported = [...DECODER_LOADERS.keys()].join(', ');
      throw new Error(
        formatText(
          jobErrorMessages.unsupportedCodec({
            directory: context.spec.output,
            name: unsupported,
            codecs: supported,
          }),
        ),
      );
    }
    const contents = await readParts(listing.parts, context);
    const partFiles = contents.map(describePart);
    const lineCount = sum(partFiles.map(({ lineCount }) => lineCount));
    return { ...listing, partFiles, lineCount, getRows: memoizeOnce(() => contents.flatMap(parseRows)) };
  });
}

/** Lists the step's output directory, once per submission. Returns undefined if it does not exist. */
export function listOutput({ spec, submission, once }: JobContext): Promise<Listing | undefined> {
  return once(`listing of ${spec.output}`, async () => {
    const entries = await (await submission.evidence()).hdfs.list(spec.output);
    if (!entries) return undefined;
    const names = entries.flatMap(({ kind, name }) => (kind === 'file' ? name : [])).sort();
    return {
      complete: names.includes('_SUCCESS'),
      parts: names.filter(isPartName),
      unsupportedParts: names.filter((name) => UNSUPPORTED_PART.test(name)),
    };
  });
}

function isPartName(name: string): boolean {
  const [match, extension] = PART.exec(name) ?? [];
  return match !== undefined && (extension === undefined || DECODER_LOADERS.has(extension));
}

/** Reads and decompresses the part files `names`, which share one limit of MAX_DECOMPRESSED_BYTES. */
async function readParts(names: string[], { spec, submission }: JobContext): Promise<PartContent[]> {
  const { hdfs } = await submission.evidence();
  const files = await Promise.all(names.map((name) => hdfs.read(`${spec.output}/${name}`)));
  const contents: PartContent[] = [];
  let remainingBytes = MAX_DECOMPRESSED_BYTES;
  for (const [index, name] of names.entries()) {
    const [path, stored] = [`${spec.output}/${name}`, files[index]];
    if (!stored) throw new Error(formatText(jobErrorMessages.removedOutput({ path })));
    const compressed = name.includes('.');
    const bytes = compressed ? await decompressPart(path, stored, remainingBytes) : stored;
    if (compressed) remainingBytes -= bytes.length;
    contents.push({ name, storedBytes: stored.length, compressed, bytes });
  }
  return contents;
}

/** Counts lines as Hadoop's LineReader does: LF, CR and CRLF each end one, and so does the end of `bytes`. */
function describePart({ bytes, ...file }: PartContent): PartFile {
  const text = stripBom(bytes);
  let [lineCount, crlfCount] = [0, 0];
  for (let index = 0; index < text.length; index++) {
    if (text[index] === CR && text[index + 1] === LF) crlfCount++;
    else if (text[index] === LF || text[index] === CR || index === text.length - 1) lineCount++;
  }
  const endsWithNewline = text.at(-1) === LF || text.at(-1) === CR;
  return { ...file, lineCount, crlfCount, endsWithNewline, hasBom: text.length < bytes.length };
}

function stripBom(bytes: Buffer): Buffer {
  return BOM.equals(bytes.subarray(0, BOM.length)) ? bytes.subarray(BOM.length) : bytes;
}

/** Returns the distinct lines of the part file `name`. */
export function parseRows({ name: part, bytes }: Pick<PartContent, 'name' | 'bytes'>): Row[] {
  const rows = new Map<string, Row>();
  for (const batch of readLineBatches(stripBom(bytes))) {
    for (const line of batch) {
      const row = rows.get(line);
      if (row) row.occurrenceCount++;
      else rows.set(line, { part, line, occurrenceCount: 1, ...splitAtLastTab(line) });
    }
  }
  return [...rows.values()];
}

/** Yields the lines of `bytes` in batches of about BATCH_BYTES, to bound memory use. */
function* readLineBatches(bytes: Buffer): Generator<string[]> {
  for (let start = 0, end; start < bytes.length; start = end) {
    end = bytes.indexOf('\n', start + BATCH_BYTES) + 1 || bytes.length;
    yield splitLines(decodeLosslessly(bytes.subarray(start, end)));
  }
}
