import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { build, type BuildOptions, type Metafile, transform } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import {
  compileBundle,
  getBundleName,
  getBytecodePath,
  GRADER_BUNDLE,
} from '../runner/utils/bundle/code-cache.ts';
import { apiImportsPlugin } from './api-imports.ts';

const BUNDLE_DIRECTORY = 'dist/bundles';

/** Packages that are installed as dependencies, not bundled. */
const EXTERNAL_PACKAGES = ['jiti', ...Object.keys(manifest.peerDependencies)];

/** Importers treat `module.exports` as the default export, as Node does, so a default function replaces it. */
const DEFAULT_EXPORT_INTEROP = `
  if (typeof module.exports === 'object' && typeof module.exports.default === 'function')
    module.exports = Object.assign(module.exports.default, module.exports);`;

export const NODE_BUILD_OPTIONS = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  // Code that V8 restores from bytecode has no import(), so each becomes a require().
  supported: { 'dynamic-import': false },
  minify: true,
  metafile: true,
  logLevel: 'warning',
} as const satisfies BuildOptions;

/** Builds the chunks of the package's code, in which each of `modules` can be loaded by path, and one bundle for each library. */
export async function buildBundles(modules: string[]): Promise<Metafile> {
  const graderBuild = await buildGraderChunks(modules);
  const imported = Object.values(graderBuild.outputs).flatMap(({ imports }) =>
    imports.filter(({ external }) => external).map(({ path }) => path),
  );
  const libraries = [...new Set(imported)].filter(
    (name) => !isBuiltin(name) && !EXTERNAL_PACKAGES.includes(name),
  );
  const { metafile } = await build({
    ...NODE_BUILD_OPTIONS,
    entryPoints: libraries.map((name) => ({ in: name, out: getBundleName(name).replace(/\.js$/, '') })),
    outdir: BUNDLE_DIRECTORY,
    // Libraries pass it to createRequire(), which also accepts a path.
    define: { 'import.meta.url': '__filename' },
    footer: { js: DEFAULT_EXPORT_INTEROP },
  });
  for (const name of readdirSync(BUNDLE_DIRECTORY)) storeBytecode(`${BUNDLE_DIRECTORY}/${name}`);
  return metafile;
}

/** Splits the package's code at each import(), so that a command loads only the chunks that it uses. */
async function buildGraderChunks(modules: string[]): Promise<Metafile> {
  const loaders = modules.map((path) => `'${path}': () => import('../../../${path}')`);
  const contents = `const loaders = { __proto__: null, ${loaders.join(', ')} }; export const getModuleLoader = (path) => loaders[path];`;
  const { metafile, outputFiles } = await build({
    ...NODE_BUILD_OPTIONS,
    entryPoints: { [GRADER_BUNDLE]: 'runner/utils/bundle/bundled-modules.ts' },
    outdir: BUNDLE_DIRECTORY,
    // esbuild splits only ES modules.
    format: 'esm',
    splitting: true,
    supported: {},
    write: false,
    packages: 'external',
    define: { 'import.meta.url': '__fileUrl' },
    plugins: [
      apiImportsPlugin,
      {
        name: 'table-of-modules',
        setup(bundler) {
          bundler.onLoad({ filter: /bundled-modules\.ts$/ }, () => ({ contents }));
        },
      },
    ],
  });
  mkdirSync(BUNDLE_DIRECTORY, { recursive: true });
  await Promise.all(
    outputFiles.map(async ({ path, text }) => writeFileSync(path, await convertToCommonJs(text))),
  );
  return metafile;
}

async function convertToCommonJs(source: string): Promise<string> {
  const { format, platform, target, supported, minify } = NODE_BUILD_OPTIONS;
  const fileUrl = source.includes('__fileUrl')
    ? "const __fileUrl = require('node:url').pathToFileURL(__filename).href;"
    : '';
  const options = { format, platform, target, supported, minify, banner: `'use strict';${fileUrl}` };
  return (await transform(source, options)).code;
}

function storeBytecode(bundle: string): void {
  // Forces eager compilation. The flag must be restored before createCachedData(), which records the flags.
  setFlagsFromString('--no-lazy');
  // The bytecode stores this name for stack traces, so it must not be a path on the build machine.
  const script = compileBundle(bundle, `/${manifest.name}/${bundle}`);
  setFlagsFromString('--lazy');
  writeFileSync(getBytecodePath(bundle), script.createCachedData());
}
