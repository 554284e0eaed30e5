import type { KeyValue } from '../records.ts';
import type { Schedule } from '../stages.ts';
import { type Block, PAGE_BYTES, type SortedBlock } from './segment.ts';

/**
 * Applies `orderValues` to the merged `blocks`, and calls `onGroup` whenever the key changes. Hadoop groups by equal
 * bytes, whatever the comparator.
 */
export function* groupBlocks(
  blocks: Iterable<SortedBlock>,
  orderValues: Schedule['orderValues'],
  onGroup: () => void,
): Generator<Block> {
  let previousKey: string | undefined;
  for (const block of orderValues ? reorderValues(blocks, orderValues) : blocks) {
    if (block.key !== previousKey) onGroup();
    previousKey = block.key;
    yield block;
  }
}

function* reorderValues(
  blocks: Iterable<SortedBlock>,
  orderValues: NonNullable<Schedule['orderValues']>,
): Generator<Block> {
  const tiedBlocks: SortedBlock[] = [];
  const takeReordered = (): Block[] => orderValues(tiedBlocks.splice(0).flatMap(listRecords)).map(toBlock);
  for (const block of blocks) {
    if (tiedBlocks[0] && tiedBlocks[0].sortKey !== block.sortKey) yield* takeReordered();
    tiedBlocks.push(block);
  }
  if (tiedBlocks.length > 0) yield* takeReordered();
}

export function toBlock({ key, value }: KeyValue): Block {
  return { key, recordCount: 1, values: value };
}

export function listRecords({ key, values }: Block): KeyValue[] {
  return values.split('\n').map((value) => ({ key, value }));
}

/** Yields the records of `blocks` as `key separator value LF`. Calls `onRecords` with the size of each block. */
export function* encodeBlocks(
  blocks: Iterable<Block>,
  separator: string,
  onRecords: (recordCount: number) => void,
): Generator<Buffer> {
  let text = '';
  for (const { key, values, recordCount } of blocks) {
    const prefix = key + separator;
    text += `${prefix}${recordCount === 1 ? values : values.split('\n').join(`\n${prefix}`)}\n`;
    onRecords(recordCount);
    if (text.length < PAGE_BYTES) continue;
    yield Buffer.from(text, 'latin1');
    text = '';
  }
  if (text !== '') yield Buffer.from(text, 'latin1');
}
