import type { CheckResult } from '../../engine/result.ts';
import type { CheckDetail, SourceFile } from './page-data.ts';

type CrashLocation = CheckDetail['crashLocation'];

/** `FILE, line N` for Python, `FILE line N` for Perl, and `FILE:N` for most other languages. */
const LOCATION = /(?<![^\s/"'(])([^\s/"'():,]+)(?:"?,? line |:)(\d+)/g;

/** Returns the line of one of `files` on which the check's program, or a task of its job, crashed. */
export function findCrashLocation(
  { counterexample, stderr }: CheckResult,
  files: readonly SourceFile[],
): CrashLocation {
  if (counterexample?.crash) return listLocations(counterexample.crash, files)[0];
  // The job may have run an earlier version of the script, so the traceback must quote the submitted line.
  const location = listLocations(stderr?.text ?? '', files).at(-1);
  const sourceLines = files.find(({ name }) => name === location?.file)?.text.split(/\r\n?|\n/);
  const sourceLine = location && sourceLines?.[location.line - 1]?.trim();
  return sourceLine && stderr?.text.includes(sourceLine) ? location : undefined;
}

/** The error of a location is the next line of `text` that is not indented, or else the location's own line. */
function listLocations(text: string, files: readonly SourceFile[]): NonNullable<CrashLocation>[] {
  const lines = text.split('\n');
  return lines.flatMap((textLine, index) =>
    [...textLine.matchAll(LOCATION)]
      .filter(([, file]) => files.some(({ name }) => name === file))
      .map(([, file = '', line]) => ({
        file,
        line: Number(line),
        error: lines.slice(index + 1).find((next) => /^\S/.test(next)) ?? textLine,
      })),
  );
}
