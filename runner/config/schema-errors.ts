import type { ErrorObject } from 'ajv';

export type KeyPath = readonly (string | number)[];

/** Returns the key path of a schema violation, and a message with the expected and the actual value. */
export function describeSchemaError(error: ErrorObject): [KeyPath, string] {
  const keys = error.instancePath
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/'));
  const schema = error.parentSchema as {
    title?: string;
    properties?: object;
    minimum?: number;
    maximum?: number;
  };
  const actual = `found ${describeValue(error.data)}`;
  switch (error.keyword) {
    case 'additionalProperties':
      return [
        [...keys, String(error.params.additionalProperty)],
        `unknown key; expected one of ${Object.keys(schema.properties ?? {}).join(', ')}`,
      ];
    case 'required':
      return [keys, `expected the key "${String(error.params.missingProperty)}"`];
    case 'enum':
      return [keys, `expected ${(error.params.allowedValues as string[]).join(' or ')}, ${actual}`];
    case 'minItems':
      return [keys, `expected a list with at least one item, ${actual}`];
    case 'pattern':
      return [keys, `expected ${schema.title ?? error.message}, ${actual}`];
    case 'type':
      return [
        keys,
        `expected ${TYPE_NAMES[String(error.params.type)] ?? String(error.params.type)}, ${actual}`,
      ];
    case 'minimum':
    case 'maximum':
      return [
        keys,
        `expected a number from ${schema.minimum} ${schema.maximum ? `to ${schema.maximum}` : 'up'}, ${actual}`,
      ];
    default:
      return [keys, `${error.message}, ${actual}`];
  }
}

function describeValue(value: unknown): string {
  if (value === null) return 'nothing';
  const formatted = typeof value === 'number' ? String(value) : JSON.stringify(value).slice(0, 80);
  return /^"[\d.]+"$/.test(formatted) ? `${formatted} in quotes` : formatted;
}

const TYPE_NAMES: Record<string, string> = {
  object: '"key: value" entries',
  array: 'a list',
  'integer,array': 'an integer, or a list of them',
  'string,object': 'a command, or "key: value" entries',
  'string,number,boolean': 'text or a number',
  string: 'text',
  boolean: 'true or false',
  number: 'a number',
  integer: 'an integer',
};
