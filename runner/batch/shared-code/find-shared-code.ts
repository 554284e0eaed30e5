import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Lab } from '../../config/lab.ts';
import { groupPairs } from '../../utils/collections.ts';
import { getStats, isDirectory } from '../../utils/file-system.ts';
import type { StudentFile } from '../output/student-files.ts';
import type { StudentSummary } from '../summary.ts';
import { COMMON_SCRIPTS } from './common-scripts.ts';
import { normalizeScript } from './normalize-script.ts';

/** Students whose versions of `file` are identical but for names and comments. */
export interface SharedCode {
  file: string;
  /** Indexes into the summaries. */
  students: number[];
}

type Author = Pick<StudentSummary, 'stem' | 'uploadIndex'>;

/** A script of several uploads. */
interface Match extends SharedCode {
  /** Its token sequences that no known script contains. */
  novelSequences: number[];
  /** The subset that is rare in the class. */
  rareSequences: number[];
}

/** Calibrated on fixtures/programs: see the test of this file. */
const MIN_NOVEL_SEQUENCES = 65;
const MIN_RARE_SEQUENCES = 35;
/** A sequence is rare if at most this fraction of the other uploads contain it. */
const RARE_FRACTION = 0.05;
/** From this number of matching files, the same students' sequences are counted together. */
const MIN_COMBINED_FILES = 3;

/**
 * Returns the groups with an equal script that is unusual in the class. `knownScripts` are the model solution and
 * the starter code. Reads each student's files once, and compares no pairs.
 */
export function findSharedCode(
  authors: readonly Author[],
  loadFiles: (stem: string) => StudentFile[],
  knownScripts: readonly string[],
): SharedCode[] {
  const matches = findMatches(authors, loadFiles, [...COMMON_SCRIPTS, ...knownScripts]);
  const matchesByStudents = groupPairs(matches.map((match) => [match.students.join(), match] as const));
  return [...matchesByStudents.values()]
    .flatMap((group) =>
      group.length >= MIN_COMBINED_FILES && isUnusual(group)
        ? group
        : group.filter((match) => isUnusual([match])),
    )
    .map(({ file, students }) => ({ file, students }));
}

function isUnusual(matches: readonly Match[]): boolean {
  return (
    new Set(matches.flatMap((match) => match.novelSequences)).size >= MIN_NOVEL_SEQUENCES &&
    new Set(matches.flatMap((match) => match.rareSequences)).size >= MIN_RARE_SEQUENCES
  );
}

function findMatches(
  authors: readonly Author[],
  loadFiles: (stem: string) => StudentFile[],
  knownScripts: readonly string[],
): Match[] {
  const knownSequences = new Set(knownScripts.flatMap((text) => [...normalizeScript(text).sequences]));
  const sequencesByHash = new Map<string, Uint32Array>();
  const versions = authors.flatMap(({ stem, uploadIndex }, index) =>
    loadFiles(stem).flatMap(({ name, text, isTruncated }) => {
      if (!name.endsWith('.py') || isTruncated) return [];
      const { hash, sequences } = normalizeScript(text);
      sequencesByHash.set(
        hash,
        sequences.filter((sequence) => !knownSequences.has(sequence)),
      );
      return [[name, { hash, index, uploadIndex }] as const];
    }),
  );
  const classSize = countUploads(authors);

  return [...groupPairs(versions)].flatMap(([file, fileVersions]) => {
    const groups = [...groupPairs(fileVersions.map((version) => [version.hash, version] as const))].map(
      ([hash, members]) => ({
        sequences: sequencesByHash.get(hash) ?? [],
        members,
        size: countUploads(members),
      }),
    );
    const uploadCounts = new Map<number, number>();
    for (const { sequences, size } of groups)
      for (const sequence of sequences) uploadCounts.set(sequence, (uploadCounts.get(sequence) ?? 0) + size);

    return groups.flatMap(({ sequences, members, size }) => {
      if (size < 2 || isCommonSolution(size, classSize)) return [];
      const maxCount = size + RARE_FRACTION * (classSize - size);
      const novelSequences = [...sequences];
      const rareSequences = novelSequences.filter(
        (sequence) => (uploadCounts.get(sequence) ?? 0) <= maxCount,
      );
      return { file, students: members.map(({ index }) => index), novelSequences, rareSequences };
    });
  });
}

/** The members of a group have one upload. */
function countUploads(members: readonly Pick<Author, 'uploadIndex'>[]): number {
  return new Set(members.map(({ uploadIndex }) => uploadIndex)).size;
}

/** A script that many students have, or most of a small class, comes from a lecture or a handout. */
function isCommonSolution(uploadCount: number, classSize: number): boolean {
  const isMajority = uploadCount === classSize || (uploadCount > 2 && uploadCount > classSize / 2);
  return isMajority || uploadCount > Math.max(5, 0.02 * classSize);
}

/** Returns the scripts of the lab's model solution. */
export function readKnownScripts(lab: Lab): string[] {
  const solution = lab.config.selftest?.solution;
  return solution !== undefined && isDirectory(lab.resolve(solution))
    ? readScripts(lab.resolve(solution))
    : [];
}

/** Returns the content of the Python files in `directory`, at any depth. */
export function readScripts(directory: string): string[] {
  return readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => join(directory, name))
    .filter((path) => path.endsWith('.py') && getStats(path)?.isFile())
    .map((path) => readFileSync(path, 'utf8'));
}
