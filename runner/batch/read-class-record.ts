import type { Flag } from '../reporters/html/page-data.ts';
import { UsageError } from '../utils/errors.ts';
import { type ClassRecord, createIncompleteRunError, openRecordFile } from './class-record.ts';
import { PAGE_FILE } from './output/file-names.ts';
import type { SavedResults } from './output/saved-results.ts';
import { compareStudents } from './student.ts';

/** Reads the record of the output directory. Version 0.1.0 wrote none, so there it is derived from the results. */
export function readClassRecord(savedResults: SavedResults): ClassRecord {
  const outputDirectory = savedResults.directory.path;
  const record = openRecordFile(outputDirectory).read();
  if (record) return record;
  const results = savedResults.listStems().flatMap((stem) => {
    const result = savedResults.load(stem);
    return result ? { stem, result } : [];
  });
  const sample = (results.find(({ result }) => result.steps.length > 0) ?? results[0])?.result;
  if (!sample) {
    throw new UsageError(
      `${outputDirectory} contains no graded class. To grade one, run: grade class DOWNLOAD -o ${outputDirectory}`,
    );
  }
  if (results.some(({ result }) => result.gradedWith)) throw createIncompleteRunError(outputDirectory);
  const steps = sample.steps.map(({ step, title, maxScore, checks }) => ({
    step,
    title,
    maxScore,
    checks: checks.map((check) => ({ id: check.id, title: check.title, maxScore: check.maxScore })),
  }));
  const fingerprints = results.map(({ stem, result }) => result.fingerprint || stem);
  const uploadIndexes = new Map(fingerprints.map((fingerprint, index) => [fingerprint, index]));
  return {
    outline: { lab: sample.lab, maxScore: sample.maxScore, steps },
    ungradedSteps: [...sample.stepsNotAsked, ...sample.notChecked.map(({ step }) => step)],
    metadata: [`Seed: ${sample.seed}`],
    students: results
      .map(({ stem, result: { student, fingerprint } }) => ({
        student: { ...student, key: stem },
        stem,
        uploadIndex: uploadIndexes.get(fingerprint || stem) ?? 0,
        fingerprint,
        uploadHash: fingerprint,
      }))
      .sort((a, b) => compareStudents(a.student, b.student)),
    prunedStudents: [],
    recordedJobIds: readRecordedJobIds(savedResults),
    sharedCode: [],
    notes: [],
    damagedStems: savedResults.listStems().filter((stem) => !savedResults.load(stem)),
  };
}

/** Version 0.1.0 stored which jobs are recorded only in the data of its page. */
function readRecordedJobIds({ directory }: SavedResults): string[] {
  const json = /id="class">([^<]*)</.exec(directory.read(PAGE_FILE) ?? '')?.[1] ?? '{}';
  const { flags = [] } = JSON.parse(json) as { flags?: Flag[] };
  return flags.flatMap(({ recorded, jobIds }) => (recorded ? jobIds : []));
}
