import { en as selectPluralForm } from 'make-plural/cardinals';
import { PARTICLE_PATTERN, selectParticle } from './korean-particles.ts';

/** A sentence with `{name}` placeholders, or one sentence per plural form of the `count` value. */
export type Template = string | { one: string; other: string };

/** The templates of the active language, by message id. They replace the English templates in the code. */
export const activeTranslations = new Map<string, Template>();

const definedTemplates = new Map<string, Template>();
let templateListener: HandleTemplate | undefined;

type HandleTemplate = (messageId: string, template: Template) => void;

/** Calls `listener` for each template that the code has defined, and for each later one. Replaces the previous listener. */
export function setTemplateListener(listener: HandleTemplate | undefined): void {
  templateListener = listener;
  for (const [messageId, template] of definedTemplates) listener?.(messageId, template);
}

export function registerTemplate(messageId: string, template: Template): void {
  definedTemplates.set(messageId, template);
  templateListener?.(messageId, template);
}

/** Text for a student. A string is shown as it is. An array is a sequence of sentences; undefined items are omitted. */
export type Text = string | Message | readonly (Text | undefined)[];

export type MessageData = Readonly<Record<string, Text | number>>;

/** A catalog entry and the values of its placeholders. It is formatted only when a result is built or rendered. */
export class Message {
  constructor(
    readonly messageId: string,
    readonly template: Template,
    readonly data: MessageData = {},
  ) {}

  toString(): string {
    return formatText(this);
  }
}

type Placeholders<Source> = Source extends `${string}{${infer Name}}${infer Rest}`
  ? (Name extends '' | `${string}${' ' | '"' | "'"}${string}` ? never : Name) | Placeholders<Rest>
  : never;

type MessageFactory<Entry> = Entry extends string
  ? [Placeholders<Entry>] extends [never]
    ? () => Message
    : (data: Record<Placeholders<Entry>, Text | number>) => Message
  : (data: Record<Placeholders<Entry[keyof Entry]>, Text | number> & { count: number }) => Message;

/** Returns one factory per entry of `catalog`. Each creates a message whose id is `namespace.key`. */
export function defineMessages<const Catalog extends Record<string, Template>>(
  namespace: string,
  catalog: Catalog,
): { [Key in keyof Catalog]: MessageFactory<Catalog[Key]> } {
  for (const [key, template] of Object.entries(catalog)) registerTemplate(`${namespace}.${key}`, template);
  const factories = Object.entries(catalog).map(([key, template]) => [
    key,
    (data?: MessageData) => new Message(`${namespace}.${key}`, template, data),
  ]);
  return Object.fromEntries(factories) as { [Key in keyof Catalog]: MessageFactory<Catalog[Key]> };
}

/** Tests the shape of `value`, because a lab may import another installed copy of Message. */
export function isText(value: unknown): value is Text {
  if (Array.isArray(value)) return value.every((item) => item === undefined || isText(item));
  return typeof value === 'string' || (typeof value === 'object' && value !== null && 'messageId' in value);
}

/** A placeholder, and optionally the closing quotes and the Korean particle that follow it. */
const PLACEHOLDER = new RegExp(String.raw`\{(\w+)\}(?:(["'\x60)\]]*)(${PARTICLE_PATTERN}))?`, 'g');

/** Formats `text` in the active language. Substituted values are never scanned for placeholders. */
export function formatText(text: Text): string {
  if (typeof text === 'string') return text;
  if (!('messageId' in text)) return text.flatMap((item) => (item ? formatText(item) : [])).join(' ');

  const { messageId, data } = text;
  const template = activeTranslations.get(messageId) ?? text.template;
  const sentence = typeof template === 'string' ? template : template[selectPluralForm(Number(data.count))];
  return sentence.replace(PLACEHOLDER, (_, name: string, quotes?: string, particle?: string) => {
    const value = Object.hasOwn(data, name) ? data[name] : undefined;
    const formatted = typeof value === 'number' ? String(value) : formatText(value ?? `{${name}}`);
    return particle ? `${formatted}${quotes}${selectParticle(formatted, particle)}` : formatted;
  });
}

/** Translates a `title` from lab.yaml. Its message id is `title.` followed by the title, so it survives reordering. */
export function translateTitle(title: string): string {
  registerTemplate(`title.${title}`, title);
  return formatText(new Message(`title.${title}`, title));
}
