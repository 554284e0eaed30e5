// The options of KeyFieldBasedPartitioner and KeyFieldBasedComparator. Keys are latin1 strings.

/** A `-k` option. Positions start at 1. An end position of 0 means the end of the key or of the field. */
export interface KeyRange {
  startField: number;
  startCharacter: number;
  endField: number;
  endCharacter: number;
  /** Any of `n` (numeric) and `r` (reverse). */
  flags: string;
}

const KEY_RANGE = /(?<!\S)-k\s*(\d+)(?:\.(\d+))?([nr]*)(?:,(\d+)(?:\.(\d+))?([nr]*))?/g;
const GLOBAL_FLAGS = /(?<!\S)-(?:nr|n|r)(?!\S)/g;

/** Parses `options` such as `-k1,1 -k2,2nr`. Flags without a range apply to the entire key. */
export function parseKeyRanges(options: string): KeyRange[] {
  const globalFlags = options.match(GLOBAL_FLAGS)?.join('') ?? '';
  const matches = [...options.matchAll(KEY_RANGE)];
  if (matches.length === 0) return options === '' ? [] : parseKeyRanges(`-k1 ${options}`);
  return matches.map(
    ([, startField, startCharacter = 1, startFlags = '', endField = 0, endCharacter = 0, endFlags = '']) => ({
      startField: Number(startField),
      startCharacter: Number(startCharacter),
      endField: Number(endField),
      endCharacter: Number(endCharacter),
      flags: startFlags + endFlags || globalFlags,
    }),
  );
}

/** Whether `options` has only ranges and flags that Hadoop uses, with start positions from 1. */
export function isValidKeyOptions(options: string): boolean {
  return (
    options.replace(GLOBAL_FLAGS, '').replace(KEY_RANGE, '').trim() === '' &&
    parseKeyRanges(options).every(({ startField, startCharacter }) => startField > 0 && startCharacter > 0)
  );
}

/** Returns the part of `key` in `range`, or undefined if the range starts after the end of the key. */
export function sliceKeyRange(key: string, range: KeyRange, separator: string): string | undefined {
  const { startField, startCharacter, endField, endCharacter } = range;
  const fields = key.split(separator);
  const getOffset = (field: number): number => [...fields.slice(0, field - 1), ''].join(separator).length;
  const start = getOffset(startField) + startCharacter - 1;
  if (start >= key.length) return undefined;
  const lastField = fields[endField - 1];
  const end = lastField === undefined ? undefined : getOffset(endField) + (endCharacter || lastField.length);
  return key.slice(start, end);
}
