import { resolveReference } from '../config/files.ts';
import { createModuleError } from '../config/lab-errors.ts';
import type { DataConfig, Lab } from '../config/lab.ts';
import { sum } from '../utils/collections.ts';
import { memoizeOnce } from '../utils/memoize.ts';
import { getDataConfig, importAggregator, importDataModule } from './data-module.ts';
import type { Logs } from './dataset.ts';
import { addChunks, emptyTally } from './key-counts.ts';

const LINES_PER_CHUNK = 4096;
/** Lines encoded at a time. V8 allocates much longer strings on new pages. */
const LINES_PER_PART = 256;
/** Per UTF-16 code unit. */
const MAX_UTF8_BYTES = 3;

export interface GeneratedFile {
  name: string;
  /** Generates the content again on each call, in chunks of complete lines. */
  chunks: () => Iterable<Buffer>;
}

/** Returns a lazy content generator for each of `config.files`. */
export async function generateFiles(labPath: string, config: DataConfig): Promise<GeneratedFile[]> {
  const { generate } = await importDataModule(labPath, config);
  const { files, seed } = config;
  const lineCounts = [config.lines].flat();
  return files.map((name, index) => ({
    name,
    *chunks() {
      try {
        yield* encodeChunks(
          generate({ name, index, seed, lines: lineCounts[index % lineCounts.length] ?? 0 }),
        );
      } catch (error) {
        const module = resolveReference(labPath, config.module);
        throw createModuleError({ path: labPath }, module, error, 'generate() to return the lines of a file');
      }
    },
  }));
}

function* encodeChunks(lines: Iterable<string>): Generator<Buffer> {
  let scratch = Buffer.of();
  // Buffer.from(text) would make a further pass over the text to compute its byte length.
  const encodeText = (text: string): Buffer => {
    const maxBytes = MAX_UTF8_BYTES * text.length;
    if (scratch.length < maxBytes) scratch = Buffer.allocUnsafe(2 * maxBytes);
    return Buffer.from(scratch.subarray(0, scratch.write(text)));
  };
  let parts: Buffer[] = [];
  let text = '';
  let lineCount = 0;
  for (const line of lines) {
    text += `${line}\n`;
    if (++lineCount % LINES_PER_PART !== 0) continue;
    parts.push(encodeText(text));
    text = '';
    if (lineCount % LINES_PER_CHUNK !== 0) continue;
    yield Buffer.concat(parts);
    parts = [];
  }
  if (lineCount % LINES_PER_CHUNK !== 0) yield Buffer.concat([...parts, encodeText(text)]);
}

type FileInMemory = { name: string; chunks: Buffer[] };

/** Opens the logs that the lab's `data` section specifies, which are generated in memory on first use. */
export function openGeneratedLogs(lab: Lab): Logs {
  const getFiles = memoizeOnce(() => generateInMemory(lab));
  return {
    async recount(aggregatorName) {
      const aggregateChunk = await importAggregator(lab.path, getDataConfig(lab), aggregatorName);
      const total = emptyTally();
      const files = (await getFiles()).map(({ name, chunks }) => ({
        name,
        lines: addChunks(total, chunks, aggregateChunk),
      }));
      return { ...total, files };
    },
    async *readSplits() {
      for (const { name, chunks } of await getFiles())
        yield { name, size: sum(chunks.map(({ length }) => length)), chunks: () => chunks };
    },
    async *readContent(name) {
      yield* (await getFiles()).find((file) => file.name === name)?.chunks ?? [];
    },
  };
}

async function generateInMemory(lab: Lab): Promise<FileInMemory[]> {
  const files = await generateFiles(lab.path, getDataConfig(lab));
  return files.map(({ name, chunks }) => ({ name, chunks: [...chunks()] }));
}
