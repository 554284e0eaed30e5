import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UsageError } from '../../utils/errors.ts';
import { getStats, isDirectory, writeFileAtomically } from '../../utils/file-system.ts';
import {
  FEEDBACK_DIRECTORY,
  PAGE_FILE,
  RESULTS_DIRECTORY,
  STATE_DIRECTORY,
  STUDENT_FILES_DIRECTORY,
} from './file-names.ts';
import { Manifest } from './manifest.ts';

/** The `--output` directory. Writes files atomically, and replaces or removes only the files in its manifest. */
export class OutputDirectory {
  private readonly manifest: Manifest;
  /** An empty directory that exists from the start of a run until it completes. */
  private readonly incompleteMarker: string;

  constructor(readonly path: string) {
    this.manifest = new Manifest(join(path, STATE_DIRECTORY, 'ledger'));
    this.incompleteMarker = join(path, STATE_DIRECTORY, 'incomplete');
  }

  /** Reads the manifest again if another process has changed it. */
  refresh(): void {
    this.manifest.refresh();
  }

  hasWritten(file: string): boolean {
    return this.manifest.hasPath(file);
  }

  /** Whether `file` exists and was created or edited by something other than a class run. */
  isUserFile(file: string): boolean {
    const stats = lstatSync(join(this.path, file), { throwIfNoEntry: false });
    if (!stats) return false;
    if (!stats.isFile() || !this.manifest.hasPath(file)) return true;
    // A modified result counts as damaged instead of edited, so it is regraded and replaced.
    return dirname(file) !== RESULTS_DIRECTORY && this.read(file) === undefined;
  }

  /** Returns the content of `file`, or undefined if it is missing or does not match the manifest. */
  read(file: string): string | undefined {
    const path = join(this.path, file);
    if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
    const content = readFileSync(path);
    if (this.manifest.matches(file, content)) return content.toString();
    // `grade review` reads without the lock, so another process may have written the file.
    this.refresh();
    return this.manifest.matches(file, content) ? content.toString() : undefined;
  }

  /** The relative paths that class runs have written, including files that were moved since. */
  listWrittenPaths(): string[] {
    return this.manifest.listPaths();
  }

  /** Marks the run as incomplete and cleans up after a killed one. Throws if one of `files` is a user file. */
  beginRun(files: readonly string[]): void {
    for (const file of files) this.assertReplaceable(file);
    if (isDirectory(this.incompleteMarker)) this.removeTemporaryFiles();
    else mkdirSync(this.incompleteMarker);
  }

  assertReplaceable(file: string): void {
    if (!this.isUserFile(file)) return;
    throw new UsageError(
      `${join(this.path, file)} was not written by grade class, or has been edited since, so it will not be replaced. Move it, or choose another directory with -o.`,
    );
  }

  async write(file: string, content: string | Buffer): Promise<void> {
    this.assertReplaceable(file);
    const path = join(this.path, file);
    const hash = createHash('sha256').update(content).digest('hex');
    const isUnchanged =
      this.manifest.isLatest(file, hash) && getStats(path) && readFileSync(path).equals(Buffer.from(content));
    if (isUnchanged) return;
    this.manifest.add(file, hash);
    mkdirSync(dirname(path), { recursive: true });
    await writeFileAtomically(path, content);
  }

  /** Streams `chunks` to the class page, so that memory use does not grow with its size and other requests are served. */
  async writePage(chunks: Iterable<string> | AsyncIterable<string>): Promise<void> {
    this.assertReplaceable(PAGE_FILE);
    const { default: writeFileAtomic } = await import('write-file-atomic');
    const tmpfileCreated = (path: string): Promise<void> =>
      writeFile(path, this.recordChunks(PAGE_FILE, chunks));
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The library awaits it, although its types omit that.
    await writeFileAtomic(join(this.path, PAGE_FILE), '', { tmpfileCreated });
  }

  /** Yields `chunks`, then adds their hash to the manifest. That precedes the rename of the atomic write. */
  private async *recordChunks(
    file: string,
    chunks: Iterable<string> | AsyncIterable<string>,
  ): AsyncGenerator<string> {
    const hash = createHash('sha256');
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
    this.manifest.add(file, hash.digest('hex'));
  }

  /** Removes `file` unless it is a user file, and then a student's directory if it is empty. */
  remove(file: string): void {
    if (this.isUserFile(file)) return;
    rmSync(join(this.path, file), { force: true });
    const parent = join(this.path, dirname(file));
    if (
      file.startsWith(`${STUDENT_FILES_DIRECTORY}/`) &&
      isDirectory(parent) &&
      readdirSync(parent).length === 0
    )
      rmdirSync(parent);
  }

  /** Removes the files of earlier runs that are not in `files`, and marks the run as complete. */
  async finishRun(files: ReadonlySet<string>): Promise<void> {
    for (const file of this.manifest.listPaths()) if (!files.has(file)) this.remove(file);
    await this.manifest.compact(
      new Set(
        [...files].filter(
          (file) => !file.startsWith(STUDENT_FILES_DIRECTORY) || getStats(join(this.path, file)),
        ),
      ),
    );
    rmSync(this.incompleteMarker, { recursive: true, force: true });
  }

  /** Removes the `<file>.<number>` files that a run leaves if it is killed during an atomic write. */
  private removeTemporaryFiles(): void {
    const directories = new Set([
      '.',
      RESULTS_DIRECTORY,
      FEEDBACK_DIRECTORY,
      STATE_DIRECTORY,
      ...this.manifest.listPaths().map(dirname),
    ]);
    for (const directory of directories) {
      if (!isDirectory(join(this.path, directory))) continue;
      for (const name of readdirSync(join(this.path, directory))) {
        const [, target] = /^(.+)\.\d{4,10}$/.exec(join(directory, name)) ?? [];
        const path = join(this.path, directory, name);
        if (target !== undefined && this.isTemporaryFile(path, target)) rmSync(path);
      }
    }
  }

  private isTemporaryFile(path: string, target: string): boolean {
    if (dirname(target) === STATE_DIRECTORY) return true;
    if (!(target === PAGE_FILE || this.manifest.hasPath(target)) || !lstatSync(path).isFile()) return false;
    const content = readFileSync(path);
    if (content.length === 0 || this.manifest.matches(target, content)) return true;
    // A streamed page has no manifest entry until its last chunk is written.
    return (
      target === PAGE_FILE && content.includes('<title>Class results</title>') && !content.includes('</html>')
    );
  }
}
