// The part of avsc that decodes values. Its main module also loads RPC, containers and an IDL parser.
declare module 'avsc/lib/types.js' {
  export interface Tap {
    readLong(): number;
    skipLong(): void;
    isValid(): boolean;
  }

  export interface Options {
    wrapUnions: boolean;
    omitRecordMethods: boolean;
    typeHook(schema: { type?: unknown }, options: Options): Type | undefined;
  }

  export class Type {
    static forSchema(schema: unknown, options: Options): Type;
    /** `offset` is -1 where the buffer ends inside the value. */
    decode(buffer: Buffer): { value: unknown; offset: number };
    _read(tap: Tap): unknown;
  }

  interface RecordType extends Type {
    fields: readonly { name: string; type: Type }[];
    _createReader(): (tap: Tap) => unknown;
    _createBranchConstructor(): unknown;
    _createConstructor(): void;
    _createWriter(): void;
    _createChecker(): void;
    _createSkipper(): void;
  }

  export const builtins: {
    RecordType: new (schema: unknown, options: Options) => RecordType;
    ArrayType: new (schema: unknown, options: Options) => Type & { itemsType: Type };
  };
}
