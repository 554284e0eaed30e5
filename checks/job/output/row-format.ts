import type { JobSpec } from '../../../runner/config/lab.ts';
import { COUNTER_PREFIX } from '../../../runner/hadoop/streaming/reporter.ts';
import {
  getIntegerSetting,
  MAP_KEY_FIELDS,
  REDUCE_KEY_FIELDS,
} from '../../../runner/hadoop/streaming/settings.ts';
import { Failure } from '../../../runner/messages/failure.ts';
import type { Text } from '../../../runner/messages/message.ts';
import { getMistakeText, type Mistake } from '../../../runner/messages/mistake.ts';
import { sum } from '../../../runner/utils/collections.ts';
import { jobOutputMessages } from '../../messages/job-output.ts';
import { counterMistakes } from '../../messages/mistakes/counter.ts';
import { jobOutputMistakes } from '../../messages/mistakes/job.ts';
import { outputMistakes } from '../../messages/mistakes/output.ts';
import { reducerMistakes } from '../../messages/mistakes/reducer.ts';
import { getStageCommand } from '../conf/scripts.ts';
import { hasCombiner } from '../conf/settings.ts';
import { appendRerunHint, createRerunDetails, type Job, taskCounter } from '../job.ts';
import { formatRows } from './differences.ts';
import type { Row } from './read-output.ts';
import { hasIntegerValue } from './totals.ts';

/** Throws a Failure that names the first stage without output, if `rows` is empty. */
export function assertNotEmpty(rows: readonly Row[], { id, history }: Job, spec: JobSpec): void {
  if (rows.length > 0) return;
  const details = createRerunDetails(jobOutputMistakes['output-empty'], spec);
  if (taskCounter(history, 'MAP_OUTPUT_RECORDS') === 0)
    throw new Failure(jobOutputMessages.emptyMapperOutput({ id }), details);
  if (taskCounter(history, 'REDUCE_INPUT_RECORDS') === 0)
    throw new Failure(jobOutputMessages.emptyCombinerOutput({ id }), details);
  throw new Failure(jobOutputMessages.emptyReducerOutput({ id }), details);
}

/** Throws a Failure unless the value of every row is an integer in canonical decimal form. */
export function assertIntegers(rows: readonly Row[], job: Job, spec: JobSpec): void {
  const malformedRows = rows.filter((row) => !hasIntegerValue(row));
  if (malformedRows.length === 0) return;
  const lines = malformedRows.map(({ line }) => line);
  const mistake = diagnoseMalformedLines(lines, lines.length === rows.length);
  if (!mistake) assertNoKeyOnlyLines(malformedRows, job, spec);
  throw new Failure(jobOutputMessages.malformedLines({ output: spec.output }), {
    mistake,
    actual: formatRows(malformedRows),
    hint: appendRerunHint(
      mistake ? getMistakeText(mistake, 'hint') : jobOutputMessages.malformedLinesHint(),
      spec,
    ),
  });
}

/** Returns the mistake that explains `lines`. Allows for the tab that Hadoop appends to a line without one. */
function diagnoseMalformedLines(lines: readonly string[], isEntireOutput: boolean): Mistake | undefined {
  if (lines.some((line) => line.startsWith(COUNTER_PREFIX))) return counterMistakes['counter-on-stdout'];
  if (isEntireOutput && lines.every((line) => /^[^ ]*[^\s:,=] \d+\t?$/.test(line)))
    return outputMistakes['space-for-tab'];
  if (lines.every((line) => /\t\d+\.0$/.test(line))) return reducerMistakes['float-sums'];
  return undefined;
}

/** Returns the key of each row that repeats a key. */
export function listDuplicateKeys(rows: readonly Row[]): string[] {
  const seenKeys = new Set<string>();
  return rows
    .filter(({ key, occurrenceCount }) => seenKeys.size === seenKeys.add(key).size || occurrenceCount > 1)
    .map(({ key }) => key);
}

export function assertUniqueKeys(rows: readonly Row[], job: Job, spec: JobSpec): void {
  const [duplicateKey] = listDuplicateKeys(rows);
  if (duplicateKey === undefined) return;
  const keyRows = rows.filter(({ key }) => key === duplicateKey);
  const count = sum(keyRows.map((row) => row.occurrenceCount));
  const mistake = jobOutputMistakes['output-not-summed'];
  throw new Failure(jobOutputMessages.duplicateKey({ count, output: spec.output }), {
    mistake,
    actual: formatRows(keyRows),
    hint: appendRerunHint(
      findKeySettingHint(job, countTabs(duplicateKey) + 1) ?? getMistakeText(mistake, 'hint'),
      spec,
    ),
  });
}

/** Returns a hint on the job setting that can leave a key of `keyFieldCount` fields on several lines. */
function findKeySettingHint({ history, conf }: Job, keyFieldCount: number): Text | undefined {
  if (history.totalReduces === 0 || !getStageCommand(conf, 'reduce'))
    return jobOutputMessages.noReducerHint();
  if ((getIntegerSetting(conf, MAP_KEY_FIELDS) ?? 1) !== keyFieldCount) {
    return jobOutputMessages.mapKeyFieldsHint({ setting: MAP_KEY_FIELDS, value: keyFieldCount });
  }
  if (hasCombiner(conf) && (getIntegerSetting(conf, REDUCE_KEY_FIELDS) ?? 1) !== keyFieldCount) {
    return jobOutputMessages.reduceKeyFieldsHint({ setting: REDUCE_KEY_FIELDS, value: keyFieldCount });
  }
  return undefined;
}

/**
 * Hadoop parses a line with fewer tabs than the configured number of key fields as a key with an empty
 * value, and writes it with a trailing tab. Throws a Failure if any of `rows` is such a line.
 */
export function assertNoKeyOnlyLines(rows: readonly Row[], { history, conf }: Job, spec: JobSpec): void {
  const setting =
    history.totalReduces > 0 && getStageCommand(conf, 'reduce') ? REDUCE_KEY_FIELDS : MAP_KEY_FIELDS;
  const keyFieldCount = getIntegerSetting(conf, setting) ?? 1;
  const keyOnlyRows = rows.filter(({ line, key }) => line.endsWith('\t') && countTabs(key) < keyFieldCount);
  if (keyOnlyRows.length === 0) return;

  const mistake = outputMistakes['trailing-tab'];
  const isCausedBySetting = keyOnlyRows.every(({ key }) => /\t-?[\d.]+$/.test(key));
  const hint = isCausedBySetting
    ? jobOutputMessages.trailingTabHint({
        setting,
        actual: keyFieldCount,
        expected: countTabs(keyOnlyRows[0]?.key ?? ''),
      })
    : getMistakeText(mistake, 'hint');
  throw new Failure(jobOutputMessages.trailingTab({ output: spec.output }), {
    mistake,
    actual: formatRows(keyOnlyRows),
    hint: appendRerunHint(hint, spec),
  });
}

/** Returns the number of fields in the first key of `table`. */
export function countKeyFields(table: ReadonlyMap<string, unknown>): number {
  const [key = ''] = table.keys();
  return countTabs(key) + 1;
}

/** Whether the settings of `job` keep right scripts from writing one line for each key of `keyFieldCount` fields. */
export function hasWrongKeySettings(job: Job, keyFieldCount: number): boolean {
  return (
    findKeySettingHint(job, keyFieldCount) !== undefined ||
    (getIntegerSetting(job.conf, REDUCE_KEY_FIELDS) ?? 1) > keyFieldCount
  );
}

function countTabs(text: string): number {
  return text.split('\t').length - 1;
}
