import type { JobSpec } from '../../../runner/config/lab.ts';
import type { Check, CheckContext } from '../../../runner/engine/check.ts';
import { isLaterJob } from '../../../runner/hadoop/history/job-files.ts';
import { getIntegerSetting } from '../../../runner/hadoop/streaming/settings.ts';
import { Failure } from '../../../runner/messages/failure.ts';
import { getMistakeText } from '../../../runner/messages/mistake.ts';
import { formatExcerpt } from '../../messages/excerpts.ts';
import { failedJobMessages } from '../../messages/failed-job.ts';
import { failedJobMistakes, jobMistakes } from '../../messages/mistakes/job.ts';
import { bindFailedJob } from '../binding/bind-failed-job.ts';
import { type Binding, createRejectedCheckFailure, recordBinding } from '../binding/binding.ts';
import { appendRerunHint, createRerunDetails, type Job } from '../job.ts';
import { assertScript } from '../rules/job-succeeded.ts';
import { assertNoNearMiss, type NearMiss } from '../scoring.ts';
import { findCandidateJobs } from '../selection/candidates.ts';
import { hasMapperCrashed } from './diagnose-attempt.ts';
import { diagnoseUnsuccessfulJob } from './diagnose-job.ts';
import { findMatchingFailedJobId, loadReferencedJob, type ReferencedJob } from './job-id-file.ts';

const DEFAULT_ATTEMPTS = 4;

export interface FailedJobSpec extends JobSpec {
  /** The file in which the student wrote the job's id. */
  idFile: string;
  /** The script whose nonzero exit code must have failed the job. */
  mapper: string;
  mapAttempts: number;
  /** The job that should run after the failed one. A wrong order gives only advice. */
  rerun: JobSpec;
  /** The tally that the lab's adjacent jobs compute. If set, the job fails if those jobs read other data. */
  tally?: string;
}

/** Returns the checks `crash-job-id` and `crash-job-failed`, for a job that is expected to fail. */
export function failedJobChecks(spec: FailedJobSpec): Check[] {
  const getReferencedJob = (context: CheckContext): Promise<ReferencedJob & { binding: Binding }> =>
    context.once(spec, async () => {
      const referenced = await loadReferencedJob(spec.idFile, { ...context, spec });
      return { ...referenced, binding: await bindFailedJob(referenced.job, spec, { ...context, spec }) };
    });
  return [
    {
      id: 'crash-job-id',
      title: failedJobMessages.idTitle({ file: spec.idFile, name: spec.name, output: spec.output }),
      cluster: true,
      async run(context) {
        const { job, nearMisses, binding } = await getReferencedJob(context);
        recordBinding(job.id, binding, context);
        if (binding.failure) throw createRejectedCheckFailure(binding.failure, true);
        assertNoNearMiss(nearMisses, context.lab);
      },
    },
    {
      id: 'crash-job-failed',
      title: failedJobMessages.failedTitle({ mapper: spec.mapper, count: spec.mapAttempts }),
      needs: ['crash-job-id'],
      cluster: true,
      async run(context) {
        const { job, binding } = await getReferencedJob(context);
        if (binding.failure) throw createRejectedCheckFailure(binding.failure, false);
        try {
          await assertCrashed(job, spec, context);
        } catch (error) {
          throw error instanceof Failure ? await appendJobIdHint(error, job, spec, context) : error;
        }
        await checkRerunOrder(job, spec.rerun, context);
      },
    },
  ];
}

/** Throws a Failure unless `job` failed because `spec.mapper` crashed, with `spec.mapAttempts` attempts allowed. */
async function assertCrashed(job: Job, spec: FailedJobSpec, context: CheckContext): Promise<void> {
  const { id, history } = job;
  const hasSucceeded = history.state === 'SUCCEEDED';
  if (!hasSucceeded && (history.state !== 'FAILED' || !(await hasMapperCrashed(job, context.submission)))) {
    const { text, details } = await diagnoseUnsuccessfulJob(job, { ...context, spec });
    throw new Failure([text, failedJobMessages.mustFailInMapper({ mapper: spec.mapper })], details);
  }
  const { script, nearMiss } = assertScript(job, 'map', spec.mapper, { ...context, spec });
  if (hasSucceeded) {
    throw new Failure(
      failedJobMessages.succeeded({ id }),
      createRerunDetails(failedJobMistakes['crash-job-succeeded'], spec),
    );
  }
  if (!script.shipped) {
    throw new Failure(
      failedJobMessages.notShipped({ id, file: formatExcerpt(script.name) }),
      createRerunDetails(jobMistakes['script-not-shipped'], spec),
    );
  }
  assertNoNearMiss([nearMiss, checkAttemptCount(job, spec)], context.lab);
}

function checkAttemptCount({ id, conf }: Job, spec: FailedJobSpec): NearMiss | undefined {
  const count = getIntegerSetting(conf, 'mapreduce.map.maxattempts') ?? DEFAULT_ATTEMPTS;
  if (count === spec.mapAttempts) return undefined;
  const failure = new Failure(failedJobMessages.wrongAttemptCount({ id, count }), {
    mistake: failedJobMistakes['max-attempts'],
    hint: appendRerunHint(failedJobMessages.attemptCountHint({ count: spec.mapAttempts }), spec),
  });
  return { failure, defect: 'max-attempts' };
}

/** Extends the failure's hint: a rerun has a new id for `spec.idFile`. Names a later failed job, if one exists. */
async function appendJobIdHint(
  { text, details }: Failure,
  job: Job,
  spec: FailedJobSpec,
  context: CheckContext,
): Promise<Failure> {
  const newestId = await findMatchingFailedJobId({ ...context, spec });
  return new Failure(text, {
    ...details,
    hint: [
      details.hint ?? (details.mistake && getMistakeText(details.mistake, 'hint')),
      failedJobMessages.writeNewIdHint({ file: spec.idFile }),
      newestId && isLaterJob(newestId, job.id) ? failedJobMessages.laterRunHint({ id: newestId }) : undefined,
    ],
  });
}

/** Gives advice if the newest successful `rerun` job is older than the `failed` job. */
async function checkRerunOrder(failed: Job, rerun: JobSpec, context: CheckContext): Promise<void> {
  const entries = await (await context.submission.evidence()).jobs();
  for await (const newest of findCandidateJobs(entries, rerun)) {
    if (!(newest instanceof Error) && isLaterJob(failed.id, newest.id)) {
      context.advise(failedJobMessages.rerunOrder({ output: rerun.output }));
    }
    return;
  }
}
