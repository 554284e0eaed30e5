import { isDeepStrictEqual } from 'node:util';
import type { LabOutline } from '../../reporters/html/page-data.ts';
import type { Fingerprints } from '../cache/grading-fingerprint.ts';
import { getStudentIds, type Roster } from '../roster.ts';
import type { WorkerOptions } from '../scheduler/protocol.ts';
import { getIdentity, type Student } from '../student.ts';
import { type StudentResult, summarizeStudent, type StudentSummary } from '../summary.ts';
import { getFileStem } from './file-names.ts';
import type { SavedResults } from './saved-results.ts';

/** The students of earlier runs into the output directory who are not in the current download. */
export interface RetainedResults {
  summaries: StudentSummary[];
  /** The subset that was graded with the current settings, but by another grader version or Python. */
  otherEnvironment: StudentSummary[];
  /** File stems of the results that were modified after they were written, and cannot be loaded. */
  damagedStems: string[];
}

interface CurrentRun extends Pick<WorkerOptions, 'seed' | 'logs'> {
  students: readonly Student[];
  outline: LabOutline;
  fingerprints: Fingerprints;
  roster?: Roster;
}

export function loadRetainedResults(savedResults: SavedResults, run: CurrentRun): RetainedResults {
  const currentStems = new Set(run.students.map(getFileStem));
  const currentIdentities = new Set(run.students.map(getIdentity));
  const retained: RetainedResults = { summaries: [], otherEnvironment: [], damagedStems: [] };
  const uploadIndexes = new Map<string, number>();

  for (const stem of savedResults.listStems().filter((savedStem) => !currentStems.has(savedStem))) {
    const result = savedResults.load(stem);
    if (!result) retained.damagedStems.push(stem);
    if (!result || currentIdentities.has(getIdentity(result.student))) continue;

    // The members of a group share a fingerprint. Negative indexes cannot collide with the current download's.
    const uploadKey = result.fingerprint || stem;
    const uploadIndex = uploadIndexes.get(uploadKey) ?? -1 - uploadIndexes.size;
    uploadIndexes.set(uploadKey, uploadIndex);
    const summary = summarizeStudent(result, {
      student: { ...result.student, key: stem },
      stem,
      uploadIndex,
    });

    if (result.status !== 'error' && !hasCurrentSettings(result, run)) {
      retained.summaries.push(markOutdated(summary, result));
      continue;
    }
    retained.summaries.push(summary);
    if (result.status !== 'error' && result.gradedWith?.environment !== run.fingerprints.environment) {
      retained.otherEnvironment.push(summary);
    }
  }
  return retained;
}

function hasCurrentSettings(result: StudentResult, run: CurrentRun): boolean {
  if (hasOtherStudentId(result, run.roster)) return false;
  if (result.gradedWith) return result.gradedWith.settings === run.fingerprints.settings;
  // Version 0.1.0 stored no `gradedWith`, so compare the settings that the result itself records.
  const listPoints = (steps: LabOutline['steps']): unknown[] =>
    steps.map(({ step, checks }) => [step, checks.map(({ id, maxScore }) => [id, maxScore])]);
  return isDeepStrictEqual(
    [result.lab, result.seed, result.logs ?? run.logs, listPoints(result.steps)],
    [run.outline.lab, run.seed, run.logs, listPoints(run.outline.steps)],
  );
}

/** Whether `roster` now gives the student other ids than those that `result` was graded with. */
function hasOtherStudentId({ student, studentIds }: StudentResult, roster?: Roster): boolean {
  return studentIds !== undefined && !isDeepStrictEqual(studentIds, getStudentIds([student], roster));
}

/** Moves the score to `outdated`, which excludes it from the statistics and from the LMS copy. */
export function markOutdated(
  summary: StudentSummary,
  { score, maxScore, steps }: StudentResult,
): StudentSummary {
  const stepScores = new Map(steps.map((step) => [step.step, step.score]));
  return {
    ...summary,
    score: undefined,
    automaticScore: undefined,
    steps: [],
    automaticSteps: [],
    mistakes: [],
    outdated: { score, maxScore, stepScores },
  };
}
