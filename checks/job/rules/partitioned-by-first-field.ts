import {
  getIntegerSetting,
  getPartitionerClass,
  KEY_FIELD_PARTITIONER,
  MAP_KEY_FIELDS,
  PARTITIONER_OPTIONS,
} from '../../../runner/hadoop/streaming/settings.ts';
import { Failure } from '../../../runner/messages/failure.ts';
import type { Text } from '../../../runner/messages/message.ts';
import type { Mistake } from '../../../runner/messages/mistake.ts';
import { formatExcerpt } from '../../messages/excerpts.ts';
import { jobRuleMessages } from '../../messages/job.ts';
import { joinTexts } from '../../messages/lists.ts';
import { jobMistakes } from '../../messages/mistakes/job.ts';
import { findPartitionerMismatch } from '../conf/settings.ts';
import { appendRerunHint, type Job, type JobRule } from '../job.ts';

export interface Partitioning {
  reducers: number;
  keyFields: number;
  /** The length of the first field, if it is fixed. A key range of exactly those characters is then accepted too. */
  firstFieldWidth?: number;
}

interface WrongSetting {
  mistake: Mistake;
  /** The command-line option that corrects the setting. */
  option: string;
  /** A setting that overrides `option` and must be removed. */
  conflictingKey?: string;
  actual: Text;
}

/** Requires the `expected` numbers of reducers and key fields, and KeyFieldBasedPartitioner on the first field. */
export function partitionedByFirstField(expected: Partitioning): JobRule {
  return {
    id: 'job-settings',
    title: jobRuleMessages.settingsTitle({
      reducers: jobRuleMessages.reducerCount({ count: expected.reducers }),
      fields: jobRuleMessages.fieldCount({ count: expected.keyFields }),
    }),
    test(job, { spec }) {
      const settings = [...findWrongSettings(job, expected)];
      if (settings.length === 0) return;
      const options = settings.map(({ option, conflictingKey: key }) =>
        key ? jobRuleMessages.optionWithout({ option, key }) : option,
      );
      const hint = [
        jobRuleMessages.useOptionsHint({ options: joinTexts(options, 'and') }),
        settings.some(({ option }) => option.startsWith('-D'))
          ? jobRuleMessages.optionOrderHint()
          : undefined,
      ];
      throw new Failure(jobRuleMessages.wrongSettings({ id: job.id, count: settings.length }), {
        mistake: settings[0]?.mistake,
        expected: joinTexts(options, 'newline'),
        actual: joinTexts(
          settings.map(({ actual }) => actual),
          'newline',
        ),
        hint: appendRerunHint(hint, spec),
        scoring: { defects: settings.map(({ mistake }) => `setting:${spec.output}:${mistake.id}`) },
      });
    },
  };
}

function* findWrongSettings({ history, conf }: Job, expected: Partitioning): Generator<WrongSetting> {
  const keyFieldCount = getIntegerSetting(conf, MAP_KEY_FIELDS) ?? 1;
  if (keyFieldCount !== expected.keyFields) {
    yield {
      mistake: jobMistakes['key-fields-missing'],
      option: `-D ${MAP_KEY_FIELDS}=${expected.keyFields}`,
      actual: jobRuleMessages.keyFieldCount({ count: keyFieldCount }),
    };
  }
  if (history.totalReduces !== expected.reducers) {
    yield {
      mistake: jobMistakes['reducer-count'],
      option: `-numReduceTasks ${expected.reducers}`,
      actual: jobRuleMessages.reducerCount({ count: history.totalReduces }),
    };
  }
  const partitioner = getPartitionerClass(conf);
  if (partitioner !== KEY_FIELD_PARTITIONER) {
    yield {
      mistake: jobMistakes['no-partitioner'],
      option: `-partitioner ${KEY_FIELD_PARTITIONER}`,
      actual: partitioner === undefined ? jobRuleMessages.defaultPartitioner() : formatExcerpt(partitioner),
    };
  }
  const key = findPartitionerMismatch(conf, expected.firstFieldWidth);
  if (key) {
    const value = conf.get(key);
    yield {
      mistake: jobMistakes['partitioner-options'],
      option: `-D ${PARTITIONER_OPTIONS}=-k1,1`,
      conflictingKey: key === PARTITIONER_OPTIONS ? undefined : key,
      actual: value === undefined ? jobRuleMessages.unsetSetting({ key }) : formatExcerpt(`${key}=${value}`),
    };
  }
}
