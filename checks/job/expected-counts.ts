import { getJobSpecs } from '../../runner/config/lab.ts';
import type { ExpectedCounts } from '../../runner/dataset/dataset.ts';
import type { CheckContext } from '../../runner/engine/check.ts';
import { ignoreFailure } from '../../runner/messages/failure.ts';
import { formatText } from '../../runner/messages/message.ts';
import { jobErrorMessages } from '../messages/job-errors.ts';
import { type Job, taskCounter } from './job.ts';
import { readInBatches } from './selection/candidates.ts';

/** Without a bound, every large line count is a sum of file sizes, and a different dataset would go undetected. */
const MAX_FILE_COPIES = 5;

/**
 * Returns the dataset's counts for `tally`. Throws an Error, not a Failure, if the dataset is the lab's
 * generated one and no job of the submission can have read it.
 */
export async function getExpectedCounts(
  job: Job,
  tally: string,
  context: CheckContext,
): Promise<ExpectedCounts> {
  const expectedCounts = await context.dataset.recount(tally);
  if (context.dataset.origin.source !== 'built-in') return expectedCounts;
  const lineCount = taskCounter(job.history, 'MAP_INPUT_RECORDS');
  if (isSumOfFiles(lineCount, expectedCounts)) return expectedCounts;
  if (await context.once(hasJobWithMatchingInput, () => hasJobWithMatchingInput(expectedCounts, context)))
    return expectedCounts;
  throw new Error(
    formatText(
      jobErrorMessages.logsOmitted({ id: job.id, actual: lineCount, expected: expectedCounts.lines }),
    ),
  );
}

/** Whether `lineCount` is the total of one or more complete input files, each read up to `maxCopies` times. */
export function isSumOfFiles(
  lineCount: number,
  expectedCounts: ExpectedCounts,
  maxCopies = MAX_FILE_COPIES,
): boolean {
  if (lineCount === expectedCounts.lines) return true;
  const totals = new Set<number>();
  for (const { lines } of expectedCounts.files) {
    for (const total of [0, ...totals]) {
      for (let copies = 1; copies <= maxCopies && total + copies * lines <= lineCount; copies++) {
        totals.add(total + copies * lines);
      }
    }
  }
  return totals.has(lineCount);
}

/** Whether the input line count of any successful job of the lab is a sum of the files in `expectedCounts`. */
async function hasJobWithMatchingInput(
  expectedCounts: ExpectedCounts,
  { lab, submission }: CheckContext,
): Promise<boolean> {
  const names = getJobSpecs(lab).map(({ name }) => name);
  const entries = await (await submission.evidence()).jobs();
  const namedEntries = entries.filter((entry) => names.some((name) => entry.canHaveName(name)));
  for await (const history of readInBatches(namedEntries, (entry) => entry.history().catch(ignoreFailure))) {
    if (history?.state !== 'SUCCEEDED' || !names.includes(history.name)) continue;
    if (isSumOfFiles(taskCounter(history, 'MAP_INPUT_RECORDS'), expectedCounts)) return true;
  }
  return false;
}
