import { Ajv, type ErrorObject, type SchemaObject } from 'ajv';
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import { applyDefaults, type RawLabConfig } from './defaults.ts';
import schema from './lab.schema.json' with { type: 'json' };
import type { LabConfig } from './lab.ts';
import { describeSchemaError, type KeyPath } from './schema-errors.ts';

/** A lab author's YAML file. Its errors have a file and line. */
export class YamlFile {
  private readonly lineCounter = new LineCounter();
  private readonly text: string;
  private readonly document: Document;

  constructor(
    private readonly path: string,
    text: string,
  ) {
    // YAML allows a lone CR as a line end, but the parser does not.
    this.text = text.replace(/\r\n?/g, '\n');
    this.document = parseDocument(this.text, {
      lineCounter: this.lineCounter,
      prettyErrors: false,
      merge: true,
    });
    const [error] = this.document.errors;
    if (error) throw this.createErrorAtOffset(error.pos[0], `expected valid YAML: ${error.message}`);
    visit(this.document, {
      Alias: (_, alias) => {
        if (alias.resolve(this.document)) return;
        throw this.createErrorAtOffset(
          alias.range?.[0] ?? 0,
          `expected an anchor &${alias.source} above this line, or quotes around text that starts with *`,
        );
      },
    });
  }

  parseWithSchema<T>(schema: SchemaObject): T {
    const value: unknown = this.document.toJS();
    const validate = new Ajv({
      verbose: true,
      allowUnionTypes: true,
      allErrors: true,
      meta: false,
      validateSchema: false,
    }).compile<T>(schema);
    if (validate(value)) return value;
    // A misspelled key is reported as both unknown and missing. The first error is more useful.
    const errors = validate.errors ?? [];
    const error = errors.find(({ keyword }) => keyword === 'additionalProperties') ?? errors[0];
    throw this.createErrorAtKey(...describeSchemaError(error as ErrorObject));
  }

  createErrorAtKey(keys: KeyPath, message: string): Error {
    const name = keys.map((key) => (/^\d+$/.test(String(key)) ? `[${key}]` : `.${key}`)).join('');
    return this.createErrorAtOffset(
      this.findOffset(keys),
      name ? `${name.replace(/^\./, '')}: ${message}` : message,
    );
  }

  /** Returns an error at the first scalar value that equals `text`. */
  createErrorAtValue(text: string, message: string): Error {
    let offset: number | undefined;
    visit(this.document, {
      Scalar: (role, { value, range }) => {
        if (role === 'value' && value === text) offset ??= range?.[0];
      },
    });
    return this.createErrorAtOffset(offset ?? 0, message);
  }

  private findOffset(keys: KeyPath): number {
    if (keys.length === 0) return 0;
    const parent = this.document.getIn(keys.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(keys.at(-1)))?.key
      : this.document.getIn(keys, true);
    return (isNode(node) ? node.range?.[0] : undefined) ?? this.findOffset(keys.slice(0, -1));
  }

  private createErrorAtOffset(offset: number, message: string): Error {
    const { line } = this.lineCounter.linePos(offset);
    const hasNoBreakSpace = this.text.split('\n')[line - 1]?.includes('\u00a0');
    const hint = hasNoBreakSpace ? '. This line has a no-break space: replace it with an ordinary space' : '';
    return new Error(`${this.path}:${line}: ${message}${hint}`);
  }
}

export function parseConfig(path: string, text: string): LabConfig {
  const yaml = new YamlFile(path, text);
  const config = applyDefaults(yaml.parseWithSchema<RawLabConfig>(schema));
  if (config.selftest?.solution === '')
    throw yaml.createErrorAtKey(['selftest'], 'expected the key "solution"');
  return config;
}
