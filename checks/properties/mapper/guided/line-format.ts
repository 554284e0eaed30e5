import type { Text } from '../../../../runner/messages/message.ts';
import { conditionMessages } from '../../../messages/conditions.ts';
import type { Lines } from '../../../oracle/oracle.ts';
import { DICTIONARY } from '../../../search/dictionary.ts';

/** The text of some fields of a line, by field name. */
export type FieldValues = Readonly<Record<string, string>>;

export interface LineField {
  /** Completes "only when … is HEAD", for example "the method". */
  label: Text;
  /** Real-world values. A program's constants are inserted into the first. */
  values: readonly string[];
  /** Returns a distinct value for each `index`, for a program with a bounded cache. Free text needs none. */
  getDistinctValue?: (index: number) => string;
  /** Set it if the field is free text, such as a name, so that any constant may be meant for it. */
  isText?: boolean;
  /** Returns the values that a program's `constant` may refer to, such as a date for a year. Illegal ones are dropped. */
  derive?: (constant: string) => readonly string[];
}

/** The fields of a line, which the source-guided search varies. */
export interface LineFormat {
  fields: Readonly<Record<string, LineField>>;
  /** Returns the baseline line with `values` in place of its own. */
  build: (values: FieldValues) => string;
  /** Returns the values from which `build` gives `line`. A line that cannot be built may give any result. */
  parse: (line: string) => FieldValues | undefined;
  /** Whether the search may use `line`, if the lab's `judge` grades it. The default is true. */
  accepts?: (line: string) => boolean;
}

const TOKEN = /(-?[\p{L}\p{N}_]+(?:[.-][\p{L}\p{N}_]+)*)/u;
const MAX_FIELD_COUNT = 24;
const NUMBER = /^-?[\d.]+$/;
/** An integer or a word that all languages parse alike. */
const UNAMBIGUOUS_NUMBER_FIELD = /^(?:0|-?[1-9]\d{0,8}|(?!nan|inf)[a-z]*)$/i;

/**
 * Returns a format whose fields are the words and numbers of the first of `validLines`. A lab that declares no
 * format may not have considered every corner, so this one accepts only the kinds of text that `validLines` have.
 */
export function inferLineFormat(validLines: Lines): LineFormat {
  const [baseline = ''] = validLines;
  const parts = baseline.split(TOKEN);
  const tokens = parts.filter((_, index) => index % 2 === 1).slice(0, MAX_FIELD_COUNT);
  const separators = [
    ...tokens.map((_, index) => parts[2 * index] ?? ''),
    parts.slice(2 * tokens.length).join(''),
  ];

  function parse(line: string): FieldValues | undefined {
    const values: Record<string, string> = {};
    let start = separators[0]?.length ?? 0;
    for (const [index, separator] of separators.slice(1).entries()) {
      const end =
        index === tokens.length - 1 ? line.length - separator.length : line.indexOf(separator, start);
      if (end < start) return undefined;
      values[index] = line.slice(start, end);
      start = end + separator.length;
    }
    return values;
  }

  const knownValues = tokens.map((_, index) => [
    ...new Set(validLines.flatMap((line) => parse(line)?.[index] ?? [])),
  ]);
  const isNumeric = knownValues.map((values) => values.every((value) => NUMBER.test(value)));
  const unseenFeatures = [/\P{ASCII}/u, /\t/, /^\s/, /\s$/, / {2}/, /"/, /\\/].filter(
    (feature) => !validLines.some((line) => feature.test(line)),
  );
  const fields = tokens.map((token, index): LineField => ({
    label: conditionMessages.inferredField({ token }),
    values: [...(knownValues[index] ?? []), ...DICTIONARY[isNumeric[index] ? 'numbers' : 'words']],
    isText: !isNumeric[index],
  }));
  return {
    fields: Object.fromEntries(fields.entries()),
    build: (values) =>
      separators.map((separator, index) => separator + (values[index] ?? tokens[index] ?? '')).join(''),
    parse,
    accepts: (line) =>
      !unseenFeatures.some((feature) => feature.test(line)) &&
      Object.values(parse(line) ?? {}).every(
        (value, index) =>
          !isNumeric[index] || UNAMBIGUOUS_NUMBER_FIELD.test(value) || knownValues[index]?.includes(value),
      ),
  };
}
