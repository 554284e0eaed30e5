import { jobLimitMessages } from '../../messages/job-limits.ts';
import { formatText } from '../../messages/message.ts';
import { sum } from '../../utils/collections.ts';
import { COUNTER_PREFIX, type CounterUpdate, readCounterUpdate } from './reporter.ts';
import { JobLimitError } from './stages.ts';

/** Values by group and name. */
export type CounterValues = Map<string, Map<string, number>>;

export const TASK_COUNTER_GROUP = 'org.apache.hadoop.mapreduce.TaskCounter';

/** Hadoop's default for `mapreduce.job.counters.max`. */
const MAX_USER_COUNTERS = 120;

/** The counters of one job. */
export class Counters {
  readonly values: CounterValues = new Map();
  /** Avoids parsing a repeated line again. */
  #lastLine = '';
  #lastUpdate: CounterUpdate | undefined;

  addToTaskCounter(name: string, amount: number): void {
    this.#add({ group: TASK_COUNTER_GROUP, name, amount });
  }

  /** Applies the latin1 stderr `line`, if it is a counter update. */
  applyReporterLine(line: string): void {
    if (!line.startsWith(COUNTER_PREFIX)) return;
    if (line !== this.#lastLine) this.#lastUpdate = readCounterUpdate(Buffer.from(line, 'latin1').toString());
    this.#lastLine = line;
    if (this.#lastUpdate) this.#add(this.#lastUpdate);
  }

  #add({ group, name, amount }: CounterUpdate): void {
    const groupValues = this.values.get(group) ?? new Map<string, number>();
    const value = groupValues.get(name);
    groupValues.set(name, (value ?? 0) + amount);
    if (value !== undefined) return;
    this.values.set(group, groupValues);
    const sizes = [...this.values].map(([key, { size }]) => (key === TASK_COUNTER_GROUP ? 0 : size));
    if (sum(sizes) > MAX_USER_COUNTERS)
      throw new JobLimitError(formatText(jobLimitMessages.counterLimit({ limit: MAX_USER_COUNTERS })));
  }
}
