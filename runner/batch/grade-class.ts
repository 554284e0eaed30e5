import { readFileSync } from 'node:fs';
import { type Lab, listSubmittedFiles } from '../config/lab.ts';
import { assertLogsReadable } from '../dataset/open-dataset.ts';
import type { GradingSession } from '../engine/session.ts';
import { getLabTranslations, getLanguage } from '../messages/language.ts';
import { computeFingerprints } from './cache/grading-fingerprint.ts';
import { LabDependencies } from './cache/lab-dependencies.ts';
import { traceLabReads } from './cache/trace-lab-reads.ts';
import { ClassDirectory } from './class-directory.ts';
import { describeRunMetadata } from './class-page.ts';
import { type ClassRecord, openRecordFile, type RecordedStudent } from './class-record.ts';
import { addWorksheetTimes } from './course/worksheet-times.ts';
import { type Download, readDownload } from './downloads/read-download.ts';
import { WrittenGrades } from './gradebook/written-grades.ts';
import { buildDownloadNotes } from './notes.ts';
import { lockOutputDirectory } from './output/directory-lock.ts';
import { getFileStem, getResultPath } from './output/file-names.ts';
import { OutputDirectory } from './output/output-directory.ts';
import { loadRetainedResults, type RetainedResults } from './output/retained-results.ts';
import { SavedResults } from './output/saved-results.ts';
import { type CourseOptions, type PreparedCourse, prepareCourse } from './prepare-course.ts';
import type { PublishedClass } from './publish-class.ts';
import type { Roster } from './roster.ts';
import { gradeUploads } from './scheduler/grade-uploads.ts';
import type { WorkerOptions } from './scheduler/protocol.ts';
import { WorkerPool } from './scheduler/worker-pool.ts';
import { findSharedCode, readKnownScripts } from './shared-code/find-shared-code.ts';
import { compareStudents, getIdentity } from './student.ts';
import { buildLabOutline, type StudentSummary } from './summary.ts';

interface ClassOptions extends CourseOptions, Pick<WorkerOptions, 'selection' | 'isolate'> {
  /** The download: a directory or a zip. */
  path: string;
  /** The number of uploads to grade concurrently. */
  jobs: number;
  roster?: Roster;
  /** Remove the students of earlier runs who are not in this download. */
  prune?: boolean;
}

export interface GradedClass extends PublishedClass {
  /** The number of students whose saved result was reused. */
  reusedCount: number;
  /** The number of students from an earlier download who are not in this one. */
  retainedCount: number;
  /** The students that `prune` removed. */
  pruned: StudentSummary[];
}

type GradedSteps = Pick<ClassRecord, 'outline' | 'ungradedSteps'>;

const NO_RETAINED_RESULTS: RetainedResults = { summaries: [], otherEnvironment: [], damagedStems: [] };

/** Grades the download and writes the output directory. Validates all inputs before it grades an upload. */
export async function gradeClass(session: GradingSession, options: ClassOptions): Promise<GradedClass> {
  const { path, output } = options;
  const { lab } = session;
  const plan = await session.getPlan();
  if (plan.steps.some(({ checks }) => checks.some((check) => check.cluster)))
    assertLogsReadable(lab, session.getDataset());
  const download = await readDownload(path, { labFiles: listSubmittedFiles(lab), output });
  const steps = {
    outline: buildLabOutline(plan),
    ungradedSteps: [...plan.stepsNotAsked, ...plan.notChecked.map(({ step }) => step)],
  };
  const students = download.uploads.flatMap(({ students: members, submissionTime }) =>
    members.map((student) => ({ student, stem: getFileStem(student), submissionTime })),
  );
  const course = await prepareCourse(options, { ...steps, students });
  const releaseLock = await lockOutputDirectory(output);
  return gradeDownload(session, options, download, steps, course).finally(releaseLock);
}

/** Requires the lock on `options.output`. */
async function gradeDownload(
  session: GradingSession,
  options: ClassOptions,
  download: Download,
  steps: GradedSteps,
  course: PreparedCourse,
): Promise<GradedClass> {
  const { output, selection, isolate, jobs, prune, roster } = options;
  const { lab, seed, hiddenPaths } = session;
  const students = download.uploads.flatMap((upload) => upload.students);
  const recordedJobIds = readRecordedJobIds(lab);
  const directory = new OutputDirectory(output);
  directory.beginRun(students.map(getFileStem).map(getResultPath));

  const logs = session.getDataset().origin;
  const workerOptions = { labPath: lab.path, selection, seed, isolate, hiddenPaths, logs };
  const savedResults = new SavedResults(directory);
  await new WrittenGrades(output, savedResults).save();
  const { settings, rows } = await course.save();
  const dependencies = new LabDependencies(output);
  // The data module runs in this process, and the checks run in the workerPool.
  const dataModuleReads = traceLabReads(lab);
  const fingerprints = await computeFingerprints(session, workerOptions, dependencies.generation);
  const workerPool = new WorkerPool(session, workerOptions);
  const graded = await gradeUploads(download.uploads, {
    workerPool,
    savedResults,
    fingerprints,
    recordLabReads: (paths) => dependencies.record([...paths, ...dataModuleReads]),
    jobs,
    roster,
  }).finally(() => workerPool.close());

  const { outline } = steps;
  const earlier = loadRetainedResults(savedResults, { seed, logs, students, outline, fingerprints, roster });
  const [retained, pruned] = prune ? [NO_RETAINED_RESULTS, earlier.summaries] : [earlier, []];
  const summaries = [...graded.summaries, ...retained.summaries].sort((a, b) =>
    compareStudents(a.student, b.student),
  );
  const recordFile = openRecordFile(output);
  const previous = recordFile.read();
  const currentStems = new Set(summaries.map(({ stem }) => stem));
  const prunedRows = rows.filter(({ stem }) => !currentStems.has(stem));
  const creditedJobs = new Set(summaries.flatMap((summary) => summary.creditedJobs));
  const knownScripts = [...readKnownScripts(lab), ...(settings.starterScripts ?? [])];
  await recordFile.write({
    ...steps,
    metadata: describeRunMetadata(
      await session.getPlan(),
      workerOptions,
      summaries.map(({ student }) => student),
    ),
    students: recordStudents(summaries, download, course, previous),
    prunedStudents: [...new Map(prunedRows.map(({ stem, student }) => [stem, { stem, student }])).values()],
    recordedJobIds: recordedJobIds.filter((jobId) => creditedJobs.has(jobId)),
    sharedCode: findSharedCode(summaries, (stem) => savedResults.loadFiles(stem), knownScripts),
    notes: buildDownloadNotes(download, retained),
    damagedStems: retained.damagedStems,
    sheet: course.sheet,
    language: getLanguage(),
    labTranslations: getLabTranslations(),
  });
  return {
    ...(await new ClassDirectory(output).publishWithLock()),
    reusedCount: graded.reusedCount,
    retainedCount: retained.summaries.length,
    pruned,
  };
}

/** A student who is not in `download` keeps the file names and the submission time of the `previous` record. */
function recordStudents(
  summaries: readonly StudentSummary[],
  { uploads }: Download,
  course: PreparedCourse,
  previous?: ClassRecord,
): RecordedStudent[] {
  const earlierStudents = new Map(previous?.students.map((known) => [getIdentity(known.student), known]));
  const students = summaries.map((summary): RecordedStudent => {
    const { student, stem, uploadIndex, fingerprint, uploadHash } = summary;
    const upload = uploads[uploadIndex];
    const earlier = earlierStudents.get(getIdentity(student));
    return {
      student,
      stem,
      uploadIndex,
      fingerprint,
      uploadHash,
      isOutdated: summary.outdated && true,
      downloadNames: upload
        ? upload.items.flatMap((item) => item.downloadName ?? [])
        : earlier?.downloadNames,
      submissionTime: upload?.submissionTime ?? earlier?.submissionTime,
    };
  });
  return addWorksheetTimes(students, previous?.students ?? [], course.gradebook);
}

function readRecordedJobIds(lab: Lab): string[] {
  const { recordedJobs } = lab.config;
  return (recordedJobs && readFileSync(lab.resolve(recordedJobs), 'utf8').match(/job_\d+_\d+/g)) || [];
}
