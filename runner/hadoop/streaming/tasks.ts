// The map task and the reduce task of `runPipeline`.
import type { Counters } from './counters.ts';
import { createLineSplitter } from './line-splitter.ts';
import { hashPartitioner } from './partitioners.ts';
import { type KeyValue, splitRecord } from './records.ts';
import { encodeBlocks, groupBlocks, listRecords, toBlock } from './shuffle/reduce-input.ts';
import {
  mergeSegments,
  PAGE_BYTES,
  type Segment,
  SegmentWriter,
  type ShuffleContext,
} from './shuffle/segment.ts';
import { SortBuffer } from './shuffle/sort-buffer.ts';
import type { ByteStream, Observation, Schedule, Split, StageProgram, Stages, Task } from './stages.ts';
import { encodeAsLatin1 } from './utf8.ts';

export interface TaskContext extends ShuffleContext {
  stages: Stages;
  schedule: Schedule;
  counters: Counters;
  sortBufferBytes: number;
  signal: AbortSignal;
  appendToPart: (index: number, chunk: Buffer) => void;
  observe?: (observation: Observation) => void;
}

type RecordSink = (record: KeyValue) => void;

const PHASES = { mapper: 'map', combiner: 'combine', reducer: 'reduce' } as const;

const identityProgram: StageProgram = async (_, { stdin, writeStdout }) => {
  for await (const chunk of stdin) writeStdout(chunk);
};

/** Runs map task `index`. Returns its segments by partition, or none if it wrote a part file. */
export async function runMapTask(
  { content, ...split }: Split,
  index: number,
  context: TaskContext,
): Promise<ReadonlyMap<number, Segment[]>> {
  const { stages, schedule, counters, store, comparator } = context;
  const { reducerCount, combinerPasses = 1, isValueOrderReversed = false } = schedule;
  const { combiner, partitioner = hashPartitioner } = stages;
  const task: Task = { role: 'mapper', index, reducerCount, split };
  const stdin = countInputLines(Buffer.isBuffer(content) ? [content] : content, counters);
  if (reducerCount === 0) {
    await writePart(index, context, (write) => runProcess(task, stdin, write, context));
    return new Map();
  }

  const buffer = new SortBuffer({
    store,
    comparator,
    isValueOrderReversed,
    memoryBytes: context.sortBufferBytes,
    getPartition: (key) => (reducerCount === 1 ? 0 : partitioner(key, reducerCount)),
  });
  let byteCount = 0;
  const collectRecord: RecordSink = (record) => {
    byteCount += getSerializedSize(record.key) + getSerializedSize(record.value);
    buffer.add(record);
  };
  await runProcess(task, stdin, collectRecord, context);
  counters.addToTaskCounter('MAP_OUTPUT_BYTES', byteCount);

  const segmentsByPartition = new Map([...buffer.flush()].sort(([left], [right]) => left - right));
  // Combines the merged spills, so the counters do not depend on the size of the sort buffer.
  for (let pass = 0; combiner && pass < combinerPasses; pass++) {
    for (const [partition, segments] of segmentsByPartition) {
      const writer = new SegmentWriter(store);
      const writeRecord: RecordSink = (record) => writer.write(toBlock(record));
      await reduceSegments({ ...task, role: 'combiner', partition }, segments, writeRecord, context);
      const segment = writer.flush();
      if (segment.length > 0) segmentsByPartition.set(partition, [segment]);
      else segmentsByPartition.delete(partition);
    }
  }
  return segmentsByPartition;
}

export function runReduceTask(
  segments: readonly Segment[],
  index: number,
  context: TaskContext,
): Promise<void> {
  const task: Task = {
    role: 'reducer',
    index,
    partition: index,
    reducerCount: context.schedule.reducerCount,
  };
  return writePart(index, context, (write) => reduceSegments(task, segments, write, context));
}

/** Runs the combiner or reducer `task` on the merged `segments`. */
async function reduceSegments(
  task: Task,
  segments: readonly Segment[],
  write: RecordSink,
  context: TaskContext,
): Promise<void> {
  const { stages, schedule, counters, observe } = context;
  const isReducer = task.role === 'reducer';
  const program = stages[task.role];
  let [groupCount, recordCount] = [0, 0];
  const stream = groupBlocks(mergeSegments(segments, context), schedule.orderValues, () => groupCount++);
  const observedBlocks = observe && isReducer ? [...stream] : undefined;
  if (observedBlocks) observe?.({ phase: 'shuffle', task, records: observedBlocks.flatMap(listRecords) });
  const blocks = observedBlocks ?? stream;

  if (program) {
    const separator = encodeAsLatin1(stages.reduceInputSeparator ?? '\t');
    const stdin = encodeBlocks(blocks, separator, (count) => (recordCount += count));
    await runProcess(task, stdin, write, context, { isOutputDiscarded: segments.length === 0 });
  } else {
    for (const block of blocks) {
      listRecords(block).forEach(write);
      recordCount += block.recordCount;
    }
    if (observedBlocks) observe?.({ phase: 'reduce', task, records: observedBlocks.flatMap(listRecords) });
    counters.addToTaskCounter('REDUCE_OUTPUT_RECORDS', recordCount);
  }
  if (isReducer) counters.addToTaskCounter('REDUCE_INPUT_GROUPS', groupCount);
  counters.addToTaskCounter(isReducer ? 'REDUCE_INPUT_RECORDS' : 'COMBINE_INPUT_RECORDS', recordCount);
}

/**
 * Runs the program of `task`, passes its records to `write`, and applies its reporter lines. Hadoop starts a reducer
 * that has no input, and discards its output: only its exit code counts.
 */
async function runProcess(
  task: Task,
  stdin: ByteStream,
  write: RecordSink,
  { stages, counters, signal, observe }: TaskContext,
  { isOutputDiscarded = false } = {},
): Promise<void> {
  signal.throwIfAborted();
  const isMapper = task.role === 'mapper';
  const keyFields = isMapper ? stages.mapKeyFields : stages.reduceKeyFields;
  const separator = encodeAsLatin1(
    (isMapper ? stages.mapOutputSeparator : stages.reduceOutputSeparator) ?? '\t',
  );
  const records: KeyValue[] = [];
  let recordCount = 0;
  const stdout = createLineSplitter((line) => {
    if (isOutputDiscarded) return;
    const record = splitRecord(line, keyFields, separator);
    recordCount++;
    if (observe) records.push(record);
    write(record);
  });
  const stderr = createLineSplitter((line) => {
    if (!isOutputDiscarded) counters.applyReporterLine(line);
  });
  const program = stages[task.role] ?? identityProgram;
  await program(task, { stdin, signal, writeStdout: stdout.write, writeStderr: stderr.write });
  stdout.end();
  stderr.end();
  const phase = PHASES[task.role];
  counters.addToTaskCounter(`${phase.toUpperCase()}_OUTPUT_RECORDS`, recordCount);
  observe?.({ phase, task, records });
}

/** Writes the records that `produce` emits to part file `index`, which is created even if there are none. */
async function writePart(
  index: number,
  { stages, appendToPart }: TaskContext,
  produce: (write: RecordSink) => Promise<void>,
): Promise<void> {
  const separator = encodeAsLatin1(stages.partSeparator ?? '\t');
  let text = '';
  const flushText = (): void => {
    appendToPart(index, Buffer.from(text, 'latin1'));
    text = '';
  };
  await produce(({ key, value }) => {
    text += `${key}${separator}${value}\n`;
    if (text.length >= 2 * PAGE_BYTES) flushText();
  });
  flushText();
}

async function* countInputLines(chunks: ByteStream, counters: Counters): AsyncGenerator<Buffer> {
  counters.addToTaskCounter('MAP_INPUT_RECORDS', 0);
  for await (const chunk of chunks) {
    let lineCount = 0;
    for (let index = chunk.indexOf(0x0a); index >= 0; index = chunk.indexOf(0x0a, index + 1)) lineCount++;
    counters.addToTaskCounter('MAP_INPUT_RECORDS', lineCount);
    yield chunk;
  }
}

/** Returns the size of `text` as a Hadoop Text: its length as a variable-length integer, then its bytes. */
function getSerializedSize({ length }: string): number {
  return length + (length < 128 ? 1 : 5 - (Math.clz32(length) >> 3));
}
