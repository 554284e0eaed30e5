import { groupPairs } from '../../../utils/collections.ts';
import type { PageData, PageStudent } from '../page-data.ts';
import { formatNumber } from './statistics.ts';

export interface Filter {
  label: string;
  predicate: (student: PageStudent) => boolean;
}

/** The number of equal bins below the maximum score. The maximum has an additional bin. */
export const BIN_COUNT = 10;

export function formatBinStart({ maxScore }: PageData, bin: number): string {
  return formatNumber((bin * maxScore) / BIN_COUNT);
}

/** Parses a `key` such as `review`, `step:2` or `mistake:last-key-lost`. An unknown key matches no student. */
export function resolveFilter(data: PageData, key: string): Filter {
  const [, kind, value = ''] = /^([^:]*):?(.*)$/s.exec(key) ?? [];
  switch (kind) {
    case 'review':
      return { label: 'Under review', predicate: ({ review }) => review.length > 0 };
    case 'not-graded':
      return { label: 'Not graded', predicate: ({ score }) => score === undefined };
    case 'error':
      return { label: 'Grader error', predicate: ({ status }) => status === 'error' };
    case 'score':
      return createScoreFilter(data, Number(value));
    case 'step': {
      const index = data.steps.findIndex(({ step }) => String(step) === value);
      return {
        label: `Did not pass step ${value}`,
        predicate: ({ steps }) => steps[index]?.status === 'fail',
      };
    }
    case 'mistake':
      return {
        label: data.mistakes[value]?.summary ?? value,
        predicate: ({ mistakes }) => mistakes.includes(value),
      };
    case 'job': {
      const flag = data.flags.find(({ jobIds }) => jobIds.includes(value));
      const members = new Set(flag && listMembers(data, flag));
      return { label: `Graded on ${value}`, predicate: (student) => members.has(student) };
    }
    case 'same-name': {
      const byName = groupPairs(
        data.students.map((student) => [student.name.toLowerCase(), student] as const),
      );
      return { label: 'Same name', predicate: ({ name }) => byName.get(name.toLowerCase())?.length !== 1 };
    }
    default:
      return { label: key, predicate: () => false };
  }
}

/** Returns the students of a flag, or of an entry of `sharedCode`. */
export function listMembers(data: PageData, { students }: { students: number[] }): PageStudent[] {
  return students.flatMap((index) => data.students[index] ?? []);
}

function createScoreFilter(data: PageData, bin: number): Filter {
  return {
    label:
      bin === BIN_COUNT
        ? 'Full marks'
        : `Score from ${formatBinStart(data, bin)} to under ${formatBinStart(data, bin + 1)}`,
    predicate: ({ score }) => score !== undefined && Math.floor((score * BIN_COUNT) / data.maxScore) === bin,
  };
}
