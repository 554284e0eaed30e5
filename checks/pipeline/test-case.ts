import { joinLines } from '../../runner/hadoop/streaming/records.ts';
import { decodeLosslessly, formatInvalidBytes } from '../../runner/hadoop/streaming/utf8.ts';
import { loadCrypto } from '../../runner/utils/crypto.ts';
import { memoizeByKey } from '../../runner/utils/memoize.ts';
import type { Lines } from '../oracle/oracle.ts';

/** Lines of a pipeline are latin1 strings, so every byte is preserved. */
export interface InputFile {
  name: string;
  lines: Lines;
}

/** The input of one run of a pipeline. */
export interface TestCase {
  /** `lab` is an entry of `inputs`. `derived` is a subset or a mutation of another case. */
  origin: 'lab' | 'generator' | 'derived';
  /** The key in the step, and how the instructor finds the input, for the lab's errors. */
  source: { keys: readonly (string | number)[]; description: string };
  files: readonly InputFile[];
  sideFiles: ReadonlyMap<string, Buffer>;
  environment: Readonly<Record<string, string>>;
  /** If true, no text of the case or of a run on it may reach a result. */
  isHidden: boolean;
  /** True for a mutation that has many more lines than the lab's input. */
  isEnlarged?: boolean;
}

export function deriveCase(base: TestCase, files: readonly InputFile[]): TestCase {
  return { ...base, origin: 'derived', files };
}

export function countLines(files: readonly InputFile[]): number {
  return files.reduce((total, { lines }) => total + lines.length, 0);
}

export function encodeLatin1Lines(lines: Lines): Buffer {
  return Buffer.from(joinLines(lines), 'latin1');
}

export function hashContent(content: Buffer | string): string {
  return loadCrypto().createHash('sha256').update(content).digest('base64');
}

export const hashFiles = memoizeByKey((files: ReadonlyMap<string, Buffer>): string =>
  hashContent(JSON.stringify([...files].map(([name, content]) => [name, hashContent(content)]))),
);

export const hashCase = memoizeByKey(({ files, sideFiles, environment, isHidden }: TestCase): string =>
  hashContent(JSON.stringify([files, hashFiles(sideFiles), environment, isHidden])),
);

/** Converts latin1 `text` to the text that its bytes encode as UTF-8. */
export function decodeForDisplay(text: string): string {
  return formatInvalidBytes(decodeLosslessly(Buffer.from(text, 'latin1')));
}
