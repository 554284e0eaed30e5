// The language of all text that this process formats. A command has one language, so it is set once, at startup.
import { readFileSync } from 'node:fs';
import { resolvePackagePath } from '../utils/package-paths.ts';
import { activeTranslations, setTemplateListener, type Template } from '../utils/text/message.ts';

export const LANGUAGES = ['en', 'ko'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Templates by message id. They replace the English templates in the code. */
export type Translations = Readonly<Record<string, Template>>;

let activeLanguage: Language = 'en';
let labTranslations: Translations = {};

/** Returns the language of the POSIX locale in `environment`, or English if it has no catalog. */
export function detectLanguage(environment: NodeJS.ProcessEnv = process.env): Language {
  const locale = environment.LC_ALL || environment.LC_MESSAGES || environment.LANG || '';
  return LANGUAGES.find((language) => language === locale.split(/[_.@-]/)[0]) ?? 'en';
}

/** Selects `language`, and loads its catalogs for the runner and the checks. `loadLab` adds the lab's. */
export function setLanguage(language: Language): void {
  activeLanguage = language;
  activeTranslations.clear();
  labTranslations = {};
  setTemplateListener(undefined);
  addPackageTranslations('runner');
  addPackageTranslations('checks');
}

export function getLanguage(): Language {
  return activeLanguage;
}

export function getTranslations(): ReadonlyMap<string, Template> {
  return activeTranslations;
}

export function getLabTranslations(): Translations {
  return labTranslations;
}

/** Adds a lab's own catalog, which takes precedence over those of the package. */
export function addLabTranslations(translations: Translations): void {
  labTranslations = translations;
  addTranslations(translations);
}

function addTranslations(translations: Translations): void {
  for (const [messageId, template] of Object.entries(translations))
    activeTranslations.set(messageId, template);
}

/** Loads the active language's catalog from the package's top-level `directory`. */
export function addPackageTranslations(directory: 'runner' | 'checks' | 'graders'): void {
  if (activeLanguage === 'en') return;
  const path = resolvePackagePath(`${directory}/messages/locales/${activeLanguage}.json`);
  addTranslations(JSON.parse(readFileSync(path, 'utf8')) as Translations);
}
