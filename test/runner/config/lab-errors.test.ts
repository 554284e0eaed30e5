import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadLab } from '../../../runner/config/load-lab.ts';
import { createGradingSession } from '../../../runner/engine/session.ts';
import { openSubmission } from '../../../runner/submission/open-submission.ts';
import { resolvePackagePath } from '../../../runner/utils/package-paths.ts';
import { grade, gradeJson } from '../../support/cli.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { LAB, createStepWithBody, createTinyLab } from './tiny-lab.ts';

const API_IMPORT = "import * as api from 'hadoop-streaming-grader';\n";
const createStepSource = (checks) => `${API_IMPORT}export default (lab) => [\n${checks},\n];`;
const createCheckSource = (id, extraFields = '') => `{ id: '${id}', title: 'T', run() {}, ${extraFields} }`;

/** Grades with the lab in `directory`, and returns the error message with paths relative to it. */
async function getGradingError(directory) {
  const lab = await loadLab(directory);
  const submission = openSubmission(lab, { path: join(directory, 'work') });
  const message = await createGradingSession({ lab, trustLevel: 'own', seed: 1 })
    .gradeSubmission(submission)
    .then(
      ({ steps }) => {
        expect(steps[0].status).toBe('error');
        return steps[0].checks[0].message;
      },
      (error) => error.message,
    );
  return message.replaceAll(`${directory}/`, '');
}

test.each([
  ['a syntax error', '\nconst a = ;', 'step.ts:2: expected valid TypeScript or JavaScript: Unexpected token'],
  [
    'a missing file',
    "\nimport a from './no.ts';\nexport default a;",
    "step.ts:2: expected the import './no.ts' to be a file",
  ],
  [
    'a missing package',
    "\nimport a from 'no';\nexport default a;",
    "step.ts:2: expected the import 'no' to be",
  ],
  [
    'a misspelled name',
    "import { defineStap } from 'hadoop-streaming-grader';\nexport default defineStap();",
    'step.ts:2: expected "defineStap" to be a function',
  ],
  [
    'a throw at load',
    "interface A {\n a: 1 }\nthrow new Error('boom');",
    'step.ts:3: expected the module to load, but it threw: boom',
  ],
  ['thrown text', "\nthrow 'boom';", 'step.ts:2: expected the module to load, but it threw: boom'],
  ['no default export', 'export const step = 1;', 'step.ts:1: expected a default export'],
  ['a list as the export', '\nexport default [];', 'step.ts:2: expected `export default defineStep('],
  ['an async step', '\nexport default async () => [];', 'step.ts:2: expected `export default defineStep('],
  [
    'a throw in the step',
    createStepSource('null.a'),
    'step.ts:3: expected the function to return its checks, but it threw: Cannot',
  ],
  [
    'an unknown role',
    createStepSource("lab.file('no')"),
    'step.ts:3: expected one of the keys under files in lab.yaml (script), found "no"',
  ],
  [
    'a list in the list',
    createStepSource(`[${createCheckSource('only')}]`),
    'step.ts:2: expected item 1 of the list to be a check',
  ],
  [
    'an id used twice',
    createStepSource(`${createCheckSource('only')},\n${createCheckSource('only')}`),
    'step.ts:4: expected each check to have its own id',
  ],
  [
    'an unknown need',
    createStepSource(createCheckSource('only', "needs: ['t']")),
    'step.ts:3: expected "only" to need an earlier check, found "t"',
  ],
  [
    'points for no check',
    createStepSource(createCheckSource('other')),
    'lab.yaml:12: steps[0].points.only: no such check; expected one of other',
  ],
  [
    'a check with no points',
    createStepSource(`${createCheckSource('only')}, ${createCheckSource('b')}`),
    'lab.yaml:12: steps[0].points: expected points for the check "b"',
  ],
  [
    'no property',
    createStepSource("api.programCheck({ id: 'only', file: 'a' })"),
    'step.ts:3: expected `holds` to be a property',
  ],
  [
    'no verdict',
    createStepSource("api.mapperProperties({ judge: () => 'a', cases: { valid: ['a'] } })"),
    'step.ts:3: expected judge() to give',
  ],
  [
    'a valid line among the broken cases',
    createStepSource(
      "api.programCheck({ id: 'only', file: 'script.py', holds: api.mapperProperties({ judge: () => ({ kind: 'valid', readings: ['a'] }), cases: { valid: ['a'], broken: ['b'] } }).all })",
    ),
    `step.ts:3: expected judge() to give { kind: 'broken', reason } for a broken case, but it does not for "b"`,
  ],
  [
    'a throw in a check',
    createStepWithBody("JSON.parse('{')"),
    'step.ts:4: expected the check "only" to return or to throw a Failure, but it threw',
  ],
  [
    'an unknown role in a check',
    createStepWithBody("context.lab.job('no')"),
    'step.ts:4: expected one of the keys under jobs',
  ],
  [
    'a returned false',
    createStepWithBody('return false'),
    'step.ts:2: expected the check "only" to fail by throwing',
  ],
  [
    'a returned Failure',
    createStepWithBody("return new Failure('No')"),
    'step.ts:2: expected the check "only" to fail by throwing',
  ],
])('reports the file and line of %s in a step', async (_, source, message) => {
  expect(await getGradingError(createTinyLab({ 'step.ts': source }))).toContain(message);
});

test('reports an error in an imported file at its own line', async () => {
  const files = { 'step.ts': "export { default } from './more/a.js';", 'more/a.js': '\n\nlet = = 1' };
  expect(await getGradingError(createTinyLab(files))).toMatch(/^more\/a.js:3: expected valid/);
});

test('ignores a location in the message of an error', async () => {
  const body = "throw new Error('boom\\n    at ' + context.lab.path + ':9:1')";
  expect(await getGradingError(createTinyLab({ 'step.ts': createStepWithBody(body) }))).toMatch(
    /^step.ts:4: /,
  );
});

test('reports a missing module at its line in lab.yaml', async () => {
  const directory = createTinyLab({ 'lab.yaml': LAB.replace('step.ts', 'work') });
  expect(await getGradingError(directory)).toBe('lab.yaml:11: expected a module at work');
});

test('reports the line of an error in a symlinked lab', async () => {
  const link = join(createTempDirectory(), 'link');
  symlinkSync(
    createTinyLab({ 'step.ts': "export { default } from './a.ts';", 'a.ts': createStepWithBody('null.a') }),
    link,
  );
  expect(await getGradingError(link)).toMatch(/a.ts:4: expected the check/);
});

test.each([
  ['\nexport default {};', 'data.ts:2: expected a default export made with defineData'],
  [
    '\nexport default { generate: () => [], tallies: { b() {} } };',
    'data.ts:2: expected the tally "a", found b',
  ],
  [
    'export default { tallies: { a() {} },\n*generate() { null.a } };',
    'data.ts:2: expected generate() to return the lines',
  ],
  [
    "export default { generate: () => ['a'],\ntallies: { a() { null.a } } };",
    'data.ts:2: expected the check "only" to',
  ],
])('reports the line of an error in the data module: %s', async (source, message) => {
  const directory = createTinyLab({
    'step.ts': createStepWithBody("await context.dataset.recount('a')"),
    'data.ts': source,
  });
  expect(await getGradingError(directory)).toContain(message);
});

test.each([
  ['export default {};', 'lab.yaml:7: fuzz: expected a module that gives the contract of a mapper'],
  ['\nexport default { mapper: () => ({}) };', 'fuzz.ts:2: expected `export default defineFuzz({ mapper:'],
  ['export default {\nmapper: () => null.a };', 'fuzz.ts:2: expected the function to return its checks'],
])('reports the line of an error in the fuzz module: %s', async (source, message) => {
  const lab = await loadLab(createTinyLab({ 'fuzz.ts': source }));
  const session = createGradingSession({ lab, trustLevel: 'own' });
  await expect(session.fuzzProgram({ contract: 'mapper', target: ['cat'] })).rejects.toThrow(message);
});

test('the command writes a lab error as a result, and exits with code 2', async () => {
  const cwd = createTinyLab({ 'step.ts': 'const a = ;' });
  expect(await gradeJson(['work', '--lab', '.'], { cwd })).toMatchObject({
    status: 'error',
    exitCode: 2,
    error: expect.stringContaining('step.ts:1: expected valid'),
  });
});

test('recognizes a Failure from an ES package with its own copy of the grader', async () => {
  const cwd = createTinyLab({
    'lab.yaml': LAB.replace('step.ts', 'step.mjs'),
    'step.mjs': createStepWithBody("throw new Failure('No')"),
  });
  for (const part of ['package.json', 'dist'])
    cpSync(resolvePackagePath(part), join(cwd, 'node_modules/hadoop-streaming-grader', part), {
      recursive: true,
    });
  expect((await grade(['work', '--lab', '.'], { cwd })).exitCode).toBe(1);
});
