/** What staff entered for one student, about one step or the total. An absent field is empty. */
export interface EntryValues {
  score?: number;
  lateDays?: number;
  comment?: string;
}

/** Combines `rows`, which have the same student and step. */
export function mergeRows(rows: readonly EntryValues[]): EntryValues {
  return {
    score: rows.find(({ score }) => score !== undefined)?.score,
    lateDays: rows.find(({ lateDays }) => lateDays !== undefined)?.lateDays,
    comment: rows.flatMap(({ comment }) => comment || []).join('\n') || undefined,
  };
}

/** Whether a row ends the whole review. One with `lateDays` and no score ends only the reason `late`. */
export function endsReview({ score, lateDays }: EntryValues): boolean {
  return score !== undefined || lateDays === undefined;
}
