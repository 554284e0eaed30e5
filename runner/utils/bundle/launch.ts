// Built as dist/launch.js. Every command, worker and export of the package starts through it.
import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import type * as BundledModules from './bundled-modules.ts';
import { getBundleName, compileBundle, GRADER_BUNDLE } from './code-cache.ts';

type ModuleFunction = (
  module: { exports: unknown },
  exports: unknown,
  require: (name: string) => unknown,
  file: string,
) => void;

const moduleCache = new Map<string, unknown>();

/** Loads the package's module with the source path `path`. `peers` supplies the modules that only `import` can load. */
export function launch(path: string, peers: Record<string, unknown> = {}): Promise<unknown> | undefined {
  for (const [name, peer] of Object.entries(peers)) moduleCache.set(name, peer);
  return (requireBundle(GRADER_BUNDLE) as typeof BundledModules).getModuleLoader(path)?.();
}

function requireBundle(specifier: string): unknown {
  const name = /^\.\/(.*)\.js$/.exec(specifier)?.[1] ?? specifier;
  if (moduleCache.has(name)) return moduleCache.get(name);
  const bundle = join(__dirname, 'bundles', getBundleName(name));
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- this is the bundles' own require()
  if (isBuiltin(name) || !existsSync(bundle)) return require(name);
  const module = { exports: {} };
  (compileBundle(bundle).runInThisContext() as ModuleFunction)(module, module.exports, requireBundle, bundle);
  moduleCache.set(name, module.exports);
  return module.exports;
}
