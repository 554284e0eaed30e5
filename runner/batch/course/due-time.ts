import { UsageError } from '../../utils/errors.ts';

/** A date and a time of day, with the offset of its zone if that is known. */
export interface ClockTime {
  /** The milliseconds since the epoch if the clock showed UTC. */
  clockMs: number;
  offsetMs?: number;
}

export interface DueTime extends ClockTime {
  text: string;
  /** 60,000 if the time has no seconds: 23:59 includes 23:59:59. */
  resolutionMs: number;
}

const MINUTE_MS = 60_000;
const TIMESTAMP = /^(\d{4})-(\d\d)-(\d\d)[T\s]+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(\S*)$/i;
const OFFSET = /^(?:z|utc|gmt|(?:utc|gmt)?([+-])(\d\d?)(?::?([0-5]\d))?)$/i;

/** Throws a UsageError if `value` is no timestamp. */
export function parseDueTime(value: string): DueTime {
  const text = value.trim();
  const time = parseTimestamp(text);
  if (time) return { ...time, text, resolutionMs: TIMESTAMP.exec(text)?.[6] ? 1000 : MINUTE_MS };
  throw new UsageError(
    `--due is "${value}". Expected a date, a time and an optional zone, such as "2027-03-01 23:59", "2027-03-01T23:59+09:00" or "2027-03-01 23:59 Asia/Seoul"; or "none".`,
  );
}

/** Parses `2027-03-01 23:59[:00][zone]`. Rejects zone abbreviations, because CST and IST each have several meanings. */
export function parseTimestamp(text: string): ClockTime | undefined {
  const match = TIMESTAMP.exec(text);
  const clockMs = match ? toClockMs(match.slice(1, 7).map((field) => Number(field || 0))) : undefined;
  if (clockMs === undefined) return undefined;
  const zone = match?.[7];
  if (!zone) return { clockMs };
  const offsetMs = zone.includes('/') ? findZoneOffset(zone, clockMs) : parseOffset(zone);
  return offsetMs === undefined ? undefined : { clockMs, offsetMs };
}

/** Returns undefined if a field is out of range, as in February 30. */
export function toClockMs([year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0]: number[]):
  number | undefined {
  const date = new Date(Date.UTC(year, month - 1, day, hour, minute, second));
  const isValid = date.getUTCMonth() === month - 1 && hour < 24 && minute < 60 && second < 60;
  return isValid ? date.getTime() : undefined;
}

function parseOffset(text: string): number | undefined {
  const match = OFFSET.exec(text);
  const [, sign = '+', hours = '0', minutes = '0'] = match ?? [];
  if (!match || Number(hours) > 14) return undefined;
  return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
}

function findZoneOffset(timeZone: string, clockMs: number): number | undefined {
  try {
    const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
    const getOffset = (instantMs: number): number =>
      parseOffset(format.formatToParts(instantMs).at(-1)?.value ?? '') ?? 0;
    // The first estimate may be on the other side of a daylight saving change.
    return getOffset(clockMs - getOffset(clockMs));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
