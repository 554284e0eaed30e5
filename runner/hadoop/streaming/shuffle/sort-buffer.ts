import type { KeyValue } from '../records.ts';
import { PAGE_BYTES, type Segment, SegmentWriter, type ShuffleContext } from './segment.ts';

/** Estimates of V8's memory for a record and for a distinct key, in addition to their text. */
const RECORD_OVERHEAD_BYTES = 40;
const KEY_OVERHEAD_BYTES = 160;

interface SortOptions extends ShuffleContext {
  getPartition: (key: string) => number;
  memoryBytes: number;
  isValueOrderReversed: boolean;
}

/** Collects the output of one map task. Groups records by key first, so only distinct keys are sorted. */
export class SortBuffer {
  readonly #options: SortOptions;
  readonly #segmentsByPartition = new Map<number, Segment[]>();
  #valuesByKey = new Map<string, string[]>();
  #usedBytes = 0;

  constructor(options: SortOptions) {
    this.#options = options;
  }

  add({ key, value }: KeyValue): void {
    const values = this.#valuesByKey.get(key);
    if (values) values.push(value);
    else this.#valuesByKey.set(key, [value]);
    this.#usedBytes += key.length + value.length + (values ? RECORD_OVERHEAD_BYTES : KEY_OVERHEAD_BYTES);
    if (this.#usedBytes >= this.#options.memoryBytes) this.flush();
  }

  /** Spills the buffered records. Returns the segments of all spills, for each partition that has a record. */
  flush(): ReadonlyMap<number, Segment[]> {
    const { store, comparator, getPartition, isValueOrderReversed } = this.#options;
    const groups = Array.from(this.#valuesByKey, ([key, values]) => ({
      key,
      sortKey: comparator(key),
      values,
    }));
    this.#valuesByKey = new Map();
    this.#usedBytes = 0;
    if (isValueOrderReversed) groups.reverse();
    groups.sort((left, right) =>
      left.sortKey < right.sortKey ? -1 : Number(left.sortKey !== right.sortKey),
    );

    const writers = new Map<number, SegmentWriter>();
    for (const { key, values } of groups) {
      const partition = getPartition(key);
      const writer = writers.get(partition) ?? new SegmentWriter(store);
      writers.set(partition, writer);
      writeGroup(writer, key, isValueOrderReversed ? values.reverse() : values);
    }
    for (const [partition, writer] of writers) {
      const segments = this.#segmentsByPartition.get(partition) ?? [];
      segments.splice(isValueOrderReversed ? 0 : segments.length, 0, writer.flush());
      this.#segmentsByPartition.set(partition, segments);
    }
    return this.#segmentsByPartition;
  }
}

/** Writes blocks whose records have about PAGE_BYTES, with the key counted in each. */
function writeGroup(writer: SegmentWriter, key: string, values: readonly string[]): void {
  for (let start = 0, end = 0; start < values.length; start = end) {
    for (let byteCount = 0; end < values.length && byteCount < PAGE_BYTES; end++)
      byteCount += key.length + (values[end] as string).length + 2;
    writer.write({ key, recordCount: end - start, values: values.slice(start, end).join('\n') });
  }
}
