import { basename } from 'node:path';
import {
  createJobEnvironment,
  DEFAULT_TASK_TIMEOUT_MS,
  type JobMetadata,
} from '../hadoop/streaming/job-environment.ts';
import type { StreamingJob } from '../hadoop/streaming/job.ts';
import { createLineSplitter } from '../hadoop/streaming/line-splitter.ts';
import { getIntegerSetting, TASK_TIMEOUT } from '../hadoop/streaming/settings.ts';
import type { Task, TaskStreams } from '../hadoop/streaming/stages.ts';
import { runMessages } from '../messages/local-run.ts';
import { formatText, type Text } from '../messages/message.ts';
import { tryGetStats } from '../utils/file-system.ts';
import { truncateText } from '../utils/text/escape.ts';
import { JobFailure } from './job-failure.ts';
import { createTaskDirectory, type LocalizedFiles } from './task-directory.ts';
import { TaskProcess } from './task-process.ts';

/** As on a cluster, a task does not inherit the user's other variables. */
const INHERITED_VARIABLE = /^(?:PATH|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|JAVA_HOME|LD_LIBRARY_PATH)$/;
const MAX_STDERR_LINES = 50;
const MAX_STDERR_LINE_LENGTH = 1000;

export interface ProgramContext {
  job: StreamingJob;
  metadata: JobMetadata;
  files: LocalizedFiles;
  temporaryDirectory: string;
  /** Receives the last stderr lines of each successful process that wrote any. */
  onStderr: (heading: Text, lines: readonly string[]) => void;
}

/** Runs the programs of one job without a sandbox, each process in a new task directory. */
export class LocalPrograms {
  readonly #context: ProgramContext;
  readonly #inheritedVariables: NodeJS.ProcessEnv;
  #firstReducer: TaskProcess | undefined;

  constructor(context: ProgramContext) {
    this.#context = context;
    const names = Object.keys(process.env).filter((name) => INHERITED_VARIABLE.test(name));
    this.#inheritedVariables = Object.fromEntries(names.map((name) => [name, process.env[name]]));
  }

  /** Lets the first reducer's interpreter start during the map phase. */
  prestartReducer(reducerCount: number): void {
    const { reducer } = this.#context.job;
    if (reducer && reducerCount > 0)
      this.#firstReducer = this.#startProcess(reducer, { role: 'reducer', index: 0, reducerCount });
  }

  /** Kills the prestarted reducer, if the job did not reach it. */
  async close(): Promise<void> {
    await this.#firstReducer?.kill();
  }

  /** A StageProgram for `argv`. Rejects with a JobFailure if the task would fail on Hadoop. */
  async runTask(argv: readonly string[], task: Task, streams: TaskStreams): Promise<void> {
    const { job, files, onStderr } = this.#context;
    const prestarted = task.role === 'reducer' && task.index === 0 ? this.#firstReducer : undefined;
    const child = prestarted ?? this.#startProcess(argv, task);
    const stderr = createStderrTail();
    const writeStderr = (chunk: Buffer): void => {
      streams.writeStderr(chunk);
      stderr.write(chunk);
    };
    const milliseconds = getIntegerSetting(job.settings, TASK_TIMEOUT) ?? DEFAULT_TASK_TIMEOUT_MS;
    const result = await child.communicate({ ...streams, writeStderr }, milliseconds);

    const name = describeTask(task);
    const lines = stderr.getLines().map((line) => line.replaceAll(`${child.cwd}/`, ''));
    if (result.isTimedOut) throw new JobFailure(runMessages.timedOut({ task: name, milliseconds }), lines);
    if (result.exitCode !== 0) {
      const file = argv.find((word) => isUnshippedFile(word, files));
      const hint = file && runMessages.notShippedHint({ file });
      throw new JobFailure([runMessages.exited({ task: name, code: result.exitCode }), hint], lines);
    }
    if (result.hasBrokenPipe) throw new JobFailure(runMessages.brokenPipe({ task: name }), lines);
    if (lines.length > 0) onStderr(runMessages.stderrHeading({ task: name }), lines);
  }

  #startProcess([program = '', ...args]: readonly string[], task: Task): TaskProcess {
    const { job, metadata, files, temporaryDirectory } = this.#context;
    const cwd = createTaskDirectory(files, temporaryDirectory);
    return new TaskProcess([files.has(program) ? `./${program}` : program, ...args], cwd, {
      ...this.#inheritedVariables,
      ...createJobEnvironment(job, task, metadata),
      TMPDIR: cwd,
    });
  }
}

function describeTask({ role, index, split }: Task): Text {
  return runMessages[`${role}Task`]({ index, file: basename(split?.fileName ?? '') });
}

/** Whether `word` is the relative path of a file in the user's directory, but not in a task's. */
function isUnshippedFile(word: string, files: LocalizedFiles): boolean {
  const [firstName = ''] = word.replace(/^\.\//, '').split('/');
  return firstName !== '' && !files.has(firstName) && tryGetStats(word)?.isFile() === true;
}

/** Keeps the last lines of stderr, apart from reporter lines. */
function createStderrTail(): { write: (chunk: Buffer) => void; getLines: () => string[] } {
  const lines: string[] = [];
  let lineCount = 0;
  const { write, end } = createLineSplitter((line) => {
    if (/^reporter:(?:counter|status):/.test(line)) return;
    if (++lineCount > MAX_STDERR_LINES) lines.shift();
    lines.push(line);
  });
  const getLines = (): string[] => {
    end();
    const count = lineCount - lines.length;
    return [
      ...(count > 0 ? [formatText(runMessages.omittedLines({ count }))] : []),
      ...lines.map((line) => truncateText(Buffer.from(line, 'latin1').toString(), MAX_STDERR_LINE_LENGTH)),
    ];
  };
  return { write, getLines };
}
