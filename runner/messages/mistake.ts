import { Message, registerTemplate } from '../utils/text/message.ts';

/** A cause that the grader can recognize. Platforms store `id`, so it never changes. */
export interface Mistake {
  id: string;
  /** The mistake in a few words. */
  summary: string;
  /** What to change, without giving the solution. */
  hint: string;
}

/** Returns the entries of `table`, each with its key as `id`. */
export function defineMistakes<Id extends string>(
  table: Record<Id, Omit<Mistake, 'id'>>,
): Record<Id, Mistake> {
  for (const [id, text] of Object.entries<Omit<Mistake, 'id'>>(table))
    for (const field of ['summary', 'hint'] as const)
      registerTemplate(`mistake.${id}.${field}`, text[field] ?? '');
  const entries = Object.entries<Omit<Mistake, 'id'>>(table).map(([id, text]) => [id, { id, ...text }]);
  return Object.fromEntries(entries) as Record<Id, Mistake>;
}

/** Returns `field` of `mistake` as the message `mistake.ID.FIELD`. */
export function getMistakeText(mistake: Mistake, field: 'summary' | 'hint'): Message {
  return new Message(`mistake.${mistake.id}.${field}`, mistake[field] ?? '');
}
