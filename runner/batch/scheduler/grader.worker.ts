// A worker process that grades one upload at a time. It writes no output files: the parent saves the results.
import { getEachMessage, getOneMessage, sendMessage } from 'execa';
import { loadLab } from '../../config/load-lab.ts';
import type { ExpectedCounts } from '../../dataset/dataset.ts';
import type { StudentIds } from '../../engine/due-logs.ts';
import { createGradingSession, type GradingSession } from '../../engine/session.ts';
import { setLanguage } from '../../messages/language.ts';
import { createSubmission } from '../../submission/create-submission.ts';
import type { Submission } from '../../submission/submission.ts';
import { getErrorMessage } from '../../utils/errors.ts';
import { memoizeByKey } from '../../utils/memoize.ts';
import { traceLabReads } from '../cache/trace-lab-reads.ts';
import { countRuns } from '../count-runs.ts';
import { openUploadTree } from '../downloads/upload-tree.ts';
import type { Upload } from '../downloads/upload.ts';
import { readStudentFiles } from '../output/student-files.ts';
import type {
  CountsResponse,
  ParentMessage,
  WorkerMessage,
  WorkerOptions,
  WorkerResponse,
} from './protocol.ts';
import { SharedValueClient } from './shared-values.ts';

// Set by `initializeSession`, which the parent awaits before it sends an upload.
let session: GradingSession;
let labReads: ReadonlySet<string>;
const sharedValues = new SharedValueClient(sendToParent);

void handleRequests().finally(() => process.exit());

/** Returns when the parent disconnects. Does not await a request, so that a disconnect also interrupts grading. */
async function handleRequests(): Promise<void> {
  for await (const message of getEachMessage() as AsyncIterable<ParentMessage>) {
    if (message.kind === 'initialize') {
      setLanguage(message.language);
      void initializeSession(message.options, message.courseKey).then(sendToParent);
    }
    if (message.kind === 'value-response') sharedValues.handleResponse(message);
    if (message.kind === 'grade') void gradeUpload(message.upload, message.students).then(sendToParent);
  }
}

/** Opens the plan, sandbox and dataset eagerly, so that an error in one stops the run before any grading. */
async function initializeSession(
  { labPath, logs, ...options }: WorkerOptions,
  courseKey?: string,
): Promise<WorkerResponse> {
  try {
    const lab = await loadLab(labPath);
    labReads = traceLabReads(lab);
    session = createGradingSession({
      ...options,
      lab,
      courseKey,
      trustLevel: 'class',
      logs: logs.source === 'folder' ? logs.path : undefined,
      getExpectedCounts: memoizeByKey(requestExpectedCounts),
      computeShared: sharedValues.computeShared,
    });
    const [, { notice }] = await Promise.all([session.getPlan(), session.openSandbox()]);
    session.getDataset();
    return { kind: 'ready', notice };
  } catch (error) {
    return { kind: 'startup-error', message: getErrorMessage(error) };
  }
}

async function gradeUpload(upload: Upload, students?: StudentIds): Promise<WorkerResponse> {
  const submission = createSubmission(session.lab, () => openUploadTree(upload), '');
  try {
    const result = await session.gradeSubmission(submission, undefined, students);
    const jobIds = await listJobIds(submission);
    const runCounts = await countRuns(submission, result.creditedJobs);
    const files = await readStudentFiles(session.lab, submission);
    return { kind: 'graded', graded: { result, jobIds, runCounts, files, labReads: [...labReads] } };
  } finally {
    await submission.close();
  }
}

/** Requests the counts from the parent, which reads the logs once for all workers. */
async function requestExpectedCounts(aggregatorName: string): Promise<ExpectedCounts> {
  const isResponse = (message: ParentMessage): boolean =>
    message.kind === 'counts-response' && message.aggregatorName === aggregatorName;
  const [response] = await Promise.all([
    getOneMessage({ filter: (message) => isResponse(message as ParentMessage) }),
    sendToParent({ kind: 'counts-request', aggregatorName }),
  ]);
  const { counts, error } = response as CountsResponse;
  if (!counts) throw new Error(error);
  return counts;
}

/** Returns no ids if the job history is unreadable. The checks that need the history report that error. */
async function listJobIds(submission: Submission): Promise<string[]> {
  const jobs = await submission
    .evidence()
    .then((evidence) => evidence.jobs())
    .catch(() => []);
  return [...new Set(jobs.map(({ id }) => id))].sort();
}

/** Sends `message`, and ignores a send error. */
async function sendToParent(message: WorkerMessage): Promise<void> {
  try {
    await sendMessage(message);
  } catch {
    // After a failed send the channel is disconnected, which ends `handleRequests` and this process.
  }
}
