// No record contains CR or LF. So a block is stored as `key CR recordCount CR values CR`.
import type { SortKeyEncoder } from '../comparator.ts';
import type { Page, PageStore } from './page-store.ts';

/** Consecutive records with one key. A key with many values has several blocks. */
export interface Block {
  key: string;
  recordCount: number;
  /** Joined by LF. */
  values: string;
}

export interface SortedBlock extends Block {
  sortKey: string;
}

/** The blocks of one partition of one spill, or the output of one combiner process. */
export type Segment = readonly Page[];

export interface ShuffleContext {
  store: PageStore;
  comparator: SortKeyEncoder;
}

export const PAGE_BYTES = 32 * 1024;
/** A merge holds one page of each segment in memory. */
const MAX_MERGE_WIDTH = 256;

export class SegmentWriter {
  readonly #store: PageStore;
  readonly #pages: Page[] = [];
  #text = '';

  constructor(store: PageStore) {
    this.#store = store;
  }

  write({ key, recordCount, values }: Block): void {
    this.#text += `${key}\r${recordCount}\r${values}\r`;
    if (this.#text.length >= PAGE_BYTES) this.flush();
  }

  /** Returns all that was written. */
  flush(): Segment {
    if (this.#text !== '') this.#pages.push(this.#store.write(this.#text));
    this.#text = '';
    return this.#pages;
  }
}

function* readSegment(segment: Segment, { store, comparator }: ShuffleContext): Generator<SortedBlock, void> {
  for (const page of segment) {
    const text = store.read(page);
    for (let start = 0; start < text.length;) {
      const keyEnd = text.indexOf('\r', start);
      const countEnd = text.indexOf('\r', keyEnd + 1);
      const end = text.indexOf('\r', countEnd + 1);
      const key = text.slice(start, keyEnd);
      const recordCount = Number(text.slice(keyEnd + 1, countEnd));
      yield { key, sortKey: comparator(key), recordCount, values: text.slice(countEnd + 1, end) };
      start = end + 1;
    }
  }
}

interface Cursor {
  block: SortedBlock;
  remainingBlocks: Iterator<SortedBlock, void>;
  segmentIndex: number;
}

/**
 * Merges `segments` as Hadoop does, by repeatedly taking the smallest first block. Equal keys are in the order of
 * `segments`. A combiner's output is not sorted again, so a key that is out of order stays so.
 */
export function* mergeSegments(
  segments: readonly Segment[],
  context: ShuffleContext,
): Generator<SortedBlock> {
  if (segments.length > MAX_MERGE_WIDTH) {
    const merged: Segment[] = [];
    for (let start = 0; start < segments.length; start += MAX_MERGE_WIDTH) {
      const writer = new SegmentWriter(context.store);
      for (const block of mergeSegments(segments.slice(start, start + MAX_MERGE_WIDTH), context))
        writer.write(block);
      merged.push(writer.flush());
    }
    yield* mergeSegments(merged, context);
    return;
  }
  // In descending order, so the last cursor has the next block.
  const cursors: Cursor[] = [];
  const insertCursor = (remainingBlocks: Cursor['remainingBlocks'], segmentIndex: number): void => {
    const { value: block } = remainingBlocks.next();
    if (!block) return;
    let [low, high] = [0, cursors.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const other = cursors[middle] as Cursor;
      const { sortKey } = other.block;
      if (block.sortKey === sortKey ? segmentIndex < other.segmentIndex : block.sortKey < sortKey)
        low = middle + 1;
      else high = middle;
    }
    cursors.splice(low, 0, { block, remainingBlocks, segmentIndex });
  };
  segments.forEach((segment, index) => insertCursor(readSegment(segment, context), index));
  for (let cursor = cursors.pop(); cursor; cursor = cursors.pop()) {
    yield cursor.block;
    insertCursor(cursor.remainingBlocks, cursor.segmentIndex);
  }
}
