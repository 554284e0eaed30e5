// Builds dist/. Without bundling, loading the modules would take longer than grading a step.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, relative } from 'node:path';
import { build } from 'esbuild';
import { readUtf8File } from '../runner/config/files.ts';
import { parseConfig } from '../runner/config/yaml-file.ts';
import type * as Launcher from '../runner/utils/bundle/launch.ts';
import {
  API_MODULE,
  DEFAULT_LAB,
  getBundlePath,
  MATCHERS_MODULE,
  PARSED_DEFAULT_LAB,
  PIPELINE_MODULE,
  SAMPLE_FUZZ_MODULE,
  resolvePackagePath,
} from '../runner/utils/package-paths.ts';
import { buildBundles, NODE_BUILD_OPTIONS } from './build-bundles.ts';
import { buildServerCode } from './build-server-code.ts';
import { formatThirdPartyLicenses } from './licenses.ts';

const LAUNCHER = resolvePackagePath('dist/launch.js');

const listSources = (directory: string, suffix: string): string[] =>
  readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith(suffix))
    .map((path) => `${directory}/${path}`);

/** Writes `text` and a trailing newline to `path`, and creates its parent directories. */
function writeOutput(path: string, text: string, mode = 0o644): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${text}\n`, { mode });
}

/** Maps each executable file to the source module that it launches. */
const programs = new Map([
  [resolvePackagePath('dist/grade.js'), 'runner/cli/grade.ts'],
  [resolvePackagePath('dist/lab-hadoop.js'), 'runner/cli/lab-hadoop.ts'],
  ...listSources('runner', '.worker.ts').map((path) => [getBundlePath(path), path] as const),
]);

rmSync('dist', { recursive: true, force: true });

// Node starts CommonJS several milliseconds sooner than it starts an ES module.
writeOutput('dist/package.json', JSON.stringify({ type: 'commonjs' }));
writeOutput('dist/types/package.json', JSON.stringify({ type: 'module' }));

await buildServerCode();
const libraries = await buildBundles([
  ...programs.values(),
  API_MODULE,
  MATCHERS_MODULE,
  PIPELINE_MODULE,
  SAMPLE_FUZZ_MODULE,
  // lab.yaml can name only a module that has a default export.
  ...listSources('graders', '.ts').filter((path) => readUtf8File(path).includes('export default')),
]);
await build({ ...NODE_BUILD_OPTIONS, entryPoints: ['runner/utils/bundle/launch.ts'], outfile: LAUNCHER });
for (const [file, module] of programs) {
  writeOutput(
    file,
    `#!/usr/bin/env node\nrequire('./${relative(dirname(file), LAUNCHER)}').launch('${module}');`,
    0o755,
  );
}

const { launch } = createRequire(import.meta.url)(LAUNCHER) as typeof Launcher;
const names = Object.keys((await launch(API_MODULE)) as object).join(', ');
const launcherImport = "import { launch } from './launch.js';";
writeOutput(
  'dist/index.mjs',
  `${launcherImport}\nexport const { ${names} } = await launch('${API_MODULE}');`,
);
writeOutput(
  'dist/matchers.mjs',
  `${launcherImport}\nimport { expect } from 'vitest';\nawait launch('${MATCHERS_MODULE}', { vitest: { expect } });`,
);

const browserBuild = await build({
  entryPoints: listSources('runner', '.browser.ts').map((path) => ({ in: path, out: path.slice(0, -3) })),
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'iife',
  metafile: true,
  logLevel: 'warning',
});
writeOutput('dist/THIRD-PARTY-LICENSES', formatThirdPartyLicenses([libraries, browserBuild.metafile]));

const text = readUtf8File(DEFAULT_LAB);
writeOutput(PARSED_DEFAULT_LAB, JSON.stringify({ text, config: parseConfig(DEFAULT_LAB, text) }));
