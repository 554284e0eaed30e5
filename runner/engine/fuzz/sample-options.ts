import { readFileSync } from 'node:fs';
import { formatMegabytes, MB } from '../../files/limits.ts';
import { splitLines } from '../../hadoop/streaming/records.ts';
import { fuzzOptionMessages as messages } from '../../messages/fuzz-options.ts';
import { decodeText } from '../../submission/create-submission.ts';
import { UsageError } from '../../utils/errors.ts';
import { getStats } from '../../utils/file-system.ts';
import { type Role, ROLES } from '../check.ts';

/** The options of `grade fuzz` that replace the lab's contract. */
export interface SampleOptions {
  /** The path of the model program. */
  reference?: string;
  /** The path of the sample input. */
  input?: string;
  tolerance?: number;
}

/** docs/students.md states it. */
const MAX_SAMPLE_BYTES = 4 * MB;

/** Returns the role that `contract` names. Throws a UsageError if `options` do not apply to it. */
export function validateSampleOptions(contract: string, { reference, input }: SampleOptions): Role {
  const role = ROLES.find((candidate) => candidate === contract);
  if (!role) throw new UsageError(messages.notRole({ roles: ROLES.join(', '), contract }));
  if (role === 'combiner' && reference !== undefined) throw new UsageError(messages.combinerReference());
  if (role !== 'combiner' && (reference === undefined || input === undefined))
    throw new UsageError(messages.missingOption({ role }));
  return role;
}

/** Returns the lines of the file at `path`. Blank lines are input only for a mapper. */
export async function readSample(path: string, role: Role): Promise<string[]> {
  const stats = getStats(path);
  if (!stats || stats.isDirectory()) throw new UsageError(messages.missingInput({ path }));
  if (stats.size > MAX_SAMPLE_BYTES)
    throw new UsageError(
      messages.largeInput({ limit: formatMegabytes(MAX_SAMPLE_BYTES), size: formatMegabytes(stats.size) }),
    );
  const allLines = splitLines(await decodeText(path, readFileSync(path)));
  const lines = allLines.filter((line) => role === 'mapper' || line.trim() !== '');
  if (lines.length === 0) throw new UsageError(messages.emptyInput({ path }));
  const invalidIndex = allLines.findIndex((line) => line.trim() !== '' && !line.includes('\t'));
  if (role === 'combiner' && invalidIndex >= 0)
    throw new UsageError(messages.notRecord({ path, line: String(invalidIndex + 1) }));
  return lines;
}
