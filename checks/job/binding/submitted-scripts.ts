import type { CheckContext } from '../../../runner/engine/check.ts';
import { Failure } from '../../../runner/messages/failure.ts';
import { fileMistakes } from '../../../runner/messages/file-mistakes.ts';
import { formatText, type Text } from '../../../runner/messages/message.ts';
import { getMistakeText } from '../../../runner/messages/mistake.ts';
import { bindingMessages } from '../../messages/binding.ts';
import { jobMistakes } from '../../messages/mistakes/job.ts';
import { termMessages } from '../../messages/terms.ts';
import { findScript, findStageScript, ROLES, type Stage } from '../conf/scripts.ts';
import { appendRerunHint, type Job, type JobContext, type JobRule } from '../job.ts';
import type { Binding } from './binding.ts';
import { mapSample, reduceSample } from './sample-runs.ts';
import { type Expectations, isUnrelatedMapper, isUnrelatedReducer } from './script-output.ts';

/** Starts the sample runs that `bindScripts` awaits. */
export function prefetchScriptRuns(context: JobContext): Promise<unknown>[] {
  const { mapper, reducer: file } = context.spec;
  if (!mapper || !context.lab.config.data) return [];
  return [
    file
      ? reduceSample({ mapper, file, role: 'reducer' }, 'small', context)
      : mapSample(mapper, 'small', context),
  ];
}

/** Tests that the submission has the step's scripts, and that they can be the ones that `job` ran. */
export async function bindScripts(
  job: Job,
  rules: readonly JobRule[],
  expectations: Expectations,
  context: JobContext,
): Promise<Binding> {
  const files = getBoundFiles(job, rules, context);
  const bindings = await Promise.all(
    (['map', 'reduce', 'combine'] as const).map(async (stage): Promise<Binding> => {
      const file = files[stage];
      if (!file || !findStageScript(job.conf, stage, file, context.lab)) return {};
      if (stage === 'combine' && file === files.reduce) return {};
      const binding = await bindUnreadableScript(job, file, context);
      if (binding || !context.lab.config.data) return binding ?? {};
      const isUnrelated = await (stage === 'map'
        ? isUnrelatedMapper(job, file, expectations, context)
        : isUnrelatedReducer(job, { mapper: files.map, file, role: ROLES[stage] }, expectations, context));
      if (!isUnrelated) return {};
      return rejectScript(
        bindingMessages.unrelatedScript({ id: job.id, file, role: termMessages[ROLES[stage]]() }),
        bindingMessages.unrelatedScriptReview({ file }),
        context,
      );
    }),
  );
  return bindings.find(({ failure }) => failure) ?? bindings.find(({ review }) => review) ?? {};
}

/** Returns the lab file of each stage that the step names. If it names no mapper or reducer, those that `job` ran. */
function getBoundFiles(
  { conf }: Job,
  rules: readonly JobRule[],
  { spec, lab }: JobContext,
): Partial<Record<Stage, string>> {
  const combine = rules.find(({ combiner }) => combiner)?.combiner;
  if (spec.mapper || spec.reducer) return { map: spec.mapper, combine, reduce: spec.reducer };
  const findLabFile = (stage: Stage): string | undefined =>
    Object.values(lab.config.files).find((file) => findScript(conf, stage, file));
  return { map: findLabFile('map'), combine, reduce: findLabFile('reduce') };
}

/**
 * Returns undefined if `file` is readable. A missing file rejects `job`. An ambiguous, misnamed or refused one
 * may be the job's script, so it only needs a review.
 */
export async function bindUnreadableScript(
  { id }: Job,
  file: string,
  context: JobContext,
): Promise<Binding | undefined> {
  const failure = await findReadFailure(file, context);
  if (!failure) return undefined;
  if (failure.details.mistake?.id !== fileMistakes['file-missing'].id)
    return { review: formatText(bindingMessages.unreadableScriptReview({ file, reason: failure.text })) };
  return rejectScript(
    bindingMessages.missingScript({ id, file }),
    bindingMessages.missingScriptReview({ file }),
    context,
  );
}

async function findReadFailure(file: string, { submission }: CheckContext): Promise<Failure | undefined> {
  try {
    await submission.bytes(file);
    return undefined;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

export function rejectScript(message: Text, finding: Text, { spec }: JobContext): Binding {
  const mistake = jobMistakes['script-not-submitted'];
  const hint = [getMistakeText(mistake, 'hint'), appendRerunHint(bindingMessages.rewriteHint(), spec)];
  return {
    failure: new Failure(message, { mistake, hint }),
    review: formatText([finding, bindingMessages.reviewNextStep()]),
  };
}
