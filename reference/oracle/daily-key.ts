// Step 5's key: the date in column 3, without time zone conversion, and the path in column 6.
import { ANY_KEY } from 'hadoop-streaming-grader';
import { hasUnusualCharacter } from './ambiguous-text.ts';

export const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

const HOUR = String.raw`(?:[01]\d|2[0-3])`;
const TIME_AND_REQUEST = new RegExp(
  [
    String.raw`[ \t]*[^ \t]+`,
    String.raw`[^ \t]+`,
    String.raw`[^ \t]+`,
    String.raw`\[(\d\d/\w\w\w/[1-9]\d\d\d):${HOUR}:[0-5]\d:[0-5]\d`,
    String.raw`[+-]${HOUR}[0-5]\d\]`,
    String.raw`"[^ \t"]+`,
    String.raw`([^ \t"]+)`,
    String.raw`[^ \t"]+"`,
    '',
  ].join(String.raw`[ \t]+`),
  'y',
);

export interface DailyKey {
  date: string;
  path: string;
}

/** Returns the key of a valid `line`, including the query string, or undefined if step 5 does not grade it. */
export function parseDailyKey(line: string): DailyKey | undefined {
  const key = parseDailyKeyAt(line, 0);
  return key && isGradedPath(key.path) ? key : undefined;
}

/**
 * Parses the valid line at index `start` of `text`. Returns undefined if its time is malformed or its request
 * is unquoted.
 */
export function parseDailyKeyAt(text: string, start: number): DailyKey | undefined {
  TIME_AND_REQUEST.lastIndex = start;
  const match = TIME_AND_REQUEST.exec(text);
  const date = match && toIsoDate(match[1] ?? '');
  return date ? { date, path: match[2] ?? '' } : undefined;
}

/** Tests whether `path` is one that URL parsers leave unchanged, apart from its query string. */
export function isGradedPath(path: string): boolean {
  return /^\/(?!\/)[^#;]*$/.test(path);
}

/**
 * Returns the keys that correct programs may print for an ungraded line. URL parsers trim a path in several
 * ways.
 */
export function listPossibleKeys(key: DailyKey | undefined): string[] {
  if (!key || hasUnusualCharacter(key.path)) return [ANY_KEY];
  const paths = [key.path, key.path.replace(/^(?:[a-z][a-z\d+.-]*:)?(?:\/\/[^/?#]*)?/i, '')]
    .flatMap((path) => [path, truncateAt(path, '#', 0)])
    .flatMap((path) => [
      path,
      truncateAt(path, ';', 0),
      truncateAt(path, ';', truncateAt(path, '?', 0).lastIndexOf('/')),
    ]);
  return paths.map((path) => `${key.date}\t${path}`);
}

function truncateAt(text: string, delimiter: string, from: number): string {
  const index = text.indexOf(delimiter, from);
  return index < 0 ? text : text.slice(0, index);
}

/** The last conversion. Adjacent lines nearly always have the same date. */
let cachedDate: { day: string; date: string | undefined } = { day: '', date: undefined };

/** Converts `day` from dd/MMM/yyyy to yyyy-MM-dd. Returns undefined if the date does not exist. */
function toIsoDate(day: string): string | undefined {
  if (day !== cachedDate.day) {
    const [dayOfMonth, year] = [day.slice(0, 2), day.slice(7)];
    const month = MONTHS.indexOf(day.slice(3, 6));
    const time = Date.UTC(Number(year), month, Number(dayOfMonth));
    const exists = month >= 0 && dayOfMonth !== '00' && time < Date.UTC(Number(year), month + 1);
    cachedDate = {
      day,
      date: exists ? `${year}-${String(month + 1).padStart(2, '0')}-${dayOfMonth}` : undefined,
    };
  }
  return cachedDate.date;
}
