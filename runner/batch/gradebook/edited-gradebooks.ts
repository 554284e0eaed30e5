import { existsSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../utils/errors.ts';
import { EDITED_GRADEBOOK_PATTERN, getEditedGradebookPath, getFeedbackPath } from '../output/file-names.ts';
import type { OutputDirectory } from '../output/output-directory.ts';
import { readCsv } from '../read-csv.ts';
import { describeStudent } from '../student.ts';
import type { StudentSummary } from '../summary.ts';

/** Renames `file` if a run wrote it and it was edited since, so that a new one can be written and no edit is lost. */
export function moveEditedGradebook(directory: OutputDirectory, file: string): void {
  if (!directory.hasWritten(file) || !directory.isUserFile(file)) return;
  let copyNumber = 1;
  while (existsSync(join(directory.path, getEditedGradebookPath(file, copyNumber)))) copyNumber += 1;
  renameSync(join(directory.path, file), join(directory.path, getEditedGradebookPath(file, copyNumber)));
}

/** Lists each renamed gradebook, and the scores in it that differ from the current ones. */
export async function listEditedGradebooks(
  outputDirectory: string,
  summaries: readonly StudentSummary[],
): Promise<string[]> {
  const byFeedbackPath = new Map(summaries.map((summary) => [getFeedbackPath(summary.stem), summary]));
  const items: string[] = [];
  for (const file of readdirSync(outputDirectory).filter((name) => EDITED_GRADEBOOK_PATTERN.test(name))) {
    items.push(file);
    for (const { score, feedback } of await readScores(join(outputDirectory, file))) {
      const summary = byFeedbackPath.get(feedback);
      if (summary && score && Number(score.replace(',', '.')) !== summary.score)
        items.push(
          `${file}: ${describeStudent(summary.student)} has ${score} there, and ${summary.score ?? 'no score'} now`,
        );
    }
  }
  return items;
}

/** Returns no rows for an LMS copy, or for a file that is no longer valid CSV. */
async function readScores(path: string): Promise<{ score: string; feedback: string }[]> {
  try {
    const { rows } = await readCsv(path, { score: ['score'], feedback: ['feedback'] }, ['score', 'feedback']);
    return rows.map(({ cells }) => cells);
  } catch (error) {
    if (error instanceof UsageError) return [];
    throw error;
  }
}
