import { memoizeByKey, memoizeOnce } from '../../../../runner/utils/memoize.ts';
import type { LineVerdict } from '../../../oracle/mapper.ts';
import type { Lines } from '../../../oracle/oracle.ts';
import { INPUT_LIMITS } from '../../../search/source-hints.ts';
import type { MapperRules } from '../rules.ts';
import { inferLineFormat, type LineField, type LineFormat } from './line-format.ts';

export interface NamedField extends LineField {
  name: string;
  /** Whether `value` leaves the baseline line valid. */
  isValidValue: (value: string) => boolean;
}

/** Text that no field treats specially. It shows which fields accept any text. */
export const ARBITRARY_TEXT = 'q~';
/** Invisible characters other than the space and the tab, which languages split differently. */
const UNUSUAL_CHARACTER = /[^\t -~\p{L}\p{M}\p{N}\p{P}\p{S}]/u;
const NON_ASCII = /[^\t -~]/;

/** Builds lines from field values, and classifies them with the lab's rule. */
export class LineBuilder {
  readonly format: LineFormat;
  /** Their `values` are those that leave the baseline line valid. */
  readonly fields: readonly NamedField[];
  readonly baseline: string;

  constructor(readonly rules: MapperRules) {
    [this.baseline] = rules.cases.valid;
    this.format = rules.cases.format ?? inferLineFormat(rules.cases.valid);
    this.fields = Object.entries(this.format.fields)
      .map(([name, field]) => {
        const isValidValue = (value: string): boolean => this.isValid(this.format.build({ [name]: value }));
        return { ...field, name, isValidValue, values: [...new Set(field.values)].filter(isValidValue) };
      })
      .filter(({ values }) => values.length > 0);
  }

  /** Returns the fields in which arbitrary text makes the line broken. */
  readonly listStrictFields = memoizeOnce(() =>
    this.fields.filter(({ name }) => this.isBroken(this.format.build({ [name]: ARBITRARY_TEXT }))),
  );

  /** Returns the punctuation that starts the lab's first broken line, such as a comment marker, or an empty string. */
  getMarker(): string {
    return /^\p{P}/u.exec(this.rules.cases.broken[0] ?? '')?.[0] ?? '';
  }

  /** Every generated line passes through this filter, and is used only if it is valid or broken. */
  classifyLine(line: string): LineVerdict['kind'] {
    const isTooLong =
      line.length > INPUT_LIMITS.lineBytes / 3 && Buffer.byteLength(line) >= INPUT_LIMITS.lineBytes;
    if (isTooLong || (NON_ASCII.test(line) && UNUSUAL_CHARACTER.test(line))) return 'ungraded';
    try {
      return this.format.accepts?.(line) === false ? 'ungraded' : this.rules.judge(line).kind;
    } catch {
      // The line may contain a student's text, which must not turn a verdict into an error.
      return 'ungraded';
    }
  }

  readonly isValid = (line: string): boolean => this.classifyLine(line) === 'valid';
  readonly isBroken = (line: string): boolean => this.classifyLine(line) === 'broken';

  /** Returns the valid lines of `byteCount` bytes that repeat `filler` in one text field, one line for each field. */
  *generatePaddedLines(byteCount: number, filler = 'x', fields = this.fields.toReversed()): Iterable<string> {
    for (const {
      name,
      values: [base = ''],
      isText,
    } of fields) {
      const missingBytes = byteCount - Buffer.byteLength(this.format.build({ [name]: base }));
      if (!isText || missingBytes < 0) continue;
      const fillerBytes = Buffer.byteLength(filler);
      const padding = filler.repeat(missingBytes / fillerBytes) + 'x'.repeat(missingBytes % fillerBytes);
      const line = this.format.build({ [name]: base + padding });
      if (this.isValid(line)) yield line;
    }
  }

  /** Returns the lab's first broken line for each mistake, and its shortest one. */
  readonly listBrokenKinds = memoizeOnce((): Lines => {
    const { cases, judge } = this.rules;
    const linesByMistake = new Map<unknown, string>();
    for (const line of cases.broken) {
      const verdict = judge(line);
      if (verdict.kind === 'broken' && !linesByMistake.has(verdict.mistake))
        linesByMistake.set(verdict.mistake, line);
    }
    const shortest = cases.broken.toSorted((left, right) => left.length - right.length).slice(0, 1);
    return [...new Set([...linesByMistake.values(), ...shortest])];
  });
}

export const getLineBuilder = memoizeByKey((rules: MapperRules) => new LineBuilder(rules));

/** Returns the longest prefix of `lines` that is within the graded size. */
export function limitInput(lines: Lines): Lines {
  let byteCount = 0;
  const end = lines.findIndex(
    (line, index) =>
      index === INPUT_LIMITS.lineCount ||
      (byteCount += Buffer.byteLength(line) + 1) > INPUT_LIMITS.totalBytes,
  );
  return end < 0 ? lines : lines.slice(0, end);
}
