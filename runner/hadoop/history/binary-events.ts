import { builtins, type Options, type Tap, Type } from 'avsc/lib/types.js';
import { KB } from '../../files/limits.ts';
import { damageMessages } from '../../messages/damage.ts';
import { formatText } from '../../messages/message.ts';
import { sanitizeSchema } from './sanitize-schema.ts';

/** A real event has a few kilobytes. */
export const MAX_EVENT_BYTES = 256 * KB;

/** An array type that stops at the end of the buffer. avsc's default allocates the declared length unchecked. */
class BoundedArray extends builtins.ArrayType {
  override _read(tap: Tap): unknown[] {
    const items = [];
    for (let count = tap.readLong(); count && tap.isValid(); count = tap.readLong()) {
      // A negative count is followed by the block's size in bytes.
      if (count < 0) tap.skipLong();
      for (let remaining = Math.abs(count); remaining > 0 && tap.isValid(); remaining--)
        items.push(this.itemsType._read(tap));
    }
    return items;
  }
}

/** The branch of a union. `EventFields` reads its only property. */
class UnionBranch {
  constructor(readonly value: unknown) {}
}

/** A record type that generates no code: compiling avsc's functions takes longer than decoding a history. */
class ReadOnlyRecord extends builtins.RecordType {
  override _createReader(): (tap: Tap) => unknown {
    const fields = [...this.fields];
    return (tap) => {
      const record: Record<string, unknown> = {};
      for (const { name, type } of fields) record[name] = type._read(tap);
      return record;
    };
  }
  override _createBranchConstructor(): unknown {
    return UnionBranch;
  }
  override _createConstructor(): void {}
  override _createWriter(): void {}
  override _createChecker(): void {}
  override _createSkipper(): void {}
}

const TYPE_OVERRIDES = new Map<unknown, new (schema: unknown, options: Options) => Type>([
  ['array', BoundedArray],
  ['record', ReadOnlyRecord],
]);

/** Cached by schema text: a class uses few Hadoop versions, and compiling is slower than decoding. */
const compiledTypes = new Map<string, Type>();
const MAX_COMPILED_TYPES = 16;

export function* decodeBinaryEvents(schemaText: string, body: Buffer): Generator {
  const type = getEventType(schemaText);
  for (let start = 0; start < body.length;) {
    const { value, offset } = type.decode(body.subarray(start, start + MAX_EVENT_BYTES));
    if (offset <= 0)
      throw new Error(formatText(damageMessages.truncatedEvent({ offset: start, limit: MAX_EVENT_BYTES })));
    yield value;
    start += offset;
  }
}

function getEventType(schemaText: string): Type {
  let type = compiledTypes.get(schemaText);
  if (!type) {
    type = Type.forSchema(sanitizeSchema(JSON.parse(schemaText)), {
      wrapUnions: true,
      omitRecordMethods: true,
      typeHook(schema, options) {
        const Override = TYPE_OVERRIDES.get(schema.type);
        return Override && new Override(schema, options);
      },
    });
    if (compiledTypes.size >= MAX_COMPILED_TYPES) compiledTypes.clear();
    compiledTypes.set(schemaText, type);
  }
  return type;
}
