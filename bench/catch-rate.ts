// How many unseen wrong programs `grade` and two fuzzers catch, and how long each takes.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import pLimit from 'p-limit';
import { format } from 'prettier';
import { parse } from 'yaml';
import { sum } from '../runner/utils/collections.ts';
import { resolvePackagePath } from '../runner/utils/package-paths.ts';
import type { BenchmarkContext } from './context.ts';
import { buildGradeArgv } from './grade.ts';
import { SOLUTION, writeDirectory } from './inputs.ts';
import { installPythonTool, resolvePeerFile } from './peer-tools.ts';
import { formatDuration, formatTable } from './report.ts';
import { computeMedian, ENVIRONMENT } from './timed-run.ts';

export const CATCH_RATE_ROW = 'catch-rate';

const ATHERIS_SECONDS = 10;
const CONCURRENCY = 2;
const ROLES = ['mapper', 'reducer'];

interface TestCase {
  name: string;
  files?: Record<string, string>;
  fails?: Record<number, unknown>;
}

export interface WrongProgram {
  name: string;
  step: number;
  role: string;
  files: [name: string, source: string][];
}

interface Tool {
  name: string;
  buildArgv: (program: WrongProgram, directory: string) => string[];
  /** The exit codes that mean "caught". 0 means "missed", and any other is an error. */
  caughtExitCodes: number[];
}

/** Returns the name of the directory `unseen-N` of `root` with the highest N, and its wrong programs of steps 1 and 2. */
export function loadLatestWrongPrograms(root: string): { setName: string; programs: WrongProgram[] } {
  const setName = readdirSync(root)
    .filter((name) => /^unseen-\d+$/.test(name))
    .sort((left, right) => left.localeCompare(right, 'en', { numeric: true }))
    .at(-1);
  if (setName === undefined) throw new Error(`Expected a directory unseen-N in ${root}, but found none`);
  const readSetFile = (path: string): string => readFileSync(join(root, setName, path), 'utf8');
  const cases = parse(readSetFile(`${setName}.cases.yaml`)) as TestCase[];
  const programs = cases.flatMap(({ name, files = {}, fails = {} }) =>
    ROLES.map((role, index) => ({ name, role, step: index + 1 }))
      .filter(({ role, step }) => step in fails && `${role}.py` in files)
      .map((program): WrongProgram => ({
        ...program,
        files: Object.entries(files).map(([file, path]) => [file, readSetFile(path)]),
      })),
  );
  return { setName, programs };
}

async function listTools(): Promise<Tool[]> {
  const python = await installPythonTool('python');
  return [
    {
      name: '`grade`',
      buildArgv: ({ step }, directory) => buildGradeArgv(directory, '--step', String(step)),
      caughtExitCodes: [1],
    },
    {
      name: `Atheris, ${ATHERIS_SECONDS} s a program`,
      buildArgv: ({ role }, directory) => [
        ...[python, resolvePeerFile('atheris/fuzz_program.py'), role, directory, SOLUTION],
        ...[`-max_total_time=${ATHERIS_SECONDS}`, `-timeout=${ATHERIS_SECONDS}`, '-seed=1', '-max_len=8192'],
        '-use_value_profile=1',
      ],
      // A mismatch, and libFuzzer's codes for a timeout and for exceeding its memory limit.
      caughtExitCodes: [77, 70, 71],
    },
    {
      name: 'pytest + Hypothesis',
      buildArgv: ({ role }) => [
        ...[python, '-m', 'pytest', '--quiet', '-p', 'no:cacheprovider'],
        `${resolvePeerFile('hypothesis/test_programs.py')}::test_${role}`,
      ],
      caughtExitCodes: [1],
    },
  ];
}

async function runTool(
  tool: Tool,
  program: WrongProgram,
  context: BenchmarkContext,
): Promise<{ isCaught: boolean; seconds: number }> {
  const directory = writeDirectory(context, program.files);
  const [file = '', ...args] = tool.buildArgv(program, directory);
  const {
    exitCode = -1,
    durationMs,
    stderr,
  } = await execa(file, args, {
    cwd: context.createDirectory(),
    env: { ...ENVIRONMENT, SUBMISSION: directory },
    stdin: 'ignore',
    reject: false,
  });
  const isCaught = tool.caughtExitCodes.includes(exitCode);
  if (!isCaught && exitCode !== 0)
    throw new Error(`${tool.name} exited with ${exitCode} on ${program.name}: ${stderr.slice(-1000)}`);
  process.stderr.write(`${tool.name}: ${isCaught ? 'caught' : 'missed'} ${program.name}\n`);
  return { isCaught, seconds: durationMs / 1000 };
}

/** Runs each tool on the wrong programs of the latest unseen set, and returns the results as Markdown. */
export async function renderCatchRates(context: BenchmarkContext): Promise<string> {
  const { setName, programs: allPrograms } = loadLatestWrongPrograms(resolvePackagePath('fixtures/programs'));
  const programs = allPrograms.filter((_, index) => index % context.shrink === 0);
  const table = [['Tool', 'Caught', 'Median time', 'Total time']];
  for (const tool of await listTools()) {
    const results = await pLimit(CONCURRENCY).map(programs, (program) => runTool(tool, program, context));
    const caughtCount = results.filter(({ isCaught }) => isCaught).length;
    const times = results.map(({ seconds }) => seconds);
    table.push([
      tool.name,
      `${caughtCount} of ${programs.length} (${Math.round((100 * caughtCount) / programs.length)}%)`,
      formatDuration(computeMedian(times)),
      formatDuration(sum(times)),
    ]);
  }
  const heading = `${CATCH_RATE_ROW}: the wrong step 1 and step 2 programs of ${setName}, ${CONCURRENCY} at a time.`;
  return `\n${await format(`${heading}\n\n${formatTable(table)}`, { parser: 'markdown' })}`;
}
