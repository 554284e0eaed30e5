import type { Dataset } from '../../../runner/dataset/dataset.ts';
import type { CheckContext, Role } from '../../../runner/engine/check.ts';
import { MB } from '../../../runner/files/limits.ts';
import { compareKeys, joinLines, splitLines } from '../../../runner/hadoop/streaming/records.ts';
import { ignoreFailure } from '../../../runner/messages/failure.ts';
import { createRetryingMemo, memoizeByKey, memoizeOnce } from '../../../runner/utils/memoize.ts';

/** The maximum sample sizes in bytes. The large sample is all of a typical dataset. */
const SAMPLE_BYTES = { small: 32 * 1024, large: 4 * MB };
/** Keeps a script that hangs from delaying the job checks. Its program checks report the timeout. */
export const TIMEOUT_FRACTION = 1 / 4;

export type SampleSize = keyof typeof SAMPLE_BYTES;

export interface Sample {
  bytes: Buffer;
  getLines: () => readonly string[];
  /** True if the sample is the entire dataset. */
  isComplete: boolean;
}

const getSampleMemo = memoizeByKey<Dataset, ReturnType<typeof createRetryingMemo>>(createRetryingMemo);

/** Returns the first lines of the dataset, once per dataset. */
export function readSample(size: SampleSize, { dataset }: CheckContext): Promise<Sample> {
  return getSampleMemo(dataset)(size, async () => {
    const chunks: Buffer[] = [];
    const createSample = (isComplete: boolean): Sample => {
      const bytes = Buffer.concat(chunks);
      return { bytes, isComplete, getLines: memoizeOnce(() => splitLines(bytes.toString())) };
    };
    let remainingBytes = SAMPLE_BYTES[size];
    for await (const file of dataset.readSplits()) {
      for (const chunk of file.chunks()) {
        chunks.push(chunk.subarray(0, chunk.indexOf('\n', remainingBytes) + 1 || chunk.length));
        remainingBytes -= chunk.length;
        if (remainingBytes < 0) return createSample(false);
      }
    }
    return createSample(true);
  });
}

/** Returns the stdout lines of `file` for `input`. Undefined if it is unreadable, crashes or exceeds a limit. */
export async function runScript(
  file: string,
  role: Role,
  input: Buffer,
  context: CheckContext,
): Promise<readonly string[] | undefined> {
  const program = await context.program(file, role).catch(ignoreFailure);
  const result = await program?.run(input, {
    cpuSeconds: program.limits.cpuSeconds * TIMEOUT_FRACTION,
    wallSeconds: program.limits.wallSeconds * TIMEOUT_FRACTION,
  });
  if (result?.ending.kind !== 'exit' || result.ending.code !== 0) return undefined;
  return splitLines(result.stdout.toString());
}

/** Runs the mapper `file` on a sample, once per submission. */
export function mapSample(
  file: string,
  size: SampleSize,
  context: CheckContext,
): Promise<readonly string[] | undefined> {
  return context.once(`${size} sample through ${file}`, async () =>
    runScript(file, 'mapper', (await readSample(size, context)).bytes, context),
  );
}

/** The input of a reducer or combiner, and its result from `runScript`. */
export interface Reduction {
  input: readonly string[];
  output: readonly string[] | undefined;
}

export async function reduceRecords(
  file: string,
  role: Role,
  records: readonly string[],
  context: CheckContext,
): Promise<Reduction> {
  const input = records.toSorted(compareKeys);
  return { input, output: await runScript(file, role, Buffer.from(joinLines(input)), context) };
}

/** Runs `file` on the output of `mapSample`, once per submission. Returns undefined if there is no such output. */
export function reduceSample(
  { mapper, file, role }: { mapper: string; file: string; role: Role },
  size: SampleSize,
  context: CheckContext,
): Promise<Reduction | undefined> {
  return context.once(`${size} sample through ${mapper} and ${role} ${file}`, async () => {
    const records = await mapSample(mapper, size, context);
    return records?.length ? reduceRecords(file, role, records, context) : undefined;
  });
}
