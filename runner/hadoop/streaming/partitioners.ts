// Keys are latin1 strings: one character for each byte.
import { parseKeyRanges, sliceKeyRange } from './key-fields.ts';
import { encodeAsLatin1 } from './utf8.ts';

/** Returns the index of the reduce task for `key`. */
export type Partitioner = (key: string, reducerCount: number) => number;

/** Hadoop's default, HashPartitioner: hashes the entire key, including its tabs. */
export const hashPartitioner: Partitioner = (key, reducerCount) => computeHash(key, 1, 8) % reducerCount;

/** Returns KeyFieldBasedPartitioner for `options` such as `-k1,1`. */
export function createKeyFieldPartitioner(options: string, separator = '\t'): Partitioner {
  const ranges = parseKeyRanges(options);
  const separatorBytes = encodeAsLatin1(separator);
  return (key, reducerCount) => {
    // Hadoop decodes the key first, which replaces invalid UTF-8.
    const text = Buffer.from(key, 'latin1').toString();
    if (ranges.length === 0) return computeHash(text, 0, 32) % reducerCount;
    const bytes = encodeAsLatin1(text);
    const fields = ranges.map((range) => sliceKeyRange(bytes, range, separatorBytes) ?? '');
    return computeHash(fields.join(''), 0, 8) % reducerCount;
  };
}

/** Java's polynomial hash without its sign bit. Reads each character as a signed integer of `bitCount` bits. */
function computeHash(text: string, initialValue: number, bitCount: 8 | 32): number {
  const shift = 32 - bitCount;
  let hash = initialValue;
  for (let index = 0; index < text.length; index++)
    hash = (Math.imul(31, hash) + ((text.charCodeAt(index) << shift) >> shift)) | 0;
  return hash & 0x7fffffff;
}
