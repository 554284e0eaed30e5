import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import type { TaskStreams } from '../hadoop/streaming/stages.ts';

/** Starts sooner without a locale. */
const CAT = 'LC_ALL=C /bin/cat';
/**
 * Connects a program to pipes, as Hadoop does, and writes its exit code to descriptor 3. Node gives a child sockets,
 * on which opening /dev/stdin or /dev/stderr fails. The script cannot end before it receives input or EOF.
 */
const PIPE_SCRIPT = `{ { ${CAT} | exec "$@" 3>&- 4>&-; echo $? >&3; } 2>&1 >&4 | ${CAT} >&2; } 4>&1 | ${CAT}`;
/** Hadoop buffers this much input, and ignores an error when it writes the last of it. */
const STDIN_BUFFER_BYTES = 128 * 1024;
const KILLED_EXIT_CODE = 137;

export interface ProcessResult {
  exitCode: number;
  isTimedOut: boolean;
  hasBrokenPipe: boolean;
}

/** A program in its own process group. It starts at once, and waits for `communicate`. */
export class TaskProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  /** Resolves with the spawn error, if any. */
  readonly #closed: Promise<Error | undefined>;
  #isClosed = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    argv: readonly string[],
    readonly cwd: string,
    env: NodeJS.ProcessEnv,
  ) {
    const stdio = Array<'pipe'>(4).fill('pipe');
    this.#child = spawn('/bin/sh', ['-c', PIPE_SCRIPT, 'sh', ...argv], { cwd, env, stdio, detached: true });
    this.#closed = new Promise((resolve) =>
      this.#child.once('error', resolve).once('close', () => resolve(undefined)),
    );
  }

  /** Kills every process of the group, and waits for the streams to close. */
  async kill(): Promise<void> {
    const { pid, stdio } = this.#child;
    if (pid === undefined || this.#isClosed) return;
    this.#isClosed = true;
    try {
      process.kill(-pid, 'SIGKILL');
    } catch {
      // Every process of the group has exited.
    }
    for (const stream of stdio) stream?.destroy();
    await this.#closed;
  }

  /** Runs the program to its end, or until it has no input or output for `idleTimeoutMs`. 0 means no limit. */
  async communicate(streams: TaskStreams, idleTimeoutMs: number): Promise<ProcessResult> {
    const { signal } = streams;
    const { pid, stdout, stderr, stdio } = this.#child;
    if (pid === undefined) throw (await this.#closed) as Error;
    const killGroup = (): void => void this.kill();
    let isTimedOut = false;
    const handleTimeout = (): void => {
      isTimedOut = true;
      killGroup();
    };
    if (idleTimeoutMs > 0) this.#timer = setTimeout(handleTimeout, idleTimeoutMs);
    signal.addEventListener('abort', killGroup);
    try {
      let status = '';
      const [hasBrokenPipe] = await Promise.all([
        this.#writeInput(streams),
        this.#readOutput(stdout, streams.writeStdout),
        this.#readOutput(stderr, streams.writeStderr),
        this.#readOutput(stdio[3] as Readable, (chunk) => (status += chunk.toString())),
      ]);
      signal.throwIfAborted();
      return { exitCode: status === '' ? KILLED_EXIT_CODE : Number(status), isTimedOut, hasBrokenPipe };
    } finally {
      clearTimeout(this.#timer);
      signal.removeEventListener('abort', killGroup);
      await this.kill();
    }
  }

  /** Returns whether Hadoop would fail with a broken pipe. */
  async #writeInput({ stdin, signal }: TaskStreams): Promise<boolean> {
    // The write callback receives the error.
    const target = this.#child.stdin.on('error', () => undefined);
    let byteCount = 0;
    let isBroken = false;
    for await (const chunk of stdin) {
      signal.throwIfAborted();
      byteCount += chunk.length;
      isBroken ||= Boolean(await new Promise<unknown>((resolve) => target.write(chunk, resolve)));
      if (isBroken && byteCount > STDIN_BUFFER_BYTES) return true;
      this.#timer?.refresh();
    }
    target.end();
    return false;
  }

  #readOutput(source: Readable, write: (chunk: Buffer) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      source.once('close', resolve).on('error', reject);
      source.on('data', (chunk: Buffer) => {
        this.#timer?.refresh();
        try {
          write(chunk);
        } catch (error) {
          source.destroy(error as Error);
        }
      });
    });
  }
}
