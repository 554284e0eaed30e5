import { posix } from 'node:path';
import { normalizeHdfsPath } from '../configuration/job-settings.ts';
import type { Lookup } from '../configuration/parse-configuration.ts';
import type { Container } from '../evidence.ts';
import type { WebHdfsTree } from '../webhdfs/webhdfs-tree.ts';
import { STDERR_TAIL_BYTES } from './attempts.ts';
import type { LogFile } from './byte-reader.ts';
import { readIndexedFileStderr } from './indexed-file.ts';
import { isTFile, readTFileStderr } from './tfile.ts';

const MAX_FORMAT_COUNT = 4;
/** A file that is still being written, and IndexedFile's checksum file. */
const AUXILIARY_FILE = /\.tmp$|-checksum$/;

/** Returns each directory in which a version of Hadoop with the settings `get` aggregates the logs of `applicationId`. */
export function listLogDirectories(get: Lookup, user: string, applicationId: string): string[] {
  const formats = get('yarn.log-aggregation.file-formats')?.match(/\w+/g) ?? ['TFile'];
  const defaultRoot = get('yarn.nodemanager.remote-app-log-dir') || '/tmp/logs';
  const defaultSuffix = get('yarn.nodemanager.remote-app-log-dir-suffix') ?? 'logs';
  const bucket = applicationId.slice(-4);
  return formats.slice(0, MAX_FORMAT_COUNT).flatMap((format) => {
    const root = normalizeHdfsPath(get(`yarn.log-aggregation.${format}.remote-app-log-dir`) || defaultRoot);
    const suffix = get(`yarn.log-aggregation.${format}.remote-app-log-dir-suffix`);
    // Hadoop 3.3 and later append the format's name. Before, TFile appended nothing, and IndexedFile "-ifile".
    const endings = [`-${format.toLowerCase()}`, format === 'TFile' ? '' : '-ifile'];
    const suffixes = [...(suffix ? [suffix] : []), ...endings.map((ending) => defaultSuffix + ending)];
    return suffixes
      .flatMap((name) => [`bucket-${name}/${bucket}`, name])
      .map((directory) => posix.join(root, user, directory, applicationId));
  });
}

/** Returns the end of the stderr of `container` from the first readable file of its node in `directories`. */
export async function readAggregatedStderr(
  hdfs: WebHdfsTree,
  directories: readonly string[],
  { id, host }: Container,
  deadline: number,
): Promise<Buffer | undefined> {
  const listings = await Promise.all(
    directories.map((directory) => hdfs.list(directory).catch(() => undefined)),
  );
  const files = listings.flatMap((entries = [], index) =>
    entries
      .filter(({ name, kind }) => kind === 'file' && !AUXILIARY_FILE.test(name))
      .map(({ name, size }) => ({ name, size, path: `${directories[index]}/${name}` })),
  );
  // A file is named HOST_PORT. The others are tried too, since a node can have several host names.
  const isOfNode = ({ name }: { name: string }): number => Number(name.startsWith(`${host}_`));
  for (const { path, size } of files.sort((left, right) => isOfNode(right) - isOfNode(left))) {
    if (performance.now() > deadline) break;
    const file = { size, deadline, readRange: hdfs.readRange.bind(undefined, path) };
    const stderr = await readContainerStderr(file, id).catch(() => undefined);
    if (stderr) return stderr;
  }
  return undefined;
}

/** Reads `file` in either format. Throws if it is damaged, or after its deadline. */
export async function readContainerStderr(file: LogFile, containerId: string): Promise<Buffer | undefined> {
  const cachedFile = await cacheTail(file);
  const readStderr = (await isTFile(cachedFile)) ? readTFileStderr : readIndexedFileStderr;
  return readStderr(cachedFile, containerId, STDERR_TAIL_BYTES);
}

const CACHED_BYTES = 512 * 1024;

/** Fetches the end of `file` once. It has the indexes, and is all of a typical file. */
async function cacheTail(file: LogFile): Promise<LogFile> {
  const start = Math.max(file.size - CACHED_BYTES, 0);
  const tail = await file.readRange(start, file.size - start);
  return {
    ...file,
    readRange: async (offset, length) =>
      offset >= start
        ? tail.subarray(offset - start, offset - start + length)
        : file.readRange(offset, length),
  };
}
