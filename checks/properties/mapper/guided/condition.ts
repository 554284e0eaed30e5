import type { Text } from '../../../../runner/messages/message.ts';
import type { DiagnosisContext } from '../../../diagnosis/diagnoser.ts';
import { conditionMessages as messages } from '../../../messages/conditions.ts';
import type { Lines } from '../../../oracle/oracle.ts';
import type { MapperRules } from '../rules.ts';
import { getLineBuilder, type NamedField } from './line-builder.ts';

const MAX_FIELD_COUNT = 3;
const MAX_VALUE_LENGTH = 60;

interface FieldDifference {
  field: NamedField;
  value: string;
  referenceValue: string | undefined;
  /** Returns the line with `text` in this field, or without the field if `text` is undefined. */
  buildWith: (text: string | undefined) => string;
}

/** Returns the fields in which `line` differs from `reference`. */
export function listFieldDifferences(rules: MapperRules, line: string, reference: string): FieldDifference[] {
  const { format, fields } = getLineBuilder(rules);
  const [values, referenceValues] = [format.parse(line), format.parse(reference)];
  if (!values || !referenceValues || format.build(values) !== line) return [];
  return fields.flatMap((field) => {
    const { [field.name]: value, ...otherValues } = values;
    const referenceValue = referenceValues[field.name];
    if (value === undefined || value === referenceValue) return [];
    const buildWith = (text: string | undefined): string =>
      format.build(text === undefined ? otherValues : { ...otherValues, [field.name]: text });
    return [{ field, value, referenceValue, buildWith }];
  });
}

/** Returns a property's `describeCondition`. `getReference` gives the simplest line of the same kind as an input. */
export function createConditionDescriber(
  rules: MapperRules,
  getReference: (input: Lines) => string = () => rules.cases.valid[0],
): (context: DiagnosisContext) => Promise<Text | undefined> {
  return (context) => describeCondition(rules, context, getReference(context.input));
}

/**
 * Describes the one to three field values on which the failure of a single valid line depends. Probes confirm that
 * the line passes if any of them is as in `reference`. "Only when" is claimed if the field's other values pass too.
 */
async function describeCondition(
  rules: MapperRules,
  { input, passesOn }: DiagnosisContext,
  reference: string,
): Promise<Text | undefined> {
  const [line = ''] = input;
  if (input.length > 1 || rules.judge(line).kind !== 'valid') return undefined;
  const differences = listFieldDifferences(rules, line, reference);
  const isDescribable = differences.every(({ value }) => value.length <= MAX_VALUE_LENGTH);
  const [first, second, third] = differences;
  if (!first || differences.length > MAX_FIELD_COUNT || !isDescribable) return undefined;
  for (const { buildWith, referenceValue } of differences)
    if (!(await passesOn([buildWith(referenceValue)]))) return undefined;

  const describeValue = ({ field, value }: FieldDifference): Text =>
    messages.fieldValue({ field: field.label, value: quoteValue(value) });
  if (second && third)
    return messages.threeValues({
      first: describeValue(first),
      second: describeValue(second),
      third: describeValue(third),
    });
  if (second) return messages.twoValues({ first: describeValue(first), second: describeValue(second) });

  const { field, value, referenceValue, buildWith } = first;
  const otherValues = [...field.values, ...(field.isText ? [`${value}0`] : [])];
  const otherLines = otherValues.filter((other) => other !== value).map(buildWith);
  // One trigger would decide the exit status of a crash probe, so other values are probed only from the baseline.
  if (reference === rules.cases.valid[0] && (await passesOn(otherLines)))
    return messages.onlyValue({ condition: describeValue(first) });
  return referenceValue === undefined
    ? undefined
    : messages.oneValue({ condition: describeValue(first), referenceValue: quoteValue(referenceValue) });
}

/** Quotes `value` unless it is a word, a number or a path, which cannot be mistaken for part of the sentence. */
function quoteValue(value: string): string {
  return /^[\w/+][\w/.:-]*\w$|^\d$/.test(value) ? value : `"${value}"`;
}
