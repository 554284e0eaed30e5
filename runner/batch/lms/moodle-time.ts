import { memoizeOnce } from '../../utils/memoize.ts';
import { type ClockTime, parseTimestamp, toClockMs } from '../course/due-time.ts';

const LOCALES = 'en de fr es pt it nl sv da nb pl ru tr id ko ja zh'.split(' ');
const TIME_OF_DAY = /(\d{1,2}):(\d\d)(?::(\d\d))?/;
const AM = /\ba\.? ?m\b\.?|오전|午前|上午/;
const PM = /\bp\.? ?m\b\.?|오후|午後|下午/;
/** Words that do not change the meaning of a date. */
const FILLER_WORD = /^(?:de|um|uhr|à|às|kl|г|[년일年日월화수목금토月火水木金土])$/u;

const splitWords = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];

/** Month numbers by name, and 0 for the words of weekdays. */
const getDateWords = memoizeOnce(() => {
  const dateWords = new Map<string, number>();
  for (const locale of LOCALES) {
    const format = new Intl.DateTimeFormat(locale, { dateStyle: 'full', timeZone: 'UTC' });
    // The 13th is on every weekday in the course of a year.
    for (let month = 1; month <= 12; month++) {
      for (const { type, value } of format.formatToParts(Date.UTC(2027, month - 1, 13))) {
        if (type === 'month' || type === 'weekday')
          for (const word of splitWords(value)) dateWords.set(word, type === 'month' ? month : 0);
      }
    }
  }
  return dateWords;
});

/**
 * Parses a time of a grading worksheet, such as `Monday, 1 March 2027, 3:04 PM`. It is in the language and the zone
 * of the teacher. Returns undefined if any word is unknown, because that word may mean "PM".
 */
export function parseMoodleTime(value: string): ClockTime | undefined {
  const text = value.normalize('NFKC').toLowerCase();
  const [clockText, hourText, minute, second = 0] = TIME_OF_DAY.exec(text) ?? [];
  if (!clockText || /^\d{4}-/.test(text)) return parseTimestamp(text);
  const [monthText = '', monthNumber] = /(\d{1,2}) ?[월月](?![요曜])/.exec(text) ?? [];
  const rest = [clockText, monthText, AM, PM].reduce<string>((left, part) => left.replace(part, ' '), text);
  const words = splitWords(rest).filter((word) => !FILLER_WORD.test(word));
  if (!words.every((word) => getDateWords().has(word))) return undefined;

  const month = Number(monthNumber ?? words.map((word) => getDateWords().get(word)).find(Boolean));
  const [day = 0, year = 0, ...others] = (rest.match(/\d+/g) ?? []).map(Number).sort((a, b) => a - b);
  if (year < 2000 || others.length > 0) return undefined;
  const hasMeridiem = AM.test(text) || PM.test(text);
  const hour = hasMeridiem ? (Number(hourText) % 12) + (PM.test(text) ? 12 : 0) : Number(hourText);
  const clockMs = toClockMs([year, month, day, hour, Number(minute), Number(second)]);
  return clockMs === undefined ? undefined : { clockMs };
}
