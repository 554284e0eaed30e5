import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { ClassRecord } from '../class-record.ts';
import type { LmsGradebook } from '../gradebook/lms-gradebook.ts';
import { LMS_ADAPTERS } from '../lms/adapters.ts';
import { getFeedbackPath, getFeedbackZipPath } from '../output/file-names.ts';
import type { OutputDirectory } from '../output/output-directory.ts';
import { describeStudent } from '../student.ts';
import type { StudentSummary } from '../summary.ts';
import { createZip, type FeedbackEntry } from './create-zip.ts';

export interface FeedbackZip {
  /** Not written if it has no entries. */
  file: string;
  /** The LMS command that takes the zip. */
  command: string;
  entryCount: number;
  /** The students without an entry, each with the reason. */
  omitted: string[];
}

/** Writes a zip of the feedback files for each LMS that has students in the class. */
export async function writeFeedbackZips(
  directory: OutputDirectory,
  summaries: readonly StudentSummary[],
  record: ClassRecord,
  gradebook?: LmsGradebook,
): Promise<FeedbackZip[]> {
  const downloadNames = new Map(record.students.map((recorded) => [recorded.stem, recorded.downloadNames]));
  const matches = gradebook?.matchRows(summaries.map(({ student }) => student));
  const zips: FeedbackZip[] = [];
  for (const { id, feedbackUpload } of LMS_ADAPTERS) {
    const members = summaries.filter(({ student }) => student.lms === id);
    if (!feedbackUpload || members.length === 0) continue;
    const file = getFeedbackZipPath(id);
    const { command, missingGradebookReason } = feedbackUpload;
    if (missingGradebookReason && gradebook?.lms !== id) {
      zips.push({ file, command, entryCount: 0, omitted: [`All students. ${missingGradebookReason}`] });
      continue;
    }
    const entries: FeedbackEntry[] = [];
    const omitted: string[] = [];
    for (const summary of members) {
      const { student, stem } = summary;
      const entry =
        findOmissionReason(summary) ??
        (await feedbackUpload.createEntry({
          student,
          downloadNames: downloadNames.get(stem) ?? [],
          rows: gradebook?.lms === id ? (matches?.get(student) ?? []) : undefined,
          // Includes the edits that staff made to the file.
          feedback: readFileSync(join(directory.path, getFeedbackPath(stem))),
        }));
      if (typeof entry === 'string') omitted.push(`${describeStudent(student)}: ${entry}`);
      else entries.push(entry);
      await yieldToEventLoop();
    }
    if (entries.length > 0) await directory.write(file, await createZip(entries));
    zips.push({ file, command, entryCount: entries.length, omitted });
  }
  return zips;
}

/** Feedback states the score, so it is withheld while the grade is. */
function findOmissionReason({ outdated, score, review }: StudentSummary): string | undefined {
  if (outdated) return 'the result is outdated';
  if (score === undefined) return 'not graded';
  return review.length > 0 ? 'under review' : undefined;
}
