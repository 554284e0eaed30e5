import type { Lab } from '../config/lab.ts';
import type { Isolation, Program, ProgramFiles, Sandbox, SandboxSession } from '../sandbox/sandbox.ts';
import type { Submission } from '../submission/submission.ts';
import { createMemo, memoizeOnce } from '../utils/memoize.ts';
import type { Role } from './check.ts';
import { createTaskEnvironment } from './task-environment.ts';

interface StudentPrograms {
  getProgram: (file: string, role?: Role, inputFile?: string) => Promise<Program>;
  openSandboxSession: (files: ProgramFiles) => Promise<SandboxSession>;
  /** Terminates every program. Returns the isolation level, or undefined if no program was requested. */
  close: () => Promise<Isolation | undefined>;
}

/** Provides the scripts of `submission` as programs, in one sandbox session that opens on the first request. */
export function createStudentPrograms(
  submission: Submission,
  openSandbox: () => Promise<Sandbox>,
  lab: Lab,
): StudentPrograms {
  const memoizeProgram = createMemo();
  const sandboxSessions: SandboxSession[] = [];
  let isolation: Isolation | undefined;

  async function openSandboxSession(files: ProgramFiles): Promise<SandboxSession> {
    const sandbox = await openSandbox();
    const sandboxSession = sandbox.openSession(files);
    isolation = sandbox.isolation;
    sandboxSessions.push(sandboxSession);
    return sandboxSession;
  }

  const getSandboxSession = memoizeOnce(async () => {
    const [, scripts] = await Promise.all([openSandbox(), submission.scripts()]);
    return openSandboxSession(scripts);
  });

  return {
    openSandboxSession,
    getProgram: (file, role = 'mapper', inputFile = lab.config.data?.files[0]) =>
      memoizeProgram(JSON.stringify([role, file, inputFile]), async () => {
        // Throws a Failure if the file is missing or unreadable.
        await submission.bytes(file);
        const environment = createTaskEnvironment(lab, role, inputFile);
        return (await getSandboxSession()).createProgram(['python3', file], { environment });
      }),
    close: async () => {
      await Promise.all(sandboxSessions.map((sandboxSession) => sandboxSession.close()));
      return isolation;
    },
  };
}
