import { constants, crc32, inflateRawSync } from 'node:zlib';
import { Entry, getFileNameLowLevel, type ZipFile } from 'yauzl';
import { damageMessages } from '../../messages/damage.ts';
import { formatText } from '../../messages/message.ts';
import { type ArchiveEntry, normalizeEntryPath } from '../archive-tree.ts';
import { assertMaxSize, TREE_LIMITS } from '../limits.ts';
import { decodeFileName } from '../node-tree.ts';
import type { ZipSource } from './zip-source.ts';

const STORED = 0;
const DEFLATED = 8;
const UTF8_FLAG = 0x800;
const FILE_TYPE_MASK = 0o170000;
const LINK_TYPE = 0o120000;

/** Serializable, so that a worker can read the entry without parsing the zip's index again. */
export interface ZipEntry extends ArchiveEntry {
  headerOffset: number;
  compressedSize: number;
  compressionMethod: number;
  isEncrypted: boolean;
}

export function parseZipEntry(entry: Entry): ZipEntry {
  const name = decodeEntryName(entry);
  return {
    path: normalizeEntryPath(name, name.endsWith('/')),
    size: entry.uncompressedSize,
    isLink: ((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === LINK_TYPE,
    crc32: entry.crc32,
    headerOffset: entry.relativeOffsetOfLocalHeader,
    compressedSize: entry.compressedSize,
    compressionMethod: entry.compressionMethod,
    isEncrypted: entry.isEncrypted(),
  };
}

/** Decodes the name of `entry` as UTF-8 or CP949, and converts backslashes to `/`. */
function decodeEntryName(entry: Entry): string {
  const declared = getFileNameLowLevel(UTF8_FLAG, entry.fileNameRaw, entry.extraFields, false);
  return declared.includes('\uFFFD') ? decodeFileName(entry.fileNameRaw).replaceAll('\\', '/') : declared;
}

/** Reads and decompresses `entry`, at most to its declared size, and verifies its size and CRC-32. */
export async function readEntryContent(entry: ZipEntry, zip: ZipFile, source: ZipSource): Promise<Buffer> {
  const { compressedSize, compressionMethod, headerOffset, size } = entry;
  if (entry.isEncrypted) throw new Error(formatText(damageMessages.encryptedEntry()));
  if (compressionMethod !== STORED && compressionMethod !== DEFLATED) {
    throw new Error(
      formatText(
        damageMessages.unsupportedCompression({
          method: compressionMethod,
          stored: STORED,
          deflated: DEFLATED,
        }),
      ),
    );
  }
  assertMaxSize(entry.path, compressedSize, TREE_LIMITS.fileBytes);
  const header = Object.assign(new Entry(), { relativeOffsetOfLocalHeader: headerOffset, compressedSize });
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(header, { minimal: true });
  const compressed = source.slice(fileDataStart, compressedSize);
  const content = compressionMethod === STORED ? compressed : inflateContent(compressed, size);
  if (content.length !== size || crc32(content) !== entry.crc32) {
    throw new Error(
      formatText(
        damageMessages.checksumMismatch({
          expectedSize: size,
          expectedCrc: entry.crc32,
          actualSize: content.length,
          actualCrc: crc32(content),
        }),
      ),
    );
  }
  return content;
}

function inflateContent(compressed: Buffer, size: number): Buffer {
  // Uses a single output chunk, because concatenating several would double the memory use.
  const chunkSize = Math.max(size + 1, constants.Z_MIN_CHUNK);
  return inflateRawSync(compressed, { chunkSize, maxOutputLength: size + 1 });
}
