import { getWorkspace } from '../../config/lab.ts';
import { loadLab } from '../../config/load-lab.ts';
import { isValidStudentId, normalizeStudentId } from '../../dataset/student-id.ts';
import { createErrorResult, type Result } from '../../engine/result.ts';
import { EXIT_STATUS } from '../../engine/score.ts';
import { createGradingSession, type GradingSessionOptions } from '../../engine/session.ts';
import { type Format, renderResult } from '../../reporters/render.ts';
import { getStdoutStyle } from '../../reporters/text/style.ts';
import { isWorkspace, openSubmission, type SubmissionOptions } from '../../submission/open-submission.ts';
import { deferTask } from '../../utils/async.ts';
import { UsageError } from '../../utils/errors.ts';
import { takeCourseKey } from '../course-seed.ts';
import type { GradingOptions } from '../options.ts';
import { assertOutputIsNotInput, writeResult } from '../result-file.ts';

type Options = GradingOptions & { format?: Format; output?: string; student?: string[]; watch?: boolean };

/** Grades the submission at `path`, writes the result to `options.output` or stdout, and returns the exit status. */
export async function run(path: string | undefined, options: Options): Promise<number> {
  const { watch, format = watch ? 'short' : 'text', output, seed, webhdfs } = options;
  async function reportResult(result: Result): Promise<number> {
    if (output === undefined) process.stdout.write(await renderResult(result, format, getStdoutStyle()));
    else await writeResult(output, await renderResult(result, format, { color: false }));
    return EXIT_STATUS[result.status];
  }
  function toErrorResult(error: unknown): Result {
    if (error instanceof UsageError) throw error;
    return createErrorResult({ submission: path ?? '', seed }, error);
  }

  const sessionOptions = await createSessionOptions(path, options).catch(toErrorResult);
  if ('status' in sessionOptions) return reportResult(sessionOptions);
  if (!watch) return reportResult(await gradeOnce(sessionOptions, { path, webhdfs }).catch(toErrorResult));

  const { lab } = sessionOptions;
  const { runWatch } = await import('../watch/run-watch.ts');
  return runWatch(
    {
      path: path ?? getWorkspace(lab),
      sessionOptions,
      openSubmission: () => openSubmission(lab, { path, webhdfs }),
    },
    reportResult,
  );
}

async function createSessionOptions(
  path: string | undefined,
  options: Options,
): Promise<GradingSessionOptions> {
  const courseKey = takeCourseKey(options);
  const lab = await loadLab(options.lab);
  if (options.output !== undefined) assertOutputIsNotInput(options.output, lab, path);
  return {
    lab,
    selection: { steps: options.step, codeOnly: options.codeOnly },
    seed: options.seed,
    logs: options.logs,
    courseKey,
    studentIds: options.student?.map(normalizeStudentId).filter(isValidStudentId),
    trustLevel: isWorkspace(lab, path) ? 'own' : 'submission',
    isolate: options.sandbox,
    hiddenPaths: [path, options.output],
  };
}

async function gradeOnce(sessionOptions: GradingSessionOptions, source: SubmissionOptions): Promise<Result> {
  const session = createGradingSession(sessionOptions);
  const pendingSandbox = session.prestartSandbox();
  try {
    // Deferred, so that the sandbox server starts while the steps load. Awaited before `openSubmission`,
    // so that an error in the lab takes precedence over an error in the path.
    await deferTask(session.getPlan);
    const submission = openSubmission(session.lab, source);
    return await session.gradeSubmission(submission).finally(submission.close);
  } finally {
    await (await pendingSandbox)?.close();
  }
}
