import {
  addLabTranslations,
  addPackageTranslations,
  getLanguage,
  getTranslations,
  type Translations,
} from '../messages/language.ts';
import { setTemplateListener, type Template, translateTitle } from '../utils/text/message.ts';
import { parseBuiltinPath, readUtf8File } from './files.ts';
import type { Lab } from './lab.ts';

const CATALOG_SCHEMA = {
  type: 'object',
  title: 'a mapping from message ids to sentences',
  additionalProperties: {
    type: ['string', 'object'],
    required: ['one', 'other'],
    additionalProperties: false,
    properties: { one: { type: 'string' }, other: { type: 'string' } },
  },
};

/** Loads the catalogs of `lab`, and translates the titles in its `config` in place. */
export async function translateLab(lab: Lab): Promise<void> {
  await loadLabTranslations(lab);
  for (const titled of [lab.config, ...lab.config.steps]) titled.title = translateTitle(titled.title);
}

/** Adds the catalogs of `lab` for the active language: that of the built-in modules, if it uses any, and then its own. */
async function loadLabTranslations(lab: Lab): Promise<void> {
  const { steps, messages } = lab.config;
  if (steps.some((step) => 'grader' in step && parseBuiltinPath(step.grader ?? '') !== undefined))
    addPackageTranslations('graders');
  const reference = messages?.[getLanguage()];
  if (reference === undefined) return setTemplateListener(undefined);
  const path = lab.resolve(reference);
  const { YamlFile } = await import('./yaml-file.ts');
  const yaml = new YamlFile(path, readUtf8File(path));
  const translations = yaml.parseWithSchema<Translations>(CATALOG_SCHEMA);

  function assertKnownPlaceholders(messageId: string, original: Template): void {
    const knownNames = listPlaceholders(original);
    const unknownName = listPlaceholders(translations[messageId] ?? '').find(
      (name) => !knownNames.includes(name),
    );
    if (unknownName === undefined) return;
    const expected =
      knownNames.length > 0 ? `a placeholder among ${knownNames.join(', ')}` : 'no placeholder';
    throw yaml.createErrorAtKey([messageId], `expected ${expected}, found ${unknownName}`);
  }
  // The package's modules load lazily, so its catalog stands in for them. The lab's modules are imported later.
  for (const [messageId, template] of getTranslations()) assertKnownPlaceholders(messageId, template);
  setTemplateListener(assertKnownPlaceholders);
  addLabTranslations(translations);
}

/** A template with plural forms always has the value `count`. */
function listPlaceholders(template: Template): string[] {
  const text = typeof template === 'string' ? template : `{count} ${template.one} ${template.other}`;
  return [...new Set(text.match(/\{\w+\}/g))];
}
