import { posix } from 'node:path';
import type { Attempt, JobConf } from '../../../runner/hadoop/evidence.ts';
import { splitLines } from '../../../runner/hadoop/streaming/records.ts';
import { STDERR_TAIL_BYTES } from '../../../runner/hadoop/task-logs/attempts.ts';
import type { StderrExcerpt } from '../../../runner/messages/failure.ts';
import type { Text } from '../../../runner/messages/message.ts';
import { truncateText } from '../../../runner/utils/text/escape.ts';
import { formatExcerpt, quoteExcerpt } from '../../messages/excerpts.ts';
import { taskLogMessages } from '../../messages/task-log.ts';
import { getStageCommand, getStageScripts, listShippedFiles, ROLES, type Stage } from '../conf/scripts.ts';
import type { Job, JobContext } from '../job.ts';
import { getAttemptStage, getExitCode } from './diagnose-attempt.ts';
import { runJobLocally } from './local-run.ts';

/** The most that the text reporter shows without omitting any. */
const MAX_LINE_COUNT = 12;
const MAX_LINE_LENGTH = 500;
/** Lines that Hadoop consumes, and warnings that a task's JVM prints when it exits. */
const IGNORED_LINE = /^(?:reporter:(?:counter|status):|log4j:WARN )/;
const QUOTED_PATH = /(?<=["'])\/[^\s"']+/g;

export interface TaskStderr {
  /** Both are undefined if there is nothing to show. */
  excerpt?: StderrExcerpt;
  lines?: string[];
  /** A sentence on a local run that did not fail. */
  note?: Text;
}

/**
 * Returns the stderr of `attempt` from its log, or else from a local run if the attempt's program had an exit code.
 * Never throws, so a log cannot change a verdict.
 */
export function readTaskStderr(job: Job, attempt: Attempt, context: JobContext): Promise<TaskStderr> {
  return context.once(`stderr of ${job.id}`, async () => {
    try {
      const entries = await (await context.submission.evidence()).jobs();
      const stderr = await entries.find(({ id }) => id === job.id)?.stderr();
      const caption = taskLogMessages.clusterCaption({ id: formatExcerpt(attempt.id) });
      return stderr
        ? createExcerpt(parseStderr(stderr, job.conf, getAttemptStage(attempt)), 'task-log', caption)
        : await reproduceStderr(job, attempt, context);
    } catch {
      return {};
    }
  });
}

/** Returns the stderr of a local run, but only if it fails in the same stage and with the same exit code as `attempt`. */
async function reproduceStderr(job: Job, attempt: Attempt, context: JobContext): Promise<TaskStderr> {
  const [stage, exitCode] = [getAttemptStage(attempt), getExitCode(attempt)];
  if (Number.isNaN(exitCode)) return {};
  const command = quoteExcerpt(getStageCommand(job.conf, stage) ?? '');
  const run = await runJobLocally(job, stage, context);
  if (run === 'passed') return { note: taskLogMessages.passedLocally({ command }) };
  if (run?.role !== ROLES[stage]) return {};
  const { ending, stderr } = run.result;
  if (ending.kind !== 'exit' || ending.code !== exitCode) return {};
  return createExcerpt(
    parseStderr(stderr, job.conf, stage),
    'local-run',
    taskLogMessages.localCaption({ command }),
  );
}

/** Returns the last lines of `stderr`, with the job's files named without the task's long working directory. */
function parseStderr(stderr: Buffer, conf: JobConf, stage: Stage): string[] {
  const scripts = getStageScripts(conf, stage);
  const names = new Set([
    ...listShippedFiles(conf).map(({ link }) => link),
    ...scripts.map(({ name }) => name),
  ]);
  // A path that the command itself has may be the mistake, so it stays.
  const shortenPath = (path: string): string =>
    names.has(posix.basename(path)) && !scripts.some((script) => script.path === path)
      ? posix.basename(path)
      : path;
  return splitLines(new TextDecoder().decode(stderr.subarray(-STDERR_TAIL_BYTES)).trimEnd())
    .filter((line) => !IGNORED_LINE.test(line))
    .map((line) => truncateText(line.replace(QUOTED_PATH, shortenPath), MAX_LINE_LENGTH));
}

function createExcerpt(lines: string[], source: StderrExcerpt['source'], caption: Text): TaskStderr {
  if (lines.length === 0) return {};
  return { lines, excerpt: { source, caption, text: lines.slice(-MAX_LINE_COUNT).join('\n') } };
}
