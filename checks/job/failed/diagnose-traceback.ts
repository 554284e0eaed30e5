import type { Attempt } from '../../../runner/hadoop/evidence.ts';
import { joinLines } from '../../../runner/hadoop/streaming/records.ts';
import type { Text } from '../../../runner/messages/message.ts';
import type { Mistake } from '../../../runner/messages/mistake.ts';
import { parseCrash } from '../../../runner/sandbox/runtimes/registry.ts';
import type { Submission } from '../../../runner/submission/submission.ts';
import { identifyUncaughtException } from '../../messages/exception-mistakes.ts';
import { formatExcerpt } from '../../messages/excerpts.ts';
import { jobMistakes } from '../../messages/mistakes/job.ts';
import { processMistakes } from '../../messages/mistakes/process.ts';
import { taskLogMessages } from '../../messages/task-log.ts';
import { getStageScripts, listShippedFiles } from '../conf/scripts.ts';
import type { Job } from '../job.ts';
import { getAttemptStage, getExitCode } from './diagnose-attempt.ts';
import type { TaskStderr } from './task-stderr.ts';

/** Python's exit code after an uncaught exception. */
const UNCAUGHT_EXCEPTION = 1;

export interface TracebackDiagnosis {
  message?: Text;
  mistake?: Mistake;
  hint?: Text;
}

/** Locates the Python exception that ended `attempt`, and names its mistake if the traceback alone confirms one. */
export async function diagnoseTraceback(
  { lines = [], excerpt }: TaskStderr,
  attempt: Attempt,
  job: Job,
  submission: Submission,
): Promise<TracebackDiagnosis> {
  const argv = getStageScripts(job.conf, getAttemptStage(attempt)).map(({ path }) => path);
  const traceback = parseCrash(Buffer.from(joinLines(lines)), argv)?.traceback;
  // A traceback with later output may be of an exception that the script caught.
  if (!traceback || traceback.exception !== lines.at(-1) || getExitCode(attempt) !== UNCAUGHT_EXCEPTION)
    return {};

  const { location, type, exception } = traceback;
  const createMessage =
    excerpt?.source === 'local-run' ? taskLogMessages.raisedLocally : taskLogMessages.raised;
  const message =
    location &&
    createMessage({
      file: formatExcerpt(location.file),
      line: location.line,
      exception: formatExcerpt(type),
    });
  const mistake = identifyUncaughtException(traceback, lines);
  const moduleName = /^ModuleNotFoundError: No module named '(\w+)'$/.exec(exception)?.[1];
  const moduleDiagnosis =
    mistake && moduleName ? await diagnoseOwnModule(moduleName, job, submission) : undefined;
  return { message, mistake, ...moduleDiagnosis };
}

/** Explains why a task could not import `moduleName`, if it is one of the student's files. */
async function diagnoseOwnModule(
  moduleName: string,
  { conf }: Job,
  submission: Submission,
): Promise<TracebackDiagnosis | undefined> {
  const isModule = (name: string | undefined): boolean => name === `${moduleName}.py` || name === moduleName;
  const shippedFile = listShippedFiles(conf).find(({ link }) => isModule(link));
  if (shippedFile) {
    return {
      mistake: processMistakes['missing-module'],
      hint: taskLogMessages.importPathHint({ file: formatExcerpt(shippedFile.link) }),
    };
  }
  const isSubmitted = [...(await submission.scripts()).keys()].some((path) => isModule(path.split('/')[0]));
  return isSubmitted ? { mistake: jobMistakes['script-not-shipped'] } : undefined;
}
