import type { CheckContext } from '../../runner/engine/check.ts';
import { MB } from '../../runner/files/limits.ts';
import { pipelineWorkMessages } from '../../runner/messages/pipeline-work.ts';
import {
  assertDependenciesFound,
  createStartFailure,
  normalizeScripts,
  resolveCommand,
} from '../../runner/sandbox/resolve-command.ts';
import type { Environment, Program, ProgramFiles, RunResult } from '../../runner/sandbox/sandbox.ts';
import { addSideFiles, type PipelineWork } from '../../runner/submission/pipeline-work.ts';
import { getErrorMessage } from '../../runner/utils/errors.ts';
import { memoizeByKey } from '../../runner/utils/memoize.ts';
import { hasExceededTimeLimit } from '../search/run-result.ts';
import { hashContent, hashFiles } from './test-case.ts';

/** One process of a job. */
export interface TaskRequest {
  argv: readonly string[];
  input: Buffer;
  environment: Environment;
  sideFiles: ReadonlyMap<string, Buffer>;
  isHidden: boolean;
  /** True for a run that decides no verdict. It has a fraction of the time limits. */
  isProbe: boolean;
  /** The number of earlier tasks of the job with this input. They share no run, because a program may print random ids. */
  duplicateIndex?: number;
}

const PROBE_TIMEOUT_FRACTION = 1 / 4;
const SLOW_TASK_SECONDS = 1;
const MAX_CACHED_BYTES = 128 * MB;
/** The variables that differ between tasks with the same input, apart from the name of the input file. */
const TASK_VARIABLE = /(?:mapred|mapreduce|map)_(?!(?:map_)?input_file)[a-z]/;
/** ENOENT for a missing loader, ENOEXEC and ELIBBAD. */
const EXEC_ERROR = /\[Errno (2|8|80)\]/;

/** Runs the programs of one solution in the sandbox. Tasks that are equal to the program share one run. */
export class TaskRunner {
  /** The total `usedSeconds` of its slow tasks, which does not depend on the load of the machine. */
  slowTaskSeconds = 0;
  private readonly files: ProgramFiles;
  private readonly readsTaskVariables: boolean;
  private readonly results = new Map<string, RunResult>();
  private cachedBytes = 0;

  /** A sandbox server retains its inputs in memory, where a program could read them. So hidden input has its own. */
  private readonly getSession = memoizeByKey<boolean, ReturnType<CheckContext['openSandboxSession']>>(() =>
    this.openSandboxSession(this.files),
  );
  private readonly mergeFiles = memoizeByKey((sideFiles: ProgramFiles) =>
    addSideFiles(this.files, sideFiles),
  );

  constructor(
    private readonly work: PipelineWork,
    private readonly openSandboxSession: CheckContext['openSandboxSession'],
  ) {
    this.files = normalizeScripts(work.files);
    const sources = [
      JSON.stringify(work.stages),
      ...[...this.files.values()].map((content) => content.toString('latin1')),
    ];
    this.readsTaskVariables = sources.some((source) => TASK_VARIABLE.test(source));
  }

  /** Throws a Failure if the command names no program. */
  async createProgram({
    argv,
    environment,
    sideFiles,
    isHidden,
  }: Omit<TaskRequest, 'input' | 'isProbe'>): Promise<Program> {
    const files = this.mergeFiles(sideFiles);
    const resolved = resolveCommand(argv, files, !this.work.hasOwnStages);
    return (await this.getSession(isHidden)).createProgram(resolved, { environment, files });
  }

  async run(request: TaskRequest): Promise<RunResult> {
    const { argv, input, environment, sideFiles, isHidden, duplicateIndex = 0 } = request;
    if (/^(\/usr)?(\/bin\/)?cat$/.test(argv.join(' ')) && !this.files.has('cat'))
      return { stdout: input, stderr: Buffer.of(), ending: { kind: 'exit', code: 0 } };
    const variables = Object.entries(environment).filter(
      ([name]) => this.readsTaskVariables || !TASK_VARIABLE.test(name),
    );
    const key = JSON.stringify([
      argv,
      isHidden,
      duplicateIndex,
      hashContent(input),
      hashContent(JSON.stringify(variables)),
      hashFiles(sideFiles),
    ]);
    const cached = this.results.get(key);
    if (cached) return cached;
    const result = await this.startProcess(request);
    const { usedSeconds = 0 } = result;
    if (usedSeconds > SLOW_TASK_SECONDS) this.slowTaskSeconds += usedSeconds;
    assertDependenciesFound(result, { isHidden });
    const byteCount = result.stdout.length + result.stderr.length;
    if (
      !(request.isProbe && hasExceededTimeLimit(result)) &&
      this.cachedBytes + byteCount <= MAX_CACHED_BYTES
    ) {
      this.cachedBytes += byteCount;
      this.results.set(key, result);
    }
    return result;
  }

  private async startProcess(request: TaskRequest): Promise<RunResult> {
    const program = await this.createProgram(request);
    const fraction = request.isProbe ? PROBE_TIMEOUT_FRACTION : 1;
    const { cpuSeconds, wallSeconds } = program.limits;
    try {
      return await program.run(request.input, {
        cpuSeconds: cpuSeconds * fraction,
        wallSeconds: wallSeconds * fraction,
      });
    } catch (error) {
      const [, file] = /^Cannot run \.\/(\S+?):? /.exec(getErrorMessage(error)) ?? [];
      const isInvalidProgram = file !== undefined && EXEC_ERROR.test(getErrorMessage(error));
      throw isInvalidProgram ? createStartFailure(pipelineWorkMessages.notExecutable({ file })) : error;
    }
  }
}
