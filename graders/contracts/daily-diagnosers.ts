import { columnsOf, type DiagnosisContext, type Suspect } from 'hadoop-streaming-grader';
import { buildLogLine, PATH_COLUMN, SIZE_COLUMN } from '../inputs/log-line.ts';
import { dailyMistakes, logMistakes } from '../messages/mistakes.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const PROBE_DAY_START = Date.UTC(2026, 5, 15);
const ZONE_OFFSET_MINUTES = { '+0900': 540, '+0000': 0, '-0800': -480 };
/** Every UTC offset from -12:00 to +14:00, in steps of 15 minutes. */
const TARGET_OFFSET_MINUTES = Array.from({ length: 105 }, (_, index) => index * 15 - 720);

/** Confirms that the printed date is that of the line's instant in one fixed zone, for every hour of three zones. */
async function detectTimeZoneConversion({ printedOn }: DiagnosisContext): Promise<boolean> {
  const samples = Object.entries(ZONE_OFFSET_MINUTES).flatMap(([zone, offset]) =>
    Array.from({ length: 24 }, (_, hour) => ({ zone, offset, hour, path: `/zone${offset}/hour${hour}` })),
  );
  const actualLines = await printedOn(
    samples.map(({ zone, hour, path }) =>
      buildLogLine({ zone, path, time: `15/Jun/2026:${String(hour).padStart(2, '0')}:00:00` }),
    ),
  );
  const records = new Set(actualLines);
  const matchesOffset = (targetOffset: number, sign: number): boolean =>
    samples.every(({ offset, hour, path }) => {
      const date = new Date(PROBE_DAY_START + (hour * 60 + sign * offset + targetOffset) * MINUTE_MS);
      return records.has(`${date.toISOString().slice(0, 10)}\t${path}\t1`);
    });
  // A conversion that applies the line's offset with the wrong sign is a conversion too.
  return TARGET_OFFSET_MINUTES.some((offset) => matchesOffset(offset, -1) || matchesOffset(offset, 1));
}

const DATE_FIELD = 0;
const PATH_FIELD = 1;
const MAX_PROBE_COUNT = 12;
/** A valid line whose columns all differ, so that a printed value identifies its column. */
const DISTINCT_COLUMNS_LINE = buildLogLine({
  host: '192.0.2.9',
  identity: 'ident',
  user: 'member',
  method: 'POST',
  status: '404',
});

/** Returns the expected and actual text of `field` if the first mismatched record differs in that field only. */
function findSingleFieldMismatch(
  field: number,
  { expected, printed, crashed }: DiagnosisContext,
): [string, string] | undefined {
  const mismatchIndex = expected.findIndex((record, index) => record !== printed[index]);
  const [expectedFields = [], actualFields = []] = [expected[mismatchIndex], printed[mismatchIndex]].map(
    (record) => record?.split('\t'),
  );
  const otherFieldsMatch =
    expectedFields.with(field, '').join('\t') === actualFields.toSpliced(field, 1, '').join('\t');
  return !crashed && expected.length === printed.length && otherFieldsMatch
    ? [expectedFields[field] ?? '', actualFields[field] ?? '']
    : undefined;
}

/** Tests whether each line of `input` passes alone, which shows that the mapper keeps state between lines. */
async function testEachLineAlone({ input, passesOn }: DiagnosisContext): Promise<boolean> {
  if (input.length < 2 || input.length > MAX_PROBE_COUNT) return false;
  for (const line of input) if (!(await passesOn([line]))) return false;
  return true;
}

/** Names the mistake in a record whose date field is wrong. */
export const diagnoseDate: Suspect = async (context) => {
  const [expectedText, actualText] = findSingleFieldMismatch(DATE_FIELD, context) ?? [];
  if (expectedText === undefined || actualText === undefined) return undefined;
  // For example the literal text yyyy-MM-dd, which strftime copies unchanged.
  if (!/\d/.test(actualText)) return dailyMistakes['date-format'];
  const probeRecord = (await context.printedOn([buildLogLine({ time: '07/Aug/2031:10:00:00' })]))?.[0];
  if (probeRecord?.startsWith(`${actualText}\t`) || (await testEachLineAlone(context)))
    return dailyMistakes['date-stale'];
  // A failure that needs many lines is not a mistake in converting one date.
  if (context.input.length > MAX_PROBE_COUNT) return undefined;
  if (
    Math.abs(Date.parse(expectedText) - Date.parse(actualText)) === DAY_MS &&
    (await detectTimeZoneConversion(context))
  )
    return dailyMistakes['time-zone-converted'];

  const [year, month, day] = expectedText.split('-');
  if (actualText === `${year}-${day}-${month}` && probeRecord?.startsWith('2031-07-08\t'))
    return dailyMistakes['day-month-swapped'];
  const [, actualMonth] = new RegExp(`^${year}-(\\d\\d?|None|\\?*)-${day}$`).exec(actualText) ?? [];
  if (actualMonth !== undefined && Number(actualMonth) !== Number(month)) return dailyMistakes['month-wrong'];
  if (new RegExp(`^\\d{4}-${month}-${day}$`).test(actualText)) return dailyMistakes['year-wrong'];
  return !/^\d{4}-\d\d-\d\d$/.test(actualText) && dailyMistakes['date-format'];
};

/** Names the mistake in a record whose path field is wrong. */
export const diagnosePath: Suspect = async (context) => {
  const [expectedText, actualText] = findSingleFieldMismatch(PATH_FIELD, context) ?? [];
  if (expectedText === undefined || actualText === undefined) return undefined;
  const paths = context.input.map((line) => columnsOf(line)[PATH_COLUMN] ?? '');
  const isTruncatedAtQuery = paths.some(
    (path) => path.includes('?') && `${path}?`.startsWith(`${actualText}?`),
  );
  if (isTruncatedAtQuery) return dailyMistakes['query-string-inconsistent'];
  if (context.input.length > 1) return undefined;
  const isOtherColumn = (line: string, text: string | undefined): boolean =>
    columnsOf(line)
      .toSpliced(PATH_COLUMN, 1)
      .some((column) => column === text || column.replaceAll('"', '') === text);
  if (!isOtherColumn(context.input[0] ?? '', actualText)) return dailyMistakes['path-rewritten'];
  // The probe keeps any columns after the size, for a program that counts from the end.
  const probe = [DISTINCT_COLUMNS_LINE, ...columnsOf(context.input[0] ?? '').slice(SIZE_COLUMN + 1)].join(
    ' ',
  );
  const actualPath = (await context.printedOn([probe]))?.[0]?.split('\t')[PATH_FIELD];
  return isOtherColumn(probe, actualPath) && logMistakes['wrong-column'];
};
