import type { Attempt } from '../../../runner/hadoop/evidence.ts';
import { splitCommand } from '../../../runner/hadoop/streaming/split-command.ts';
import type { Text } from '../../../runner/messages/message.ts';
import type { Mistake } from '../../../runner/messages/mistake.ts';
import type { Submission } from '../../../runner/submission/submission.ts';
import { formatExcerpt, quoteExcerpt } from '../../messages/excerpts.ts';
import { attemptMessages } from '../../messages/failed-job.ts';
import { jobMistakes } from '../../messages/mistakes/job.ts';
import { termMessages } from '../../messages/terms.ts';
import { isShell } from '../conf/command.ts';
import { getStageCommand, getStageScripts, needsShell, type Stage } from '../conf/scripts.ts';
import type { Job } from '../job.ts';

/** Matches the JVM's errors, and the NodeManager's message for a container that it killed. */
const OUT_OF_MEMORY =
  /OutOfMemoryError|Java heap space|GC overhead limit|running [^\n]{0,40}beyond[^\n]{0,40}memory/;
/** Matches Hadoop 2's and Hadoop 3's wording. The message for physical memory also quotes the virtual usage. */
const VIRTUAL_MEMORY_LIMIT = /beyond (?:the )?'?virtual'? memory limit/i;
/** Java reports a process that a signal ended as 128 + the signal's number, which is 1 to 64. */
const SIGNAL_BASE = 128;
const MAX_SIGNAL = 64;
/** 128 + SIGKILL, which is how the kernel ends a process when memory runs out. */
const SIGKILL_EXIT_CODE = 137;
/** A shell's exit codes for a program that is not executable or not found. */
const NOT_EXECUTABLE = 126;
const NOT_FOUND = 127;
/** Python's exit code for a script that it cannot open, and a shell's for one that it cannot parse. */
const UNREADABLE_SCRIPT = 2;

interface AttemptDiagnosis {
  message: Text;
  mistake: Mistake;
}

export function getFailedAttempts({ history }: Job): Attempt[] {
  return history.unsuccessfulAttempts.filter(({ status }) => status === 'FAILED');
}

/** Returns the stage that failed. A combiner runs inside a map or reduce task, so only the stack trace identifies it. */
export function getAttemptStage({ task, error }: Attempt): Stage {
  return /PipeCombiner|CombinerRunner/.test(error) ? 'combine' : task;
}

/** Returns the exit code of the attempt's program, or NaN if the attempt failed for another reason. */
export function getExitCode({ error }: Attempt): number {
  return Number(/subprocess failed with code (\d+)/.exec(error)?.[1]);
}

/** Whether a map attempt of `job` failed because the script itself exited with an error. */
export async function hasMapperCrashed(job: Job, submission: Submission): Promise<boolean> {
  const mapperAttempts = getFailedAttempts(job).filter((attempt) => getAttemptStage(attempt) === 'map');
  const diagnoses = await Promise.all(
    mapperAttempts.map((attempt) => diagnoseAttempt(attempt, job, submission)),
  );
  return diagnoses.some((diagnosis) => diagnosis?.mistake === jobMistakes['script-crashed']);
}

/** Returns the cause of the failed task `attempt`, or undefined if its error text is not recognized. */
export async function diagnoseAttempt(
  attempt: Attempt,
  job: Job,
  submission: Submission,
): Promise<AttemptDiagnosis | undefined> {
  const exitCode = getExitCode(attempt);
  const stage = getAttemptStage(attempt);
  const command = quoteExcerpt(getStageCommand(job.conf, stage) ?? '');
  const data = {
    id: job.id,
    state: job.history.state,
    task: termMessages[attempt.task](),
    command,
    exitCode,
  };

  if (VIRTUAL_MEMORY_LIMIT.test(attempt.error)) {
    return {
      message: attemptMessages.virtualMemoryLimit(data),
      mistake: jobMistakes['virtual-memory-limit'],
    };
  }
  if (OUT_OF_MEMORY.test(attempt.error) || exitCode === SIGKILL_EXIT_CODE) {
    return { message: attemptMessages.outOfMemory(data), mistake: jobMistakes['out-of-memory'] };
  }
  if (await isPythonMissing(attempt, exitCode, job, submission)) {
    return { message: attemptMessages.pythonNotFound(data), mistake: jobMistakes['python-not-found'] };
  }
  if (needsShell(job.conf, stage)) {
    return { message: attemptMessages.noShell(data), mistake: jobMistakes['shell-syntax-without-shell'] };
  }
  const isLaunchError =
    attempt.error.includes('Cannot run program') || [NOT_EXECUTABLE, NOT_FOUND].includes(exitCode);
  const missingScript = getStageScripts(job.conf, stage).find(({ shipped, reachable }) =>
    isLaunchError || exitCode === UNREADABLE_SCRIPT ? !shipped || !reachable : !shipped && !reachable,
  );
  if (missingScript && !missingScript.shipped) {
    const file = formatExcerpt(missingScript.name);
    return {
      message: attemptMessages.notShipped({ ...data, file }),
      mistake: jobMistakes['script-not-shipped'],
    };
  }
  if (
    missingScript ||
    isLaunchError ||
    (exitCode === UNREADABLE_SCRIPT && (await isInterpretedByShell(job, stage, submission)))
  ) {
    return { message: attemptMessages.notLaunched(data), mistake: jobMistakes['script-not-launched'] };
  }
  if (Number.isNaN(exitCode)) return undefined;
  const signal = exitCode - SIGNAL_BASE;
  if (signal > 0 && signal <= MAX_SIGNAL) {
    return {
      message: attemptMessages.signal({ ...data, signal }),
      mistake: jobMistakes['script-killed-by-signal'],
    };
  }
  return { message: attemptMessages.nonzeroExit(data), mistake: jobMistakes['script-crashed'] };
}

/**
 * Whether `attempt` failed because python3 is not on the node's PATH. Java names the program that it cannot
 * start, but a launcher (`sh -c`, `env`, a shebang with `env`) only exits with 127.
 */
async function isPythonMissing(
  attempt: Attempt,
  exitCode: number,
  { conf }: Job,
  submission: Submission,
): Promise<boolean> {
  if (attempt.error.includes('Cannot run program "python3": error=2,')) return true;
  const stage = getAttemptStage(attempt);
  const [script, ...otherScripts] = getStageScripts(conf, stage);
  if (exitCode !== NOT_FOUND || !script || otherScripts.length > 0) return false;
  const command = getStageCommand(conf, stage) ?? '';
  // In a pipeline or a list, any other program can be the missing one.
  if (/[|;&]/.test(command)) return false;
  if (script.interpreter) return script.interpreter === 'python3' && splitCommand(command)[0] !== 'python3';
  if (!script.shipped || !script.reachable || splitCommand(command)[0] !== script.path) return false;
  const source = (await submission.scripts()).get(script.name);
  return /^#! ?\/usr\/bin\/env python3\n/.test(source?.toString('latin1', 0, 32) ?? '');
}

/** Whether a shell ran the stage's Python script. A directly executed file goes to `sh` unless it starts with `#!`. */
async function isInterpretedByShell({ conf }: Job, stage: Stage, submission: Submission): Promise<boolean> {
  const script = getStageScripts(conf, stage).find(({ name }) => name.endsWith('.py'));
  if (!script) return false;
  if (script.interpreter) return isShell(script.interpreter);
  const source = (await submission.scripts()).get(script.name);
  return source !== undefined && source.toString('latin1', 0, 2) !== '#!';
}
