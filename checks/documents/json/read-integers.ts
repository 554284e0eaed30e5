import { Failure } from '../../../runner/messages/failure.ts';
import { formatText, type Text } from '../../../runner/messages/message.ts';
import { formatExcerpt, takeFirst } from '../../messages/excerpts.ts';
import { jsonMessages } from '../../messages/json.ts';
import { joinTexts } from '../../messages/lists.ts';
import { jsonMistakes } from '../../messages/mistakes/json.ts';
import { termMessages } from '../../messages/terms.ts';
import { parseJson } from './parse-json.ts';
import { getLineNumber, listTopLevelFields } from './tokens.ts';

export interface Integers {
  /** One value per requested name, in the same order. */
  values: number[];
  advice: Text[];
}

/** Returns the fields `names` of the JSON object `text`. Throws a Failure unless each is an integer. */
export function readIntegers(text: string, file: string, names: readonly string[]): Integers {
  const data = parseJson(text, file);
  assertIntegerFields(data, file, names);

  const fields = listTopLevelFields(text).filter(({ name }) => names.includes(name));
  const duplicate = fields.find(({ name, value }) => Number(value.text) !== data[name]);
  if (duplicate) {
    const line = getLineNumber(text, duplicate.offset);
    throw new Failure(jsonMessages.duplicateField({ file, name: duplicate.name, line }), {
      hint: jsonMessages.duplicateFieldHint(),
    });
  }
  // 1.0 and 1e3 are integers in JSON Schema but floats in Python, so they are accepted with advice.
  const float = fields.find(({ value }) => /[.e]/i.test(value.text));
  return {
    values: names.map((name) => data[name] ?? NaN),
    advice: float
      ? [jsonMessages.floatNotation({ name: float.name, value: formatExcerpt(float.value.text) })]
      : [],
  };
}

function assertIntegerFields(
  data: unknown,
  file: string,
  names: readonly string[],
): asserts data is Record<string, number> {
  const expected = `{${names.map((name) => `"${name}": ${formatText(termMessages.integerPlaceholder())}`).join(', ')}}`;
  if (typeof data !== 'object' || data === null || Array.isArray(data))
    throw new Failure(describeWrongRoot(file, data), { mistake: jsonMistakes['json-invalid'], expected });
  const missingNames = names.filter((name) => !Object.hasOwn(data, name)).map((name) => `"${name}"`);
  if (missingNames.length > 0) {
    const actualNames = takeFirst(Object.keys(data), 6);
    throw new Failure(
      jsonMessages.missingFields({ file, names: joinTexts(missingNames, 'and'), count: missingNames.length }),
      {
        mistake: jsonMistakes['json-field-missing'],
        expected,
        actual:
          actualNames.length > 0
            ? jsonMessages.actualFields({ names: joinTexts(actualNames, 'comma') })
            : jsonMessages.noFields(),
      },
    );
  }
  const values = data as Record<string, unknown>;
  const name = names.find((candidate) => !Number.isInteger(values[candidate]));
  if (name === undefined) return;
  const value = values[name];
  if (typeof value === 'string' && /^\d[\d,.]*$/.test(value.trim())) {
    throw new Failure(jsonMessages.fieldIsQuoted({ file, name }), {
      mistake: jsonMistakes['json-number-quoted'],
      expected,
    });
  }
  throw new Failure(describeWrongField(file, name, value), {
    mistake: jsonMistakes['json-not-integer'],
    expected,
  });
}

function describeWrongRoot(file: string, value: unknown): Text {
  if (Array.isArray(value)) return jsonMessages.rootIsList({ file });
  if (typeof value === 'string')
    return jsonMessages.rootIsText({ file, value: formatExcerpt(JSON.stringify(value)) });
  return jsonMessages.rootIsLiteral({ file, value: String(value) });
}

function describeWrongField(file: string, name: string, value: unknown): Text {
  if (Array.isArray(value)) return jsonMessages.fieldIsList({ file, name });
  if (typeof value === 'string')
    return jsonMessages.fieldIsText({ file, name, value: formatExcerpt(JSON.stringify(value)) });
  if (typeof value === 'object' && value !== null) return jsonMessages.fieldIsObject({ file, name });
  return jsonMessages.fieldIsLiteral({ file, name, value: String(value) });
}
