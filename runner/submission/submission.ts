import { isPipelineStep, type Lab, type PipelineStepConfig } from '../config/lab.ts';
import type { Evidence } from '../hadoop/evidence.ts';
import { Failure, ignoreFailure } from '../messages/failure.ts';
import type { Text } from '../messages/message.ts';
import type { ProgramFiles } from '../sandbox/sandbox.ts';
import type { WorkSource } from './pipeline-work.ts';

/**
 * One student's files and evidence. A method throws a Failure if a file is missing, ambiguous, rejected or
 * unreadable, so a bad file fails only the checks that need it.
 */
export interface Submission {
  /** The path that it was opened from, for display. */
  label: string;
  /** The absolute path of the directory, if the submission is the user's own workspace. */
  workspace?: string;
  /** Reads the lab file `name`, in any letter case and at any directory depth. */
  bytes: (name: string) => Promise<Buffer>;
  /** Like `bytes`, but decodes the content and drops a BOM. */
  text: (name: string) => Promise<string>;
  /** Returns the lab files under their lab names, and their support files by relative path. Omits rejected files. */
  scripts: () => Promise<ProgramFiles>;
  readProgramFiles: WorkSource['readProgramFiles'];
  /** The path of the file that `bytes(name)` reads. Its base name differs from `name` if the file was renamed. */
  getPath: (name: string) => Promise<string>;
  /** One sentence for each archive that the reads so far needed and could not read. */
  listUnreadableUploads: () => string[];
  /** Reads the file `name` that `grade collect` put next to the evidence. Undefined if it is absent or unreadable. */
  readMetadataFile: (name: string) => Promise<Buffer | undefined>;
  evidence: () => Promise<Evidence>;
  close: () => Promise<void>;
}

export interface SubmissionFiles {
  files: Map<string, Buffer>;
  /** One message for each lab file that is unreadable, and each support file that exceeds a limit. */
  missingFileMessages: Text[];
}

/** Reads the files that grading uses: the lab files that exist, and their support files. */
export async function readSubmissionFiles(lab: Lab, submission: Submission): Promise<SubmissionFiles> {
  const scripts = await submission.scripts();
  const submissionFiles: SubmissionFiles = { files: new Map(scripts), missingFileMessages: [] };
  for (const name of Object.values(lab.config.files)) {
    try {
      submissionFiles.files.set(name, await submission.bytes(name));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      submissionFiles.missingFileMessages.push(error.text);
    }
  }
  submissionFiles.missingFileMessages.push(...listLimitMessages(scripts));
  for (const step of lab.config.steps.filter(isPipelineStep))
    await addPipelineFiles(lab, step, submission, submissionFiles);
  return submissionFiles;
}

async function addPipelineFiles(
  lab: Lab,
  step: PipelineStepConfig,
  submission: Submission,
  { files, missingFileMessages }: SubmissionFiles,
): Promise<void> {
  const { parseLabStages } = await import('../config/pipeline-stages.ts');
  const { readPipelineWork } = await import('./pipeline-work.ts');
  try {
    if (step.pipelineFile !== undefined) {
      const content = await submission.bytes(step.pipelineFile).catch(ignoreFailure);
      if (content) files.set(step.pipelineFile, content);
    }
    const work = await readPipelineWork(submission, step, await parseLabStages(lab, step));
    for (const [path, content] of work.files) files.set(path, content);
    missingFileMessages.push(...work.failures.map(({ text }) => text), ...listLimitMessages(work.files));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    missingFileMessages.push(error.text);
  }
}

function listLimitMessages({ omitted }: ProgramFiles): Text[] {
  return [...(omitted?.values() ?? [])]
    .filter(({ exceedsLimit }) => exceedsLimit)
    .map(({ message }) => message);
}
