// Diagnosers that depend on Python's exception names and messages.
import { getStderrTail } from '../../runner/sandbox/runtimes/runtime.ts';
import { COMPILE_ERRORS, identifyException } from '../messages/exception-mistakes.ts';
import { processMistakes } from '../messages/mistakes/process.ts';
import { exitedWithZero } from '../search/run-result.ts';
import type { Diagnoser, DiagnosisContext } from './diagnoser.ts';

/**
 * Moves stdin to a temporary file, and runs the script with an empty stdin. The temporary file is its first
 * argument, and replaces any missing file that it opens for reading.
 */
const FILE_INPUT_DRIVER = `
import builtins, io, os, runpy, sys, tempfile

descriptor, input_path = tempfile.mkstemp(dir=".")
with os.fdopen(descriptor, "wb") as input_file:
    input_file.write(sys.stdin.buffer.read())
original_open = io.open

def open_or_redirect(file, mode="r", *args, **kwargs):
    try:
        return original_open(file, mode, *args, **kwargs)
    except FileNotFoundError:
        if "r" not in mode:
            raise
        return original_open(input_path, mode, *args, **kwargs)

builtins.open = io.open = open_or_redirect
sys.argv = [sys.argv[1], input_path]
sys.path.insert(0, os.path.dirname(sys.argv[0]))
runpy.run_path(sys.argv[0], run_name="__main__")
`;

/** Detects mistakes that the exception's type or message identifies. */
const diagnoseException: Diagnoser = async ({ crashed, traceback, run }) => {
  const mistake = crashed && traceback && identifyException(traceback);
  if (!mistake || !COMPILE_ERRORS.includes(traceback.type)) return mistake;
  // A script that does not compile raises the same exception on empty input.
  return getStderrTail((await run([])).stderr).includes(traceback.exception) && mistake;
};

/** Detects a script that reads a file instead of stdin: with stdin empty, its output depends on the missing file's content. */
const diagnoseFileRead: Diagnoser = async ({ crashed, traceback, input, runWithDriver }) => {
  const isFileMissing = traceback?.type === 'FileNotFoundError';
  const isArgumentMissing =
    traceback?.type === 'IndexError' && /\bargv\[/.test(traceback.location?.source ?? '');
  if (!crashed || !(isFileMissing || isArgumentMissing)) return undefined;
  const result = await runWithDriver(FILE_INPUT_DRIVER, input);
  if (!result || !exitedWithZero(result) || result.stdout.length === 0) return undefined;
  const emptyFileResult = await runWithDriver(FILE_INPUT_DRIVER, []);
  return !emptyFileResult?.stdout.equals(result.stdout) && processMistakes['reads-a-file'];
};

/** Called for every property, before its own diagnosers. */
export const PYTHON_DIAGNOSERS: readonly Diagnoser[] = [diagnoseException, diagnoseFileRead];

/** Whether the program crashed because int() or float() rejected a string. */
export function hasNumberParseError({ crashed, traceback }: DiagnosisContext): boolean {
  return crashed && /literal for int\(\)|convert string to float/.test(traceback?.exception ?? '');
}
