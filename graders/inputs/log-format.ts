import type { FieldValues, LineFormat } from 'hadoop-streaming-grader';
import { MONTHS } from '../../reference/oracle/index.ts';
import { fieldMessages as labels } from '../messages/fields.ts';
import * as values from './field-values.ts';
import { buildLogLine } from './log-line.ts';

const { padNumber } = values;
const [DEFAULT_AGENT] = values.AGENTS;
/** Outside this range, the date libraries of correct programs overflow. */
const YEAR = /(?<!\d)(?:19|2[01])\d\d(?!\d)/;

const LINE =
  /^(?<host>\S+) (?<identity>\S+) (?<user>\S+) \[(?<date>[^\s:]*):(?<time>\S*) (?<zone>\S*)\] "(?<method>\S*) (?<path>\S+) (?<protocol>\S*)" (?<status>\S+) (?<size>\S+)(?: "(?<referrer>\S*)" "(?<agent>(?:[^"\\]|\\.)*)"(?!\S))?(?: (?<extra>.*))?$/;

/** The fields of the Combined Log Format, for the source-guided search. */
export const LOG_FORMAT: LineFormat = {
  fields: {
    host: { label: labels.host(), values: values.HOSTS, isText: true },
    identity: { label: labels.identity(), values: ['ident', '-', 'unknown'], isText: true },
    user: { label: labels.user(), values: values.USERS, isText: true },
    date: {
      label: labels.date(),
      values: values.DATES.filter(isRealDate),
      derive: deriveDates,
      getDistinctValue: values.getDistinctDate,
    },
    time: { label: labels.time(), values: values.TIMES, derive: deriveTimes },
    zone: { label: labels.zone(), values: values.ZONES },
    method: { label: labels.method(), values: values.METHODS },
    path: { label: labels.path(), values: values.PATHS, isText: true, derive: derivePaths },
    protocol: { label: labels.protocol(), values: values.PROTOCOLS },
    status: { label: labels.status(), values: values.STATUSES },
    size: { label: labels.size(), values: values.SIZES },
    referrer: { label: labels.referrer(), values: values.REFERRERS, isText: true },
    agent: { label: labels.agent(), values: values.AGENTS, isText: true },
    extra: { label: labels.extra(), values: values.EXTRA_COLUMNS, isText: true },
  },
  build: (fields) => {
    const { host, identity, user, zone, method, path, protocol, status, size, referrer, agent, extra } =
      fields;
    const time = `${fields.date ?? values.DATES[0]}:${fields.time ?? values.TIMES[0]}`;
    const quoted =
      (referrer ?? agent) === undefined ? '' : ` "${referrer ?? '-'}" "${agent ?? DEFAULT_AGENT}"`;
    const suffix = extra === undefined ? quoted : `${quoted} ${extra}`;
    return buildLogLine({ host, identity, user, time, zone, method, path, protocol, status, size, suffix });
  },
  parse: parseFields,
};

/** Omits a referrer or an agent that `build` supplies by default. */
function parseFields(line: string): FieldValues | undefined {
  const groups: Record<string, string | undefined> | undefined = LINE.exec(line)?.groups;
  if (groups?.referrer === '-') delete groups.referrer;
  else if (groups && groups.agent === DEFAULT_AGENT) delete groups.agent;
  return (
    groups &&
    (Object.fromEntries(Object.entries(groups).filter(([, value]) => value !== undefined)) as FieldValues)
  );
}

function isRealDate(date: string): boolean {
  return !date.startsWith('29/Feb') || new Date(Date.UTC(Number(date.slice(-4)), 1, 29)).getUTCMonth() === 1;
}

/** Reads `constant` as an ISO date or month, a year, a day or a month. */
function deriveDates(constant: string): string[] {
  const year = Number(YEAR.exec(constant)?.[0]);
  if (constant === String(year)) return [`31/Dec/${year - 1}`, ...values.listDatesOfYear(year)];
  const [, month, day = '15'] = /^(?:\d{4})?-?(\d\d)(?:-(\d\d))?-?$/.exec(constant) ?? [];
  const dates =
    month && constant.includes('-') ? [`${day}/${MONTHS[Number(month) - 1]}/${year || 2026}`] : [];
  const number = /^\d\d?$/.test(constant) ? Number(constant) : 0;
  if (number >= 1 && number <= 31)
    dates.push(`${padNumber(number)}/Mar/2026`, `${padNumber(number)}/Dec/2026`);
  if (number >= 1 && number <= 12) dates.push(`15/${MONTHS[number - 1]}/2026`);
  return dates;
}

/** Reads `constant` as a time of day, an hour, a minute or a second. */
function deriveTimes(constant: string): string[] {
  const [, first, second] = /^:?(\d\d?)(?::(\d\d))?:?$/.exec(constant) ?? [];
  if (first === undefined) return [];
  const [number, minute] = [padNumber(first), second ?? '00'];
  const hours = Number(first) < 24 ? [`${number}:${minute}:00`, `${number}:${second ?? 59}:59`] : [];
  return [
    ...hours,
    ...(Number(first) < 60 ? [second ? `10:${number}:${second}` : `10:${number}:${number}`] : []),
  ];
}

/** Reads `constant` as a directory, a segment, an extension or a query parameter. */
function derivePaths(constant: string): string[] {
  if (constant.startsWith('/')) return [constant, `${constant}/a`, `${constant}7?a=1`, `/a${constant}`];
  if (constant.startsWith('.')) return [`/a${constant}`, `/a${constant}?v=1`];
  if (!/^[?&]?\p{L}[\p{L}\d_.-]+=?$/u.test(constant)) return [];
  const word = constant.replace(/[?&=]/g, '');
  return [`/${word}`, `/${word}/a`, `/a/${word}`, `/a.${word}`, `/a?${word}=1`, `/a?b=2&${word}=1`];
}
