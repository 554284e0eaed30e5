// Diagnosers for a mapper that drops a valid line or crashes on it.
import { columnsOf, curedBy, keepColumns, type Suspect, where, withColumn } from 'hadoop-streaming-grader';
import {
  BASELINE_LINE,
  buildLogLine,
  REFERRER_AND_AGENT,
  SIZE_COLUMN,
  STATUS_COLUMN,
} from '../inputs/log-line.ts';
import { logMistakes } from '../messages/mistakes.ts';

const BASELINE_COLUMNS = columnsOf(BASELINE_LINE);
/** A longer shrunk line fails because of its length or its column count, not its content. */
const MAX_CONTENT_LENGTH = 300;

/** Returns a transform that sets the column at `index` to its baseline value. */
const createColumnReset = (index: number) => (line: string) =>
  withColumn(line, index, BASELINE_COLUMNS[index] ?? '');

const normalizeSeparators = (line: string): string => columnsOf(line).join(' ');

/** Calls `diagnoser` only if the mapper also fails on `line`, which has the suspected feature and no other. */
function confirmOnLine(line: string, diagnoser: Suspect): Suspect {
  return async (context) => (await context.failsOn([line])) && diagnoser(context);
}

/** Confirms that the failing line's status alone makes the mapper drop the baseline line. */
const diagnoseNarrowStatus: Suspect = async ({ input: [line = ''], passesOn, failsOn }) =>
  (await passesOn([BASELINE_LINE])) &&
  (await failsOn([buildLogLine({ status: columnsOf(line)[STATUS_COLUMN] })])) &&
  logMistakes['status-too-narrow'];

/** Confirms that the mapper accepts the number of extra columns, so their content causes the failure. */
const diagnoseExtraColumnContent: Suspect = async ({ input: [line = ''], passesOn }) =>
  columnsOf(line).length > BASELINE_COLUMNS.length &&
  (await passesOn([BASELINE_LINE + REFERRER_AND_AGENT])) &&
  (await passesOn([BASELINE_LINE + ' -'.repeat(columnsOf(line).length - BASELINE_COLUMNS.length)])) &&
  logMistakes['pattern-too-strict'];

/** Confirms that the baseline's columns also fail if they are separated as in the failing lines. */
const diagnoseSeparators: Suspect = async (context) => {
  const mistake = await curedBy(logMistakes['split-on-one-space'], normalizeSeparators)(context);
  const resetColumns = (line: string): string => {
    let index = 0;
    return line.replace(/[^ \t]+/g, () => BASELINE_COLUMNS[index++] ?? '-');
  };
  return mistake && (await context.failsOn(context.input.map(resetColumns))) && mistake;
};

/** Confirms that other punctuation passes in the position of "#", which excludes a narrow character class. */
const diagnoseInlineHash: Suspect = async ({ input, passesOn }) =>
  input.some((line) => line.includes('#')) &&
  (await passesOn([...'-%~!@^|'].flatMap((mark) => input.map((line) => line.replaceAll('#', mark))))) &&
  logMistakes['hash-inside-line'];

/** Shared by the mappers of steps 1, 5 and 6. The first match names the mistake. */
export const columnDiagnosers: Suspect[] = [
  diagnoseSeparators,
  diagnoseInlineHash,
  where(
    ({ input, printed }) => input.length === 1 && printed.length === 0,
    diagnoseNarrowStatus,
    where(
      ({ input: [line = ''] }) => columnsOf(line)[SIZE_COLUMN] === '-',
      confirmOnLine(
        buildLogLine({ size: '-' }),
        curedBy(logMistakes['dash-size-dropped'], createColumnReset(SIZE_COLUMN)),
      ),
    ),
    diagnoseExtraColumnContent,
    confirmOnLine(
      BASELINE_LINE + REFERRER_AND_AGENT,
      curedBy(logMistakes['exactly-ten-columns'], (line) => keepColumns(line, BASELINE_COLUMNS.length)),
    ),
    where(
      ({ input }) => input[0] === BASELINE_LINE,
      curedBy(logMistakes['ten-columns-dropped'], (line) => line + REFERRER_AND_AGENT),
    ),
    where(
      ({ input: [line = ''] }) => line.length <= MAX_CONTENT_LENGTH,
      curedBy(logMistakes['pattern-too-strict'], () => BASELINE_LINE),
    ),
  ),
];
