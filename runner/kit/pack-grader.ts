// Builds the kit's npm tarball from the running package, which may be a clone or an installed copy.
import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { glob } from 'tinyglobby';
import { KIT_LAB_DIRECTORY, resolvePackagePath } from '../utils/package-paths.ts';
import { type KitFiles, addPathPrefix } from './kit-files.ts';

/** The template of `grade init` has a model solution and selftest cases. The kit's lab replaces the built-in one. */
const EXCLUDED_PATHS = [
  'runner/cli/init',
  'runner/kit',
  'docs',
  'graders/lab.yaml',
  'graders/recorded-jobs.txt',
];

/** Returns a tarball of the package whose default lab is `labFiles`. `parsedLab` replaces dist/lab.json. */
export async function packGrader(labFiles: KitFiles, parsedLab: object): Promise<Buffer> {
  const readPackageFile = (path: string): Buffer => readFileSync(resolvePackagePath(path));
  const manifest = JSON.parse(readPackageFile('package.json').toString()) as { files: string[] };
  const paths = await glob([...manifest.files, 'LICENSE'], {
    cwd: resolvePackagePath('.'),
    ignore: EXCLUDED_PATHS,
  });
  const kitManifest = {
    ...manifest,
    private: true,
    files: undefined,
    scripts: undefined,
    devDependencies: undefined,
  };
  const files: KitFiles = new Map([
    ...paths.sort().map((path) => [path, readPackageFile(path)] as const),
    ...addPathPrefix(KIT_LAB_DIRECTORY, labFiles),
    ['package.json', Buffer.from(JSON.stringify(kitManifest, null, 2))],
    ['dist/lab.json', Buffer.from(JSON.stringify(parsedLab))],
  ]);
  const archive = pack();
  const tar = buffer(archive);
  // npm makes the files in `bin` executable. The fixed time makes the tarball reproducible.
  for (const [name, content] of addPathPrefix('package', files))
    archive.entry({ name, mode: 0o644, mtime: new Date('2000-01-01') }, content);
  archive.finalize();
  return gzipSync(await tar);
}
