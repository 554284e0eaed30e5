// Mistakes that a Python exception's type or message identifies.
import { fileMistakes } from '../../runner/messages/file-mistakes.ts';
import type { Mistake } from '../../runner/messages/mistake.ts';
import type { Traceback } from '../../runner/sandbox/runtimes/runtime.ts';
import { processMistakes } from './mistakes/process.ts';

const MISTAKES_BY_EXCEPTION: Record<string, Mistake> = {
  IndentationError: processMistakes['indentation-error'],
  TabError: processMistakes['indentation-error'],
  SyntaxError: processMistakes['syntax-error'],
  ModuleNotFoundError: processMistakes['missing-module'],
  ImportError: processMistakes['missing-module'],
  EOFError: processMistakes['reads-past-the-end'],
  NameError: processMistakes['undefined-name'],
  UnboundLocalError: processMistakes['undefined-name'],
};

export const COMPILE_ERRORS = ['SyntaxError', 'IndentationError', 'TabError'];
const SOURCE_ENCODING_ERROR =
  /^SyntaxError: (Non-UTF-8 code|source code cannot contain null bytes|\(unicode error\) 'utf-8')/;

/** Returns the mistake of `traceback`. For one of COMPILE_ERRORS, the caller must confirm that the compiler raised it. */
export function identifyException({ type, exception, isFromEval }: Traceback): Mistake | undefined {
  // pickle and gzip raise EOFError too.
  if (isFromEval || (type === 'EOFError' && !exception.includes('when reading a line'))) return undefined;
  if (/call to 'print'|Did you mean "?print\(/.test(exception)) return processMistakes['python2-print'];
  if (SOURCE_ENCODING_ERROR.test(exception)) return fileMistakes['file-encoding'];
  return Object.hasOwn(MISTAKES_BY_EXCEPTION, type) ? MISTAKES_BY_EXCEPTION[type] : undefined;
}

/** Like `identifyException`, for a program that cannot be run again. `stderrLines` end with `traceback`. */
export function identifyUncaughtException(
  traceback: Traceback,
  stderrLines: readonly string[],
): Mistake | undefined {
  const frameIndex = stderrLines.findLastIndex((line) => line.startsWith('  File "'));
  // The compiler's frame has a source file and no function. An encoding error has no frame.
  const isFromCompiler = frameIndex < 0 || /\.py", line \d+$/.test(stderrLines[frameIndex] ?? '');
  const isRaisedExplicitly = /^ {4}.*\braise\b/.test(stderrLines[frameIndex + 1] ?? '');
  const isConfirmed = isFromCompiler || !(COMPILE_ERRORS.includes(traceback.type) || isRaisedExplicitly);
  return isConfirmed ? identifyException(traceback) : undefined;
}
