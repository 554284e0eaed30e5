import type { Fingerprints } from '../cache/grading-fingerprint.ts';
import { computeUploadFingerprint } from '../cache/upload-fingerprint.ts';
import type { Upload } from '../downloads/upload.ts';
import { getFileStem } from '../output/file-names.ts';
import type { SavedResults } from '../output/saved-results.ts';
import { getStudentIds, type Roster } from '../roster.ts';
import { type StudentResult, type StudentSummary, summarizeStudent } from '../summary.ts';
import { runConcurrently } from './concurrency.ts';
import type { WorkerPool } from './worker-pool.ts';

interface Progress {
  add: (student: Pick<StudentSummary, 'status'>) => void;
  stop: () => void;
}

/** Starts a progress bar on stderr. Returns undefined if stderr is not a terminal. */
export async function startProgressBar(studentCount: number): Promise<Progress | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const { SingleBar, Presets } = (await import('cli-progress')).default;
  const format = '{bar} {value}/{total} students, about {eta_formatted} left{errors}';
  // `linewrap: true` leaves the terminal's wrapping mode unchanged, so a killed run need not restore it.
  const bar = new SingleBar(
    { format, barsize: 30, clearOnComplete: true, linewrap: true, etaBuffer: 50 },
    Presets.shades_classic,
  );
  bar.start(studentCount, 0, { errors: '' });
  let errorCount = 0;
  return {
    // Shows the error count immediately, because one cause, such as a missing log, can affect every student.
    add: ({ status }) =>
      bar.increment(1, status === 'error' ? { errors: `; ${++errorCount} not graded` } : {}),
    stop: () => bar.stop(),
  };
}

interface ClassGrading {
  workerPool: WorkerPool;
  savedResults: SavedResults;
  fingerprints: Fingerprints;
  /** Called with the paths that the lab's modules read, before the result is saved. */
  recordLabReads: (paths: string[]) => Promise<void>;
  jobs: number;
  roster?: Roster;
}

/** Grades each upload that has no reusable saved result, and saves every result as soon as it is ready. */
export async function gradeUploads(
  uploads: readonly Upload[],
  { workerPool, savedResults, fingerprints, recordLabReads, jobs, roster }: ClassGrading,
): Promise<{ summaries: StudentSummary[]; reusedCount: number }> {
  const summaries: StudentSummary[] = [];
  let reusedCount = 0;
  const progress = await startProgressBar(uploads.flatMap(({ students }) => students).length);

  async function gradeUpload([index, upload]: [number, Upload]): Promise<void> {
    const studentIds = workerPool.hasPerStudentLogs ? getStudentIds(upload.students, roster) : undefined;
    const { fingerprint, uploadHash } = await computeUploadFingerprint(
      upload,
      JSON.stringify({ ...fingerprints, ...studentIds }),
    );
    let graded;
    for (const student of upload.students) {
      const stem = getFileStem(student);
      let result = savedResults.load(stem);
      if (isReusable(result, fingerprint)) {
        reusedCount += 1;
      } else {
        graded ??= await workerPool.gradeUpload(upload, studentIds);
        await recordLabReads(graded.labReads ?? []);
        const { name, lms, id, email, late } = student;
        const identity = { submission: name, student: { name, lms, id, email, late } };
        result = {
          ...graded.result,
          ...identity,
          jobIds: graded.jobIds,
          runCounts: graded.runCounts,
          studentIds: studentIds && getStudentIds([student], roster),
          fingerprint,
          uploadHash,
          gradedWith: fingerprints,
        };
        await savedResults.save(stem, result, graded.files);
      }
      summaries.push(summarizeStudent(result, { student, stem, uploadIndex: index }));
      progress?.add(result);
    }
  }

  await runConcurrently([...uploads.entries()], { jobs }, gradeUpload).finally(() => progress?.stop());
  return { summaries, reusedCount };
}

function isReusable(result: StudentResult | undefined, fingerprint: string): result is StudentResult {
  return fingerprint !== '' && result?.fingerprint === fingerprint && result.status !== 'error';
}
