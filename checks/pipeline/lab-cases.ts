// Reads the entries of a step's `inputs`.
import { readFileSync, statSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { createConfigError } from '../../runner/config/lab-errors.ts';
import type { Lab, PipelineStepConfig } from '../../runner/config/lab.ts';
import { findCommonDirectory, resolveInputPaths } from '../../runner/config/pipeline-paths.ts';
import { getInputEnvironment } from '../../runner/config/pipeline-stages.ts';
import { readSideFiles } from '../../runner/config/side-files.ts';
import { formatMegabytes, MB } from '../../runner/files/limits.ts';
import { splitLines } from '../../runner/hadoop/streaming/records.ts';
import { UNSUPPORTED_CODEC } from '../../runner/hadoop/streaming/settings.ts';
import { sum } from '../../runner/utils/collections.ts';
import { getErrorMessage } from '../../runner/utils/errors.ts';
import type { Lines } from '../oracle/oracle.ts';
import type { TestCase } from './test-case.ts';

/** For the files of one entry, and for its side files. docs/pipeline-labs.md states it. */
export const MAX_INPUT_BYTES = 16 * MB;

/** Throws, with the file, line and key, if a file is missing, unreadable or too large. */
export async function readLabCases(lab: Lab, step: PipelineStepConfig): Promise<TestCase[]> {
  const cases: TestCase[] = [];
  for (const [index, entry] of step.inputs.entries()) {
    const { files, sideFiles } = await resolveInputPaths(lab, step, index);
    const keys = ['inputs', index];
    const root = findCommonDirectory(files);
    try {
      for (const paths of [files, [...sideFiles.values()]])
        assertInputSize(sum(paths.map((path) => statSync(path).size)));
      const contents = files.map(readInputFile);
      assertInputSize(sum(contents.map(({ length }) => length)));
      cases.push({
        origin: 'lab',
        source: { keys, description: files.map((path) => relative(dirname(lab.path), path)).join(', ') },
        files: files.map((path, fileIndex) => ({
          name: relative(root, path),
          lines: parseInput(contents[fileIndex] ?? Buffer.of()),
        })),
        sideFiles: readSideFiles(sideFiles),
        environment: getInputEnvironment(entry),
        isHidden: entry.hidden ?? false,
      });
    } catch (error) {
      throw await createConfigError(
        lab,
        ['steps', lab.config.steps.indexOf(step), ...keys],
        getErrorMessage(error),
      );
    }
  }
  return cases;
}

function assertInputSize(byteCount: number): void {
  if (byteCount > MAX_INPUT_BYTES)
    throw new Error(
      `expected at most ${formatMegabytes(MAX_INPUT_BYTES)}, found ${formatMegabytes(byteCount)}`,
    );
}

function readInputFile(path: string): Buffer {
  if (UNSUPPORTED_CODEC.test(path)) throw new Error(`expected text or gzip, but ${path} has another codec`);
  const content = path.endsWith('.gz') ? readGzipFile(path) : readFileSync(path);
  if (/^(\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/.test(content.toString('latin1', 0, 4)))
    throw new Error(`expected UTF-8 text, but ${path} is UTF-16; save it as UTF-8`);
  return content;
}

function readGzipFile(path: string): Buffer {
  try {
    const { gunzipSync } = process.getBuiltinModule('node:zlib');
    return gunzipSync(readFileSync(path), { maxOutputLength: MAX_INPUT_BYTES });
  } catch (error) {
    const expectation = `a gzip file with at most ${formatMegabytes(MAX_INPUT_BYTES)} of text at ${path}`;
    throw new Error(`expected ${expectation}: ${getErrorMessage(error)}`, { cause: error });
  }
}

/** Like Hadoop, drops a BOM and accepts any line ending. */
export function parseInput(content: Buffer): Lines {
  return splitLines(content.toString('latin1').replace(/^\xef\xbb\xbf/, ''));
}
