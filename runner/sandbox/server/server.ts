// The client for one assets/server.py process.
import { rm } from 'node:fs/promises';
import { constants } from 'node:os';
import type { LaunchConfig } from '../backends/launcher.ts';
import type { ExecutionPlan } from '../runtimes/runtime.ts';
import type { Environment, Limits } from '../sandbox.ts';
import { encodeFrame, type Frame } from './frames.ts';
import { cacheBytecode, getServerCode } from './server-code.ts';
import { ServerProcess } from './server-process.ts';
import { explainSystemError } from './startup-error.ts';

/** The resources that assets/capacity.py can probe. */
export type Resource = 'processes' | 'memoryMb' | 'diskMb' | 'cpuSeconds' | 'openFiles';

export interface RunRequest extends Omit<ExecutionPlan, 'tools'> {
  environment: Environment;
  /** Runs the probe of this resource instead of the program. */
  probe?: Resource;
  files: ReadonlyMap<string, Buffer>;
  input: Buffer;
  limits: Limits;
}

export interface RunResponse {
  /** The status from wait(2). */
  waitStatus: number;
  /** The limits that the resource monitor saw exceeded. */
  exceededLimits: string[];
  /** The limit whose rlimit made a Python script fail, as assets/denials.py records it. */
  deniedLimit?: Resource;
  usedSeconds?: number;
  stdout: Buffer;
  stderr: Buffer;
  /** Why the program could not be started, or an empty string. */
  spawnError: string;
}

export type SendRequest = (request: RunRequest) => Promise<RunResponse>;

type ServerEvent =
  | { kind: 'ready' | 'heartbeat' | 'slow' }
  | { kind: 'started'; processGroupId: number }
  | {
      kind: 'exited';
      waitStatus: number;
      exceededLimits: string;
      usedMilliseconds: number;
      deniedLimit: Resource | '';
    };

const EMPTY = Buffer.alloc(0);
const MIN_IDLE_TIMEOUT_SECONDS = 5;

export class Server {
  readonly #process: ServerProcess<ServerEvent>;
  #rootDirectory = '';
  #sentFiles: ReadonlyMap<string, Buffer> = new Map();

  private constructor(config: LaunchConfig) {
    this.#process = new ServerProcess(config);
  }

  static async start(config: LaunchConfig): Promise<Server> {
    const code = getServerCode(config);
    const server = new Server(config);
    const setup = encodeFrame({ ...config.setup, backendModule: config.modules.at(-1) ?? 'backend' });
    const ready = await server.#process.sendRequest([...code, ...setup], () => true);
    if (ready === undefined) throw new Error((await server.#process.exited).errorMessage);
    const [bytecode = EMPTY, rootDirectory = EMPTY] = ready.parts;
    cacheBytecode(bytecode);
    server.#rootDirectory = rootDirectory.toString();
    return server;
  }

  /** Calls must not overlap. A request sends only those of `files` that the previous request did not have. */
  async run({ files, input, ...options }: RunRequest, onSlow: () => void): Promise<RunResponse> {
    const newFiles = new Map([...files].filter(([path, content]) => this.#sentFiles.get(path) !== content));
    const removedFiles = [...this.#sentFiles.keys()].filter((path) => !files.has(path));
    this.#sentFiles = files;
    let processGroupId: number | undefined;
    const request = encodeFrame({ ...options, files: [...newFiles.keys()], removedFiles }, [
      input,
      ...newFiles.values(),
    ]);
    const frame = await this.#process.sendRequest(request, ({ header }) => {
      if (header.kind === 'slow') onSlow();
      // Only an unisolated server sends this event, because only there can the program stop or kill it.
      if (header.kind === 'started') {
        processGroupId = header.processGroupId;
        this.#process.setIdleTimeout(Math.max(options.limits.wallSeconds, MIN_IDLE_TIMEOUT_SECONDS));
      }
      return header.kind === 'exited';
    });
    return parseResponse(frame) ?? this.#handleUnexpectedExit(processGroupId);
  }

  async close(): Promise<void> {
    await this.#process.close();
    // A server removes its own directory, unless it was killed by a signal.
    if ((await this.#process.exited).signal === undefined || this.#rootDirectory === '') return;
    await rm(this.#rootDirectory, { recursive: true, force: true, maxRetries: 3 });
  }

  /** If an unisolated program killed or stopped the server, returns that as its result. Otherwise throws. */
  async #handleUnexpectedExit(processGroupId: number | undefined): Promise<RunResponse> {
    const { signal, timedOut, errorMessage } = await this.#process.exited;
    if (signal === undefined || processGroupId === undefined) {
      throw new Error(
        explainSystemError(errorMessage) ?? `The sandbox server exited unexpectedly: ${errorMessage}`,
      );
    }
    try {
      process.kill(-processGroupId, 'SIGKILL');
    } catch {
      // The program has already exited.
    }
    const exceededLimits = timedOut ? ['wallSeconds'] : [];
    return {
      waitStatus: constants.signals[signal],
      exceededLimits,
      stdout: EMPTY,
      stderr: EMPTY,
      spawnError: '',
    };
  }
}

function parseResponse(frame: Frame<ServerEvent> | undefined): RunResponse | undefined {
  if (frame?.header.kind !== 'exited') return undefined;
  const [stdout = EMPTY, stderr = EMPTY, spawnError = EMPTY] = frame.parts;
  const { waitStatus, exceededLimits, usedMilliseconds, deniedLimit } = frame.header;
  return {
    waitStatus,
    exceededLimits: exceededLimits.split(' ').filter(Boolean),
    deniedLimit: deniedLimit || undefined,
    usedSeconds: usedMilliseconds / 1000,
    stdout,
    stderr,
    spawnError: spawnError.toString(),
  };
}
