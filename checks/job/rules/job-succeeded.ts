import { Failure } from '../../../runner/messages/failure.ts';
import { formatExcerpt } from '../../messages/excerpts.ts';
import { jobRuleMessages } from '../../messages/job.ts';
import { joinTexts } from '../../messages/lists.ts';
import { jobMistakes } from '../../messages/mistakes/job.ts';
import { termMessages } from '../../messages/terms.ts';
import {
  findStageScript,
  getStageCommand,
  getStageScripts,
  isSameFileName,
  needsShell,
  ROLES,
  type Script,
  type Stage,
} from '../conf/scripts.ts';
import { isStreaming } from '../conf/settings.ts';
import {
  appendRerunHint,
  createRerunDetails,
  type Job,
  type JobContext,
  type JobRule,
  type StepJob,
} from '../job.ts';
import { assertNoNearMiss, type NearMiss } from '../scoring.ts';
import { checkJobName } from '../selection/intended-job.ts';

/**
 * Returns the script that `job` ran in `stage` for `file`, and a near miss if it has another name. Throws a
 * Failure if the stage ran something else.
 */
export function assertScript(
  { id, conf }: Job,
  stage: Stage,
  file: string,
  { spec, lab }: JobContext,
): { script: Script; nearMiss?: NearMiss } {
  const script = findStageScript(conf, stage, file, lab);
  if (script && isSameFileName(script.name, file)) return { script };

  const role = ROLES[stage];
  const roleName = termMessages[role]();
  const scripts = getStageScripts(conf, stage);
  const alias = scripts.find(({ path, name }) => !path.endsWith(name));
  const command = getStageCommand(conf, stage) ?? conf.get(`mapred.${role}.class`);
  const displayedCommand =
    command === undefined ? jobRuleMessages.noCommand({ role: roleName }) : formatExcerpt(command);
  const message = jobRuleMessages.wrongScript({ id, file, role: roleName });
  const details = {
    expected: `python3 ${file}`,
    actual: alias
      ? jobRuleMessages.linkedCommand({ command: displayedCommand, file: formatExcerpt(alias.name) })
      : displayedCommand,
    hint: appendRerunHint(jobRuleMessages.scriptHint({ file, role }), spec),
  };
  if (needsShell(conf, stage)) {
    throw new Failure([message, jobRuleMessages.noShell()], {
      ...details,
      mistake: jobMistakes['shell-syntax-without-shell'],
    });
  }
  if (!script) throw new Failure(message, { ...details, mistake: jobMistakes[`wrong-${role}`] });
  const failure = new Failure(
    jobRuleMessages.renamedScript({ id, actual: formatExcerpt(script.name), role: roleName, file }),
    {
      ...details,
      mistake: jobMistakes['wrong-script-name'],
    },
  );
  return { script, nearMiss: { failure, defect: `script-name:${file}` } };
}

/**
 * Returns the rule that a job is a streaming job with the name and scripts of `spec`. Job selection has already
 * tested its output directory and state.
 */
export function createJobSucceededRule(spec: StepJob): JobRule {
  const { name, mapper, reducer, output } = spec;
  const scripts = [mapper, reducer].flatMap((script) => script || []);
  return {
    id: 'job-succeeded',
    title:
      scripts.length > 0
        ? jobRuleMessages.succeededWithScriptsTitle({ name, output, scripts: joinTexts(scripts, 'and') })
        : jobRuleMessages.succeededTitle({ name, output }),
    test(job, context) {
      if (!isStreaming(job.conf)) {
        throw new Failure(
          jobRuleMessages.notStreaming({ id: job.id }),
          createRerunDetails(jobMistakes['not-streaming'], spec),
        );
      }
      const nearMisses = [
        checkJobName(job, spec),
        mapper ? assertScript(job, 'map', mapper, context).nearMiss : undefined,
        reducer ? assertScript(job, 'reduce', reducer, context).nearMiss : undefined,
      ];
      assertNoNearMiss(nearMisses, context.lab);
    },
  };
}
