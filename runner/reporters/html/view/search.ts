import { memoizeByKey } from '../../../utils/memoize.ts';
import type { PageData, PageStudent } from '../page-data.ts';
import { findUngradedReason, listTags } from './columns.ts';
import { describeResult } from './scores.ts';

/** Returns a function that selects the `students` who match every word of `query`. */
export function createSearch(data: PageData): (students: PageStudent[], query: string) => PageStudent[] {
  const listItems = ({ review, resolvedReview = [] }: PageStudent) => [...review, ...resolvedReview];
  const getKeywords = memoizeByKey((student: PageStudent) =>
    normalizeSearchText([
      student.name,
      student.id,
      describeResult(data, student).label,
      findUngradedReason(student),
      ...listTags(student),
      ...listItems(student).map(({ reason }) => reason),
      ...student.mistakes.flatMap((id) => [id, data.mistakes[id]?.summary]),
    ]),
  );
  const getFullText = memoizeByKey(
    (student: PageStudent) =>
      `${getKeywords(student)} ${normalizeSearchText(listItems(student).map(({ message }) => message))}`,
  );

  return (students, query) => {
    const words = normalizeSearchText([query]).match(/\S+/g);
    if (!words) return students;
    const findMatches = (getText: typeof getKeywords): PageStudent[] =>
      students.filter((student) => words.every((word) => getText(student).includes(word)));
    // A review message names other students, so it counts only if no keyword matches.
    const matches = findMatches(getKeywords);
    return matches.length > 0 ? matches : findMatches(getFullText);
  };
}

/** Joins `texts`, without case and accents. Also decomposes Hangul, so that a partially typed syllable matches. */
function normalizeSearchText(texts: (string | undefined)[]): string {
  return texts.join(' ').normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}
