import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { LANGUAGES } from '../../../runner/messages/language.ts';
import { DEFAULT_LAB, resolvePackagePath } from '../../../runner/utils/package-paths.ts';
import { PARTICLE_PATTERN } from '../../../runner/utils/text/korean-particles.ts';
import { getDisplayWidth } from '../../../runner/utils/text/width.ts';

/** The `[messageId, template]` pairs that the imported modules have defined, with the defining directory. */
const definitions = vi.hoisted(() => ({
  entries: [],
  add(entries) {
    const callerFrame = new Error().stack
      .split('\n')
      .find((frame) => /\/(runner|checks|graders)\//.test(frame) && !frame.includes('/test/'));
    const [, directory] = /.*\/(runner|checks|graders)\//.exec(callerFrame);
    this.entries.push(...entries.map(([messageId, template]) => ({ directory, messageId, template })));
  },
}));

vi.mock('../../../runner/utils/text/message.ts', async (importOriginal) => {
  const original = await importOriginal();
  const defineMessages = (namespace, catalog) => {
    definitions.add(Object.entries(catalog).map(([key, template]) => [`${namespace}.${key}`, template]));
    return original.defineMessages(namespace, catalog);
  };
  return { ...original, defineMessages };
});

vi.mock('../../../runner/messages/mistake.ts', async (importOriginal) => {
  const original = await importOriginal();
  const defineMistakes = (table) => {
    for (const field of ['summary', 'hint'])
      definitions.add(
        Object.entries(table).map(([id, mistake]) => [`mistake.${id}.${field}`, mistake[field]]),
      );
    return original.defineMistakes(table);
  };
  return { ...original, defineMistakes };
});

const DIRECTORIES = ['runner', 'checks', 'graders'];

for (const directory of DIRECTORIES) {
  for (const name of readdirSync(resolvePackagePath(directory), { recursive: true })) {
    const path = resolvePackagePath(`${directory}/${name}`);
    if (name.endsWith('.ts') && /\bdefine(Messages|Mistakes)\(['{]/.test(readFileSync(path, 'utf8')))
      await import(path);
  }
}
const lab = parse(readFileSync(DEFAULT_LAB, 'utf8'));
for (const { title } of [lab, ...lab.steps])
  definitions.entries.push({ directory: 'graders', messageId: `title.${title}`, template: title });

const listPlaceholders = (template) => [...new Set((template.other ?? template).match(/\{\w+\}/g))].sort();
const readCatalog = (directory, language) =>
  JSON.parse(readFileSync(resolvePackagePath(`${directory}/messages/locales/${language}.json`), 'utf8'));

test('no two messages have the same id', () => {
  const ids = definitions.entries.map(({ messageId }) => messageId);
  expect(ids.length).toBeGreaterThan(900);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});

describe.each(LANGUAGES.filter((language) => language !== 'en'))('the %s catalog', (language) => {
  test.each(DIRECTORIES)('of %s has exactly the messages and placeholders of the code', (directory) => {
    const expected = definitions.entries
      .filter((entry) => entry.directory === directory)
      .map(({ messageId, template }) => [messageId, listPlaceholders(template)]);
    const actual = Object.entries(readCatalog(directory, language)).map(([messageId, template]) => [
      messageId,
      listPlaceholders(template),
    ]);
    expect(Object.fromEntries(actual)).toEqual(Object.fromEntries(expected));
  });

  test('has labels that fit their column', () => {
    const labels = Object.entries(readCatalog('runner', language)).filter(([id]) =>
      /^report\.(?!startup)\w+Label$/.test(id),
    );
    expect(labels.length).toBeGreaterThan(9);
    expect(labels.filter(([, label]) => getDisplayWidth(label) > 9)).toEqual([]);
  });
});

test('a Korean particle is variable exactly where it follows a placeholder', () => {
  const variableParticle = new RegExp(String.raw`\}["')\]]*(${PARTICLE_PATTERN})`, 'g');
  const misplacedParticle = new RegExp(
    String.raw`${PARTICLE_PATTERN}|\}["']*([은는이가을를과와로]|으로)(?![가-힣])`,
  );
  const templates = DIRECTORIES.flatMap((directory) => Object.values(readCatalog(directory, 'ko')));
  expect(
    templates.filter((template) => misplacedParticle.test(template.replace(variableParticle, ''))),
  ).toEqual([]);
});
