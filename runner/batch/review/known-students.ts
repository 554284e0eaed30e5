import { groupPairs } from '../../utils/collections.ts';
import { UsageError } from '../../utils/errors.ts';
import { memoizeOnce } from '../../utils/memoize.ts';
import { normalizeText } from '../gradebook/table.ts';
import type { OutputDirectory } from '../output/output-directory.ts';
import { SavedResults } from '../output/saved-results.ts';
import { getIdentity, type Student } from '../student.ts';

/** A student of the download, or of an earlier run into the output directory. */
export interface KnownStudent {
  student: Omit<Student, 'key'>;
  stem: string;
  /** The hash of the upload whose result was in the output directory before this run. */
  savedUploadHash?: string;
}

export function listKnownStudents(
  directory: OutputDirectory,
  students: readonly KnownStudent[],
  prunedStudents: readonly KnownStudent[] = [],
): KnownStudent[] {
  const savedResults = new SavedResults(directory);
  const saved = savedResults.listStems().flatMap((stem) => {
    const result = savedResults.load(stem);
    return result ? { student: result.student, stem, savedUploadHash: result.uploadHash } : [];
  });
  const savedByStem = new Map(saved.map((known) => [known.stem, known]));
  const savedByIdentity = new Map(saved.map((known) => [getIdentity(known.student), known]));
  const current = students.map(({ student, stem }) => {
    const previous = savedByStem.get(stem) ?? savedByIdentity.get(getIdentity(student));
    return { student, stem, savedUploadHash: previous?.savedUploadHash };
  });
  const currentKeys = new Set(current.flatMap(({ student, stem }) => [stem, getIdentity(student)]));
  const pruned = prunedStudents.filter(({ stem }) => !savedByStem.has(stem));
  const isEarlier = ({ student, stem }: KnownStudent): boolean =>
    !currentKeys.has(stem) && !currentKeys.has(getIdentity(student));
  return [...current, ...[...saved, ...pruned].filter(isEarlier)];
}

/** Returns a lookup by id, name or file stem. It throws a UsageError unless exactly one student matches. */
export function createStudentFinder(
  listStudents: () => readonly KnownStudent[],
): (id: string) => KnownStudent {
  const getStudents = memoizeOnce(listStudents);
  // A spreadsheet removes the leading zeros of a numeric id, and may append `.0`.
  const stripZeros = (text: string): string => normalizeText(text).replace(/^0*(\d{1,30})(?:[.,]0+)?$/, '$1');
  const createIndex = (getKey: (known: KnownStudent) => string, normalizeKey = normalizeText) => {
    const getIndex = memoizeOnce(() =>
      groupPairs(getStudents().map((known) => [normalizeKey(getKey(known)), known] as const)),
    );
    return (id: string): KnownStudent[] => getIndex().get(normalizeKey(id)) ?? [];
  };
  const getId = ({ student }: KnownStudent): string => student.id ?? student.name;
  const lookups = [
    createIndex(getId),
    createIndex(getId, stripZeros),
    createIndex(({ student }) => student.name),
    createIndex(({ stem }) => stem),
  ];

  return (id) => {
    const matches = lookups.map((lookUp) => lookUp(id)).find(({ length }) => length > 0) ?? [];
    const [match] = matches;
    if (!id || !match) {
      throw new UsageError(
        `id is "${id}", which matches no student. Expected an id from gradebook.csv, or the name of a student who has none.`,
      );
    }
    if (matches.length === 1) return match;
    const stems = matches.slice(0, 5).map(({ stem }) => stem);
    throw new UsageError(
      `id is "${id}", which matches ${matches.length} students. Use the name of a result file instead: ${stems.join(', ')}.`,
    );
  };
}
