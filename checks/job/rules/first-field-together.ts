import type { JobSpec } from '../../../runner/config/lab.ts';
import { splitRecord } from '../../../runner/hadoop/streaming/records.ts';
import { getPartitionerClass, KEY_FIELD_PARTITIONER } from '../../../runner/hadoop/streaming/settings.ts';
import { formatInvalidBytes } from '../../../runner/hadoop/streaming/utf8.ts';
import { Failure } from '../../../runner/messages/failure.ts';
import type { Text } from '../../../runner/messages/message.ts';
import type { Mistake } from '../../../runner/messages/mistake.ts';
import { formatExcerpt, takeFirst } from '../../messages/excerpts.ts';
import { jobOutputMessages } from '../../messages/job-output.ts';
import { joinTexts } from '../../messages/lists.ts';
import { jobMistakes, jobOutputMistakes } from '../../messages/mistakes/job.ts';
import { findPartitionerMismatch } from '../conf/settings.ts';
import { createRerunDetails, type Job, type JobRule } from '../job.ts';
import { getOutputDefect, getSettingDefect } from '../output/defects.ts';
import { readJobRows } from '../output/job-rows.ts';
import { chargeOnce } from '../scoring.ts';

export interface FirstFieldOptions extends Pick<JobRule, 'id' | 'needs'> {
  /** A singular noun for the first field, used in messages. */
  field: Text;
  /** The mistake to report if a value is in several files. */
  mistake: Mistake;
}

/** Requires that all output lines with the same first field are in one part file. A file may have several values. */
export function firstFieldTogether({ field, mistake, ...check }: FirstFieldOptions): JobRule {
  return {
    ...check,
    title: jobOutputMessages.firstFieldTitle({ field }),
    async test(job, context) {
      const { spec } = context;
      const rows = await readJobRows(job, context);
      if (rows.length === 0) {
        throw new Failure(jobOutputMessages.firstFieldMissing({ output: spec.output, field }), {
          ...createRerunDetails(jobOutputMistakes['output-empty'], spec),
          scoring: chargeOnce(getOutputDefect(spec)),
        });
      }
      const partsByValue = new Map<string, Set<string>>();
      for (const { line, part } of rows) {
        const { key } = splitRecord(line);
        partsByValue.set(key, (partsByValue.get(key) ?? new Set<string>()).add(part));
      }
      const violations = [...partsByValue]
        .filter(([, parts]) => parts.size > 1)
        .map(([value, parts]) => ({ value: formatInvalidBytes(value), parts: [...parts] }));
      const [first] = violations;
      if (!first) return;
      const locations = violations.map(({ value, parts }) => `${value}: ${parts.join(', ')}`);
      throw new Failure(
        jobOutputMessages.firstFieldSpread({
          field,
          value: formatExcerpt(first.value),
          count: first.parts.length,
        }),
        {
          ...createRerunDetails(mistake, spec),
          expected: jobOutputMessages.firstFieldExpected({ field }),
          actual: joinTexts(takeFirst(locations, 3), 'newline'),
          scoring: chargeOnce(getSpreadDefect(job, first.value.length, spec)),
        },
      );
    },
  };
}

/** Returns the key of the defect that spreads a first field of `width` characters: a setting, or else the wrong rows. */
function getSpreadDefect({ conf }: Job, width: number, spec: JobSpec): string {
  if (getPartitionerClass(conf) !== KEY_FIELD_PARTITIONER)
    return getSettingDefect(spec, jobMistakes['no-partitioner']);
  return findPartitionerMismatch(conf, width)
    ? getSettingDefect(spec, jobMistakes['partitioner-options'])
    : getOutputDefect(spec);
}
