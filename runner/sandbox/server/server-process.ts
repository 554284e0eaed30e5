// Spawns the sandbox server. Every student program is a fork of this process.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { LaunchConfig } from '../backends/launcher.ts';
import { type Frame, readFrames } from './frames.ts';
import { readAssetSource } from './server-code.ts';

const ENVIRONMENT = { LANG: 'C.UTF-8', HOME: '/nonexistent', USER: 'student', PYTHONHASHSEED: '1' };

interface ServerExit {
  signal?: NodeJS.Signals;
  /** True if the idle timeout killed the process. */
  timedOut: boolean;
  /** The last line of stderr, or else the exit status. */
  errorMessage: string;
}

export class ServerProcess<Header> {
  readonly exited: Promise<ServerExit>;
  readonly #subprocess: ChildProcessWithoutNullStreams;
  /** Called with each frame, and without an argument when the process exits. */
  #onFrame: ((frame?: Frame<Header>) => void) | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #idleSeconds = 0;
  #timedOut = false;
  #state: 'running' | 'closing' | 'exited' = 'running';

  constructor(config: LaunchConfig) {
    this.#subprocess = spawnServer(config);
    // Without free file descriptors, spawn() creates no streams and emits its error later.
    if (!this.#subprocess.stdin) {
      this.#subprocess.on('error', () => undefined);
      throw new Error(`spawn ${this.#subprocess.spawnfile} EMFILE`);
    }
    let stderr = '';
    this.#subprocess.stderr.on(
      'data',
      (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-4000)),
    );
    readFrames<Header>(this.#subprocess.stdout, (frame) => {
      this.#idleSeconds = 0;
      this.#onFrame?.(frame);
    });
    this.exited = new Promise((resolve) => {
      const handleExit = (reason: string, signal?: NodeJS.Signals): void => {
        this.#state = 'exited';
        this.#onFrame?.();
        const errorMessage = stderr.trim().split('\n').at(-1) || `the process terminated with ${reason}`;
        resolve({ signal, timedOut: this.#timedOut, errorMessage });
      };
      this.#subprocess.on('error', (error) => handleExit(error.message));
      this.#subprocess.on('close', (code, signal) =>
        handleExit(signal ?? `exit status ${code}`, signal ?? undefined),
      );
    });
    // A write fails if the server has exited, which `exited` reports.
    this.#subprocess.stdin.on('error', () => undefined);
  }

  /** Writes `request`, and returns the first frame that `isResponse` accepts, or undefined if the process exits first. */
  async sendRequest(
    request: readonly Buffer[],
    isResponse: (frame: Frame<Header>) => boolean,
  ): Promise<Frame<Header> | undefined> {
    if (this.#state !== 'running') return undefined;
    this.#setReferenced(true);
    const response = await new Promise<Frame<Header> | undefined>((resolve) => {
      this.#onFrame = (frame) => {
        if (frame === undefined || isResponse(frame)) resolve(frame);
      };
      const { stdin } = this.#subprocess;
      stdin.cork();
      for (const chunk of request) stdin.write(chunk);
      stdin.uncork();
    });
    clearInterval(this.#idleTimer);
    if (this.#state === 'running') this.#setReferenced(false);
    return response;
  }

  /**
   * Sends SIGKILL if no frame arrives for `timeoutSeconds` during the current request. Counts timer
   * ticks, not elapsed time, so a blocked event loop cannot cause a false timeout.
   */
  setIdleTimeout(timeoutSeconds: number): void {
    this.#idleTimer = setInterval(() => {
      if (++this.#idleSeconds > timeoutSeconds) this.#timedOut = this.#subprocess.kill('SIGKILL');
    }, 1000);
  }

  async close(): Promise<void> {
    if (this.#state === 'running') {
      this.#state = 'closing';
      this.#setReferenced(true);
      this.#subprocess.stdin.end();
    }
    await this.exited;
  }

  /** An idle server is unreferenced, so that it does not keep the grader alive. It exits when its stdin closes. */
  #setReferenced(isReferenced: boolean): void {
    const { stdin, stdout, stderr } = this.#subprocess;
    for (const handle of [this.#subprocess, ...([stdin, stdout, stderr] as Socket[])])
      handle[isReferenced ? 'ref' : 'unref']();
  }
}

/** Does not use execa, which takes as long to load as Python takes to start. */
function spawnServer({ wrapper, uid, python, searchPath }: LaunchConfig): ChildProcessWithoutNullStreams {
  const [file, ...args] = [...wrapper, python, '-c', readAssetSource('boot')];
  return spawn(file, args, {
    cwd: '/',
    uid,
    gid: uid,
    env: { ...ENVIRONMENT, PATH: searchPath },
    // Ctrl-C must not reach the server, so that it can clean up when its stdin closes.
    detached: true,
  });
}
