import { walkFiles } from '../../runner/files/file-tree.ts';
import { openZip } from '../../runner/files/zip/open-zip.ts';
import { resolvePackagePath } from '../../runner/utils/package-paths.ts';

/** Reads fixtures/task-logs/`name`.zip as an object from path to content. */
export async function readTaskLogRecording(name) {
  const tree = await openZip(resolvePackagePath(`fixtures/task-logs/${name}.zip`));
  const paths = await walkFiles(tree, ['']);
  const files = await Promise.all(paths.map(async (path) => [path, await tree.read(path)]));
  tree.close();
  return Object.fromEntries(files);
}

/** Returns the path and the content of the aggregated log of the first job in `files`, and its map task's container. */
export function findFirstLog(files) {
  const path = Object.keys(files).find((candidate) => /application_\d+_0001\//.test(candidate));
  const containerId = `container_${/application_(\d+_\d+)/.exec(path)[1]}_01_000002`;
  return { path: path.slice('hdfs'.length), content: files[path], containerId };
}

export const NAME_ERROR_END =
  /debug line 99999 한\nTraceback [^]*\nNameError: name 'colums' is not defined\n$/;
