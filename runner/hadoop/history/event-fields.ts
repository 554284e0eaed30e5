import type { Counters } from '../evidence.ts';

/** Typed access to a decoded record. The file's schema is untrusted, so each getter validates its field. */
export class EventFields {
  readonly #values: Record<string, unknown>;

  constructor(record: unknown) {
    if (typeof record !== 'object' || record === null)
      throw new Error(`Expected a record in an event, got ${record === null ? 'null' : typeof record}`);
    this.#values = record as Record<string, unknown>;
  }

  getString(name: string): string {
    const value = this.#values[name];
    if (typeof value !== 'string')
      throw new Error(`Expected a string in event field "${name}", got ${typeof value}`);
    return value;
  }

  /**
   * Returns '' if there is no string. Depending on the Hadoop version, the field is absent, null, a string or a
   * union.
   */
  getOptionalString(name: string): string {
    const value = this.#values[name];
    const text = typeof value === 'string' ? value : unwrapUnion(value);
    return typeof text === 'string' ? text : '';
  }

  getInteger(name: string): number {
    const value = this.#values[name];
    if (typeof value !== 'number' || !Number.isInteger(value))
      throw new Error(
        `Expected an integer in event field "${name}", got ${typeof value === 'number' ? value : typeof value}`,
      );
    return value;
  }

  getOptionalInteger(name: string): number | undefined {
    return Number.isInteger(this.#values[name]) ? this.getInteger(name) : undefined;
  }

  getUnion(name: string): EventFields {
    return new EventFields(unwrapUnion(this.#values[name]));
  }

  getCounters(name: string): Counters {
    const parseCounts = (group: EventFields): Map<string, number> =>
      new Map(
        group.#getRecords('counts').map((count) => [count.getString('name'), count.getInteger('value')]),
      );
    const groups = new EventFields(this.#values[name]).#getRecords('groups');
    return new Map(groups.map((group) => [group.getString('name'), parseCounts(group)]));
  }

  #getRecords(name: string): EventFields[] {
    const value = this.#values[name];
    if (!Array.isArray(value))
      throw new Error(`Expected an array in event field "${name}", got ${typeof value}`);
    return value.map((item) => new EventFields(item));
  }
}

/** Returns the value of `union`, which is encoded as an object whose only key is the type name. */
function unwrapUnion(union: unknown): unknown {
  return Object.values(union ?? {})[0];
}
