import type { ExpectedCounts } from '../../../runner/dataset/dataset.ts';
import { getIntegerSetting, MAP_KEY_FIELDS } from '../../../runner/hadoop/streaming/settings.ts';
import { type Credit, Failure, type FailureScoring } from '../../../runner/messages/failure.ts';
import { jobOutputMessages } from '../../messages/job-output.ts';
import { jobMistakes, jobOutputMistakes } from '../../messages/mistakes/job.ts';
import { outputMistakes } from '../../messages/mistakes/output.ts';
import type { Job, JobContext } from '../job.ts';
import { getSubmittedScript, type JobOutput, replayJob } from '../replay.ts';
import { selectCredit } from './credit.ts';
import {
  getContentDefect,
  getMapSurplus,
  getMistakeDefect,
  getOutputDefect,
  getScriptDefect,
  getSettingDefect,
  getSurplusDefect,
  listScriptVersionDefects,
} from './defects.ts';
import { readJobRows } from './job-rows.ts';
import type { Row } from './read-output.ts';
import { countKeyFields, hasWrongKeySettings } from './row-format.ts';

/** What a rule requires of a job's output. It is applied to the recorded output and to a replay's. */
export interface OutputContract {
  expectedCounts: ExpectedCounts;
  expectedKeys: ReadonlyMap<string, unknown>;
  /** Passes by returning, and fails by throwing a Failure. */
  assertOutput: (output: JobOutput) => void;
  /** Returns measures of how much of the output is right. */
  measureRows: (rows: readonly Row[]) => Credit[];
  /** Whether `rows`, summed by key, are right. Defined only if the mapper's records must meet that too. */
  hasRightTotals?: (rows: readonly Row[]) => boolean;
}

/** The mistakes that wrong key settings cause with right scripts. */
const SETTING_SYMPTOMS = [jobOutputMistakes['output-not-summed'].id, outputMistakes['trailing-tab'].id];

/** Throws a Failure, with its partial credit and its causes, unless the output of `job` meets `contract`. */
export async function assertJobOutput(
  job: Job,
  contract: OutputContract,
  context: JobContext,
): Promise<void> {
  const output = { job, rows: await readJobRows(job, context) };
  const failure = findFailure(output, contract);
  if (!failure) return;
  const { text, details } = failure;
  throw new Failure(text, {
    ...details,
    scoring: details.scoring ?? createScoring(failure, output, contract, context),
  });
}

function findFailure(output: JobOutput, { assertOutput }: OutputContract): Failure | undefined {
  try {
    assertOutput(output);
    return undefined;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

/** Output that wrong key settings explain is attributed to those settings. Other output is attributed to a script. */
function createScoring(
  failure: Failure,
  output: JobOutput,
  contract: OutputContract,
  context: JobContext,
): FailureScoring {
  const { job, rows } = output;
  const getCredit = (): Credit | undefined =>
    selectCredit(
      [...measureNamedMistake(failure, output, contract), ...contract.measureRows(rows)],
      context.lab,
    );
  const keyFieldCount = countKeyFields(contract.expectedKeys);
  if (
    SETTING_SYMPTOMS.includes(failure.details.mistake?.id ?? '') &&
    hasWrongKeySettings(job, keyFieldCount)
  ) {
    const settingDefect = getSettingDefect(context.spec, jobMistakes['key-fields-missing']);
    const hasWrongMapKey = (getIntegerSetting(job.conf, MAP_KEY_FIELDS) ?? 1) !== keyFieldCount;
    return {
      getCredit,
      findCause(charged) {
        if (!hasWrongMapKey || !charged.has(settingDefect)) return undefined;
        return contract.hasRightTotals?.(rows)
          ? settingDefect
          : findScriptCause(job, [getContentDefect(rows)], contract, charged, context);
      },
    };
  }

  const symptoms = listSymptoms(failure, rows);
  const sharedDefects = [...symptoms, ...listStageDefects(output, contract)];
  return {
    getCredit,
    defects: [...sharedDefects, getOutputDefect(context.spec)],
    findCause: async (charged) =>
      sharedDefects.find((defect) => charged.has(defect)) ??
      (await findScriptCause(job, symptoms, contract, charged, context)),
  };
}

/**
 * Counts output that one named script mistake explains as entirely right but for that mistake. Otherwise it could
 * cost more than the wrong script did, and fixing the script would lower the total.
 */
function measureNamedMistake(
  { details: { mistake } }: Failure,
  { job, rows }: JobOutput,
  { expectedCounts, expectedKeys }: OutputContract,
): Credit[] {
  if (mistake === undefined || rows.length === 0 || SETTING_SYMPTOMS.includes(mistake.id)) return [];
  const isRelated = getMapSurplus(job, expectedCounts) === 0 || rows.some(({ key }) => expectedKeys.has(key));
  return isRelated ? [{ fraction: 1, reason: jobOutputMessages.namedMistakeCredit() }] : [];
}

/** Returns the keys that two outputs share if they are identically wrong or have the same named mistake. */
function listSymptoms({ details: { mistake } }: Failure, rows: readonly Row[]): string[] {
  return [getContentDefect(rows), ...(mistake ? [getMistakeDefect(mistake)] : [])];
}

/** Returns keys for the stage that the job's counters show to be wrong, so that a mistake without a name is charged once too. */
function listStageDefects(
  { job, rows }: JobOutput,
  { expectedCounts, expectedKeys, hasRightTotals }: OutputContract,
): string[] {
  if (!hasRightTotals) return [];
  const surplus = getMapSurplus(job, expectedCounts);
  if (surplus !== 0) return [getSurplusDefect(surplus), ...listScriptVersionDefects(job, 'map')];
  return listScriptVersionDefects(job, rows.some(({ key }) => expectedKeys.has(key)) ? 'reduce' : 'map');
}

/**
 * Returns the key of the script in `charged` that makes a replay of `job` fail with one of `symptoms`. A named
 * mistake suffices, so that fixing one of two such defects in a script does not add a charge.
 */
async function findScriptCause(
  job: Job,
  symptoms: readonly string[],
  contract: OutputContract,
  charged: ReadonlySet<string>,
  context: JobContext,
): Promise<string | undefined> {
  const [mapperDefect, ...reducerDefects] = listChargedScripts(job, charged, context);
  // With wrong key settings, a right reducer gives wrong output too.
  const reducerDefect = hasWrongKeySettings(job, countKeyFields(contract.expectedKeys))
    ? undefined
    : reducerDefects.find(Boolean);
  let cause = mapperDefect ?? reducerDefect;
  if (cause !== undefined && contract.hasRightTotals) {
    const mapOutput = await replayJob(job, context, { isMapOnly: true });
    cause = mapOutput && (contract.hasRightTotals(mapOutput.rows) ? reducerDefect : mapperDefect);
  }
  const replay = cause === undefined ? undefined : await replayJob(job, context);
  const failure = replay && findFailure(replay, contract);
  return failure && listSymptoms(failure, replay.rows).some((symptom) => symptoms.includes(symptom))
    ? cause
    : undefined;
}

/** Returns the keys of the job's mapper, reducer and combiner, with undefined for each that is not in `charged`. */
export function listChargedScripts(
  job: Job,
  charged: ReadonlySet<string>,
  context: JobContext,
): (string | undefined)[] {
  return (['map', 'reduce', 'combine'] as const).map((stage) => {
    const file = getSubmittedScript(job, stage, context);
    return file !== undefined && charged.has(getScriptDefect(file)) ? getScriptDefect(file) : undefined;
  });
}
