// esbuild assigns files to chunks by reachability, so an import of checks/index.ts would load every check.
import { readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import { API_MODULE, PACKAGE_NAME } from '../runner/utils/package-paths.ts';

const NAMED_BINDINGS = /^(?:import|export) \{([^}]*)\} from '([^']+)'/gm;

/** Returns each named import or re-export of the file at `path`: its clause, such as `a as b`, and its module. */
function listBindings(path: string): { clause: string; specifier: string }[] {
  return [...readFileSync(path, 'utf8').matchAll(NAMED_BINDINGS)].flatMap(([, list = '', specifier = '']) =>
    list.split(',').map((clause) => ({ clause: clause.trim(), specifier })),
  );
}

/** Resolves each import of the public API to a module that re-exports only the values that the importer names. */
export const apiImportsPlugin: Plugin = {
  name: 'api-imports',
  setup(bundler) {
    const exports = listBindings(API_MODULE).filter(({ clause }) => /^\w+( as \w+)?$/.test(clause));
    bundler.onResolve({ filter: new RegExp(`^${PACKAGE_NAME}$`) }, ({ importer }) => ({
      path: relative('.', importer),
      namespace: 'api',
    }));
    bundler.onLoad({ filter: /./, namespace: 'api' }, ({ path }) => {
      const names = listBindings(path)
        .filter(({ specifier }) => specifier === PACKAGE_NAME)
        .map(({ clause }) => clause.split(' ')[0]);
      const statements = exports
        .filter(({ clause }) => names.includes(clause.split(' ').at(-1)))
        .map(({ clause, specifier }) => `export { ${clause} } from '${specifier}';`);
      return { contents: statements.join('\n'), resolveDir: resolve(dirname(API_MODULE)) };
    });
  },
};
