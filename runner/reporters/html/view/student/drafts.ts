import type { EntryValues } from '../../page-data.ts';

export type FieldTexts = Record<keyof EntryValues, string>;

/** Unsaved text of the entry form, with the saved values and the upload that the form showed at the first keystroke. */
export interface Draft {
  stem: string;
  step?: number;
  texts: FieldTexts;
  previous: EntryValues;
  uploadHash: string;
}

/** Session storage belongs to one tab, and survives a reload. */
const STORAGE_KEY = 'drafts';

export function listDrafts(): Draft[] {
  return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]') as Draft[];
}

export function findDraft(stem: string, step?: number): Draft | undefined {
  return listDrafts().find((draft) => draft.stem === stem && draft.step === step);
}

/** Replaces the draft for `stem` and `step`, or removes it if `draft` is absent. */
export function setDraft(stem: string, step: number | undefined, draft?: Draft): void {
  const others = listDrafts().filter((other) => other.stem !== stem || other.step !== step);
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...others, ...(draft ? [draft] : [])]));
  dispatchEvent(new Event('draftchange'));
}

export function formatFieldTexts({ score, lateDays, comment = '' }: EntryValues): FieldTexts {
  return { score: String(score ?? ''), lateDays: String(lateDays ?? ''), comment };
}

/** Accepts a decimal point or a decimal comma. Throws if a number is invalid. */
export function parseFieldTexts({ score, lateDays, comment }: FieldTexts): EntryValues {
  const parseNumber = (label: string, text: string): number | undefined => {
    const normalized = text.normalize('NFKC').trim().replace(',', '.');
    if (normalized === '') return undefined;
    if (/^\d*\.?\d+$/.test(normalized)) return Number(normalized);
    throw new Error(`${label} is "${text}". Expected a number of 0 or more, or an empty field.`);
  };
  return {
    score: parseNumber('Score', score),
    lateDays: parseNumber('Late days', lateDays),
    comment: comment.trim() || undefined,
  };
}
