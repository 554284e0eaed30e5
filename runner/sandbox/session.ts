import { posix } from 'node:path';
import { memoizeOnce } from '../utils/memoize.ts';
import { findOmittedFile } from './omitted-file.ts';
import { createReplayCommand } from './replay-command.ts';
import { parseCrash, selectRuntime } from './runtimes/registry.ts';
import type { ExecutionPlan } from './runtimes/runtime.ts';
import type { Limits, Program, ProgramFiles, ProgramOptions, SandboxSession } from './sandbox.ts';
import { runAndVerify } from './server/machine-errors.ts';
import { Pool } from './server/pool.ts';
import { toRunResult } from './server/run-result.ts';
import type { Server } from './server/server.ts';

/** Creates a session with one server pool per set of tools. `startServer` must make those tools readable. */
export function createSandboxSession(
  sessionFiles: ProgramFiles,
  limits: Limits,
  startServer: (tools: readonly string[]) => Promise<Server>,
): SandboxSession {
  assertRelativePaths(sessionFiles);
  const pools = new Map<string, Pool>();
  let isClosed = false;

  function getPool(tools: readonly string[]): Pool {
    const key = tools.join(':');
    const pool = pools.get(key) ?? new Pool(() => startServer(tools));
    pools.set(key, pool);
    return pool;
  }

  function createProgram(argv: readonly string[], options: ProgramOptions = {}): Program {
    const { environment = {}, displayArgv = argv, files = sessionFiles } = options;
    assertRelativePaths(files);
    const { planExecution, extractConstants, createDriverCommand } = selectRuntime(argv, files);
    const programKey = JSON.stringify([argv, environment]);
    let plan: ExecutionPlan | Promise<ExecutionPlan> | undefined;
    const getReplayCommand = memoizeOnce(() => createReplayCommand(displayArgv, files, environment));
    return {
      get argv() {
        return getReplayCommand();
      },
      limits,
      async run(input, limitOverrides) {
        const { tools, ...command } = await (plan ??= planExecution(argv, files));
        if (isClosed) throw new Error(`Cannot run ${argv.join(' ')}: the sandbox session is closed.`);
        return getPool(tools).enqueue(programKey, async (sendRequest) => {
          const overrides = typeof limitOverrides === 'function' ? limitOverrides() : limitOverrides;
          const request = { ...command, environment, files, input, limits: { ...limits, ...overrides } };
          const result = toRunResult(await runAndVerify(sendRequest, request), request);
          const omittedFile = findOmittedFile(result, files);
          return omittedFile === undefined ? result : { ...result, omittedFile };
        });
      },
      parseCrash: (stderr) => parseCrash(stderr, displayArgv),
      getConstants: memoizeOnce(() => extractConstants(argv, files)),
      withDriver:
        createDriverCommand && ((source) => createProgram(createDriverCommand(argv, source), options)),
    };
  }

  return {
    createProgram,
    async close() {
      isClosed = true;
      await Promise.all([...pools.values()].map((pool) => pool.close()));
    },
  };
}

function assertRelativePaths(files: ProgramFiles): void {
  const invalidPath = [...files.keys()].find((path) => /^(\/|\.\.(\/|$))/.test(posix.normalize(path)));
  if (invalidPath !== undefined)
    throw new Error(`${invalidPath} is outside the program's working directory.`);
}
