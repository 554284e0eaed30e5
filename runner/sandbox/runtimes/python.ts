import { posix } from 'node:path';
import { formatText } from '../../messages/message.ts';
import { notationMessages } from '../../utils/text/notation-messages.ts';
import { extractConstants } from '../constants/extract.ts';
import type { Crash, Runtime, Traceback } from './runtime.ts';

/** Runs `python3 FILE [ARGUMENT...]` in a fork of the sandbox server, which takes half the CPU time of a new interpreter. */
export const pythonRuntime: Runtime = {
  canRun: (argv, files) => argv[0] === 'python3' && getSource(argv, files) !== undefined,
  planExecution: (argv, files) => ({
    argv,
    executable: null,
    imports: findPreloadableImports(String(getSource(argv, files))),
    tools: [],
  }),
  parseCrash,
  extractConstants: (argv, files) => extractConstants(argv.slice(1), files),
  createDriverCommand: (argv, driverSource) => ['python3', '-c', driverSource, ...argv.slice(1)],
};

function getSource(
  [, script = '']: readonly string[],
  files: ReadonlyMap<string, Buffer>,
): Buffer | undefined {
  return files.get(posix.normalize(script));
}

/** Standard modules whose import has no observable side effect: no clock, seed, thread or exit hook. */
const PRELOADABLE_MODULES = new Set(
  `argparse collections csv dataclasses datetime enum fileinput functools heapq ipaddress itertools
   json math operator pathlib re string typing urllib.parse`.split(/\s+/),
);

/**
 * Returns the modules that the server can import once for all runs of `source`: `import re` alone takes
 * as long as several runs. This is only an optimization; the script imports any other module as usual.
 */
function findPreloadableImports(source: string): string[] {
  const moduleNames = [...source.matchAll(/^(?:from +([\w.]+) +import|import +([\w., ]+))/gm)]
    .flatMap(([, from, list]) => (from ?? list ?? '').split(','))
    .map((item) => item.trim().split(' ')[0] ?? '');
  const lazyImports = source.includes('strptime(') ? ['_strptime'] : [];
  return [...new Set(moduleNames.filter((name) => PRELOADABLE_MODULES.has(name))), ...lazyImports].sort();
}

function parseCrash(stderrLines: readonly string[], argv: readonly string[]): Crash | undefined {
  const traceback = parseTraceback(stderrLines, findScript(argv));
  if (traceback === undefined) return undefined;
  const { location, exception } = traceback;
  const locationLines = location
    ? [
        formatText(
          notationMessages.sourceLine({ file: location.file, line: location.line, source: location.source }),
        ),
      ]
    : [];
  return { excerpt: [...locationLines, exception], traceback };
}

function findScript(argv: readonly string[]): string {
  const [interpreter, first = '-'] = argv;
  if (interpreter === 'python3' && !first.startsWith('-')) return first;
  return argv.find((word) => word.endsWith('.py')) ?? argv.at(-1) ?? '';
}

const FRAME = /^ {2}File "([^"]+)", line (\d+)/;
const NODE_FRAME = /^ {4}at /;
const EXCEPTION = /^(?:[\w.]+\.)?(\w+)(?::|$)/;

/** Parses the last traceback in `lines`. Frames in the directory of `script` count as the student's code. */
function parseTraceback(lines: readonly string[], script: string): Traceback | undefined {
  const frames = lines.flatMap((text, index) => {
    const [, path, line] = FRAME.exec(text) ?? [];
    return path === undefined ? [] : [{ path, line: Number(line), index }];
  });
  const innermostFrame = frames.at(-1);
  // Python prints "SyntaxError: Non-UTF-8 code starting with…" without a frame.
  const exception = innermostFrame
    ? lines.slice(innermostFrame.index + 1).find((text) => EXCEPTION.test(text))
    : lines.findLast(
        (text, index) => text.startsWith('SyntaxError: ') && !NODE_FRAME.test(lines[index + 1] ?? ''),
      );
  if (exception === undefined) return undefined;

  const scriptDirectory = frames
    .map(({ path }) => posix.parse(path))
    .find(({ base }) => base === posix.basename(script))?.dir;
  const studentFrame = frames.findLast(
    ({ path }) => posix.parse(path).dir === scriptDirectory && !path.startsWith('<'),
  );
  const source = (studentFrame && lines[studentFrame.index + 1]) ?? '';
  return {
    type: EXCEPTION.exec(exception)?.[1] ?? '',
    exception,
    isFromEval: innermostFrame?.path === '<string>' || innermostFrame?.path === '<unknown>',
    location: studentFrame && {
      file: posix.basename(studentFrame.path),
      line: studentFrame.line,
      source: /^ {4}/.test(source) ? source.trim() : '',
    },
  };
}
