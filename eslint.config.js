import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import tseslint from 'typescript-eslint';

/** Directories by layer, lowest first. A directory may import only from lower layers. */
const LAYERS = {
  runner: [
    ['utils'],
    ['messages'],
    ['files'],
    ['cluster', 'hadoop'],
    ['sandbox'],
    ['config'],
    ['dataset', 'submission'],
    ['engine'],
    ['reporters', 'local', 'kit'],
    ['batch'],
    ['cli'],
  ],
  checks: [
    ['messages', 'data.ts'],
    ['oracle', 'job'],
    ['search', 'documents'],
    ['diagnosis'],
    ['properties', 'pipeline'],
    ['fuzz'],
  ],
};

const layerZones = Object.entries(LAYERS).flatMap(([root, layers]) =>
  layers.flatMap((layer, level) =>
    layer.map((directory) => ({
      target: `${root}/${directory}`,
      from: root,
      except: [directory, ...layers.slice(0, level).flat()],
      message: `${root}/${directory} may import only from lower layers: see eslint.config.js.`,
    })),
  ),
);

const BUILT_IN_LAB = ['graders', 'reference'];
const LABS = [...BUILT_IN_LAB, 'docs/examples', 'runner/cli/init/assets'];
const USE_PUBLIC_API = "A lab uses only the public API: import from 'hadoop-streaming-grader'.";

const zones = [
  ...layerZones,
  {
    target: 'runner',
    from: ['checks', ...BUILT_IN_LAB],
    message: 'runner/ may not import a check or a lab.',
  },
  { target: 'checks', from: BUILT_IN_LAB, message: 'checks/ may not import a lab.' },
  { target: LABS, from: 'checks', message: USE_PUBLIC_API },
  { target: LABS, from: 'runner', except: ['cli/init/assets'], message: USE_PUBLIC_API },
  {
    target: ['runner', 'checks', ...BUILT_IN_LAB],
    from: ['fixtures', 'test', 'bench', 'scripts'],
    message: 'Code that ships may not import test data or development tools.',
  },
];

const STRING_NODE = ':matches(Literal[value=/ /], TemplateLiteral, BinaryExpression)';
const USE_CATALOG = 'Text for students belongs in a message catalog: see defineMessages.';
const inlineMessages = [
  `NewExpression[callee.name='Failure'] > ${STRING_NODE}`,
  `CallExpression:matches([callee.name='advise'], [callee.property.name='advise']) > ${STRING_NODE}`,
  `Property[key.name=/^(hint|claim)$/] > ${STRING_NODE}.value`,
].map((selector) => ({ selector, message: USE_CATALOG }));

export default defineConfig(
  { ignores: ['dist', 'fixtures/pipeline-labs/*/cases'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    files: ['{graders,checks,runner,reference,fixtures,bench,scripts}/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.js'],
      'import-x/resolver-next': [createNodeResolver()],
    },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-duplicates': 'error',
      'import-x/order': [
        'error',
        { groups: ['builtin', ['external', 'internal'], 'parent', 'sibling'], alphabetize: { order: 'asc' } },
      ],
    },
  },
  {
    ignores: ['test/**'],
    rules: { 'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }] },
  },
  {
    files: ['{checks,runner}/**/*.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns: ['hadoop-streaming-grader'] }] },
  },
  {
    files: ['{graders,checks,runner}/**/*.ts'],
    ignores: ['**/messages/**'],
    rules: { 'no-restricted-syntax': ['error', ...inlineMessages] },
  },
);
