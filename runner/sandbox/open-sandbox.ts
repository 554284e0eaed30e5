import { machineMessages } from '../messages/machine.ts';
import { formatText } from '../messages/message.ts';
import { getErrorMessage } from '../utils/errors.ts';
import type { Launcher } from './backends/launcher.ts';
import { bubblewrap, unshare } from './backends/namespaces.ts';
import { limitsOnly, unprivilegedUser } from './backends/without-namespaces.ts';
import { listPythons } from './runtimes/python-interpreters.ts';
import type { Sandbox, SandboxOptions } from './sandbox.ts';
import { Server } from './server/server.ts';
import { createStartupError, explainResourceError, explainSystemError } from './server/startup-error.ts';
import { createSandboxSession } from './session.ts';

/** Launcher errors that do not depend on the interpreter. */
const LAUNCHER_UNAVAILABLE = /namespace|unshare failed|is not installed|no unused UID|no Landlock/;
const PYTHON_TOO_OLD = /^Python [\d.]+ or later is required/;
/** The minimum space for side files in a server's temporary file system. */
const DEFAULT_FILE_BYTES = 2 ** 20;
const PAGE_BYTES = 4096;

/** Opens the strongest back end that `options` allow and that works with any installed Python. */
export async function openSandbox(options: SandboxOptions): Promise<Sandbox> {
  const pythons = await listPythons().catch((error: unknown) => Promise.reject(createStartupError(error)));
  const reasons: string[] = [];
  for (const launcher of selectLaunchers(options)) {
    const errors: string[] = [];
    for (const python of pythons) {
      try {
        const { sandbox, actualPython } = await startSandbox(launcher, python, options);
        if (actualPython === pythons[0]) return sandbox;
        const reason = errors[0] ?? formatText(machineMessages.rootOnly());
        const notice = formatText(
          machineMessages.otherPython({
            actual: actualPython,
            isolation: launcher.isolation,
            first: pythons[0] ?? '',
            reason,
          }),
        );
        return { ...sandbox, notice };
      } catch (error) {
        const message = getErrorMessage(error);
        // A temporary resource shortage must not lower the isolation level.
        if (explainResourceError(message) !== undefined) throw createStartupError(error);
        errors.push(message);
        if (LAUNCHER_UNAVAILABLE.test(message)) break;
      }
    }
    const [firstPythonError = ''] = errors;
    reasons.push(`${launcher.isolation}: ${explainSystemError(firstPythonError) ?? firstPythonError}`);
    if (launcher.isolation === 'limits-only' || errors.every((error) => PYTHON_TOO_OLD.test(error))) {
      throw new Error(
        explainSystemError(firstPythonError) ??
          formatText(machineMessages.unusablePython({ reason: firstPythonError })),
      );
    }
  }
  throw new Error(formatIsolationError(reasons));
}

/** Returns the launchers that are allowed at `trustLevel`, strongest isolation first. */
function selectLaunchers({ isolate, trustLevel }: SandboxOptions): Launcher[] {
  if (!isolate) return [limitsOnly];
  const fallbacks = {
    own: [limitsOnly],
    submission: process.getuid?.() === 0 ? [unprivilegedUser] : [],
    class: [],
  };
  return [bubblewrap, unshare, ...fallbacks[trustLevel]];
}

/** Starts one server to verify that `launcher` works. The first session with default requirements reuses it. */
async function startSandbox(
  launcher: Launcher,
  python: string,
  options: SandboxOptions,
): Promise<{ sandbox: Sandbox; actualPython: string }> {
  const policy = { ...options, python, tools: [], fileBytes: DEFAULT_FILE_BYTES };
  const config = launcher.createConfig(policy);
  const prestarted = [await Server.start(config)];

  const openSession: Sandbox['openSession'] = (files) => {
    const totalBytes = [...files.values()].reduce((sum, { length }) => sum + length + PAGE_BYTES, 0);
    const fileBytes = Math.max(totalBytes, DEFAULT_FILE_BYTES);
    return createSandboxSession(files, options.limits, async (tools) => {
      const server = tools.length === 0 && fileBytes === DEFAULT_FILE_BYTES ? prestarted.pop() : undefined;
      try {
        return server ?? (await Server.start(launcher.createConfig({ ...policy, tools, fileBytes })));
      } catch (error) {
        throw createStartupError(error);
      }
    });
  };
  const sandbox: Sandbox = {
    isolation: launcher.isolation,
    openSession,
    prestartServer: async () => {
      const server =
        prestarted.length === 0 && (await Server.start(launcher.createConfig(policy)).catch(() => undefined));
      if (server) prestarted.push(server);
    },
    close: async () => prestarted.pop()?.close(),
  };
  return { sandbox, actualPython: config.python };
}

function formatIsolationError(reasons: string[]): string {
  return [
    machineMessages.noIsolation(),
    ...reasons.map((reason) => `  ${reason}`),
    machineMessages.isolationHint(),
    machineMessages.noSandboxHint(),
  ]
    .map(formatText)
    .join('\n');
}
