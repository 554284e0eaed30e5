import { parseKeyRanges, sliceKeyRange } from './key-fields.ts';
import { encodeAsLatin1 } from './utf8.ts';

/**
 * Maps a latin1 key to a string whose order by `<` is the order of a Hadoop comparator. Records whose keys have
 * equal results may reach a reducer in any order.
 */
export type SortKeyEncoder = (key: string) => string;

const NUMBER = /^(-?)0*(\d*)(?:\.(\d*)|(.))?/s;

/** Returns KeyFieldBasedComparator for `options` such as `-k1,1 -k2,2nr`. */
export function createKeyFieldComparator(options: string, separator = '\t'): SortKeyEncoder {
  const ranges = parseKeyRanges(options || '-k1');
  const separatorBytes = encodeAsLatin1(separator);
  return (key) => {
    let sortKey = '';
    for (const range of ranges) {
      const field = sliceKeyRange(key, range, separatorBytes);
      const isReversed = range.flags.includes('r');
      // A key without the field is smaller than any key with it, and ignores the later ranges.
      if (field === undefined) return sortKey + (isReversed ? '\xff' : '\0') + key;
      const encoded = range.flags.includes('n') ? encodeNumber(field) : encodeText(field);
      sortKey += `\x01${isReversed ? invertBytes(encoded) : encoded}`;
    }
    return sortKey;
  };
}

/** No result is a prefix of another, so results can be concatenated and inverted. */
function encodeText(text: string): string {
  return `${text.replaceAll('\0', '\0\xff')}\0\0`;
}

/** Encodes the decimal number at the start of `field`, of any length. Hadoop reads no `+`, space or exponent. */
function encodeNumber(field: string): string {
  const [, sign, integer = '', decimals = '', suffix] = NUMBER.exec(field) ?? [];
  const fraction = decimals.replace(/(?<!0)0+$/, '');
  const isNegative = sign === '-' && integer + fraction !== '';
  // Hadoop orders equal integers by the next byte, else by the first byte, so 07 is less than 7.
  const tieBreaker = suffix ?? (fraction ? '' : integer ? field.charAt(0) : '0');
  const magnitude = `${String(integer.length).padStart(9, '0')}${integer}${fraction}\0${encodeText(tieBreaker)}`;
  return isNegative ? `-${invertBytes(magnitude)}` : `0${magnitude}`;
}

function invertBytes(text: string): string {
  const bytes = Buffer.from(text, 'latin1');
  bytes.forEach((byte, index) => (bytes[index] = ~byte));
  return bytes.toString('latin1');
}
